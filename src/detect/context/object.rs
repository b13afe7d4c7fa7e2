//! Follows paths in objects, wherever in its record an object says what it is.

use super::Progress;
use crate::detect::search::{Pass, Search};
use crate::detect::shape::encoded;
use crate::detect::value::Proof;
use crate::format::Span;
use crate::format::ascii::{at, is_blank, is_quote, run_end};
use crate::format::object::{Node, Tree};
use crate::pseudonym::Kind;
use crate::rules::Shape;
use crate::rules::matcher::{Expected, ObjectMatcher, Path};

/// A longer value is no kind, type or name. It may be the whole rest of a nested object.
const LONGEST_CONDITION: usize = 512;

/// Notes that the record round `token` calls for an object matcher. Only such records are parsed.
pub(super) fn note(search: &Search, progress: &mut Progress, index: u16, token: &Span) {
    let text = search.text;
    let is_called_for = match search.rules.index.objects[usize::from(index)].when.first() {
        Some((path, _)) => {
            let key = path.last().and_then(Option::as_deref);
            at(text, token.end) == b'{' && is_kind(path)
                || key.is_none_or(|key| search.word_before(token.start).eq_ignore_ascii_case(key))
        }
        None => {
            matches!(at(text, run_end(text, token.end, |byte| is_quote(byte) || is_blank(byte))), b':' | b'=')
        }
    };
    let mut in_same_record =
        progress.objects.iter().rev().take_while(|(record, _)| record.contains(&token.start));
    if is_called_for && !in_same_record.any(|&(_, noted)| noted == index) {
        progress.objects.push((search.view.record_around(token.start), index));
    }
}

/// A Go struct has no `kind` field, but its type says the same.
fn is_kind(path: &Path) -> bool {
    matches!(&path[..], [Some(key)] if **key == *b"kind")
}

pub(in crate::detect) fn match_records(search: &mut Search, progress: &Progress, tree: &mut Tree) {
    for calls in progress.objects.chunk_by(|a, b| a.0 == b.0) {
        tree.read(search.view, calls[0].0.clone());
        if let Some(rule) = search.rules.index.shape(Shape::Encoded).filter(|_| search.pass == Pass::Find) {
            tree.unread().iter().for_each(|string| search.accept_lines(rule, string.clone()));
        }
        let walker = Walker { tree, text: search.text };
        tree.for_each_object(|node, members| {
            for matcher in calls.iter().map(|&(_, index)| &search.rules.index.objects[usize::from(index)]) {
                if walker.applies(search, matcher, node, &members) {
                    for path in &matcher.paths {
                        walker.follow(members.clone(), path, &mut |leaf| {
                            walker.offer(search, matcher, leaf, path.last() == Some(&None))
                        });
                    }
                }
            }
        });
    }
}

struct Walker<'a> {
    tree: &'a Tree,
    text: &'a [u8],
}

impl Walker<'_> {
    fn applies(&self, search: &Search, matcher: &ObjectMatcher, node: &Node, members: &Span) -> bool {
        let is_expected = |expected: &[Expected], value: &[u8]| {
            value.len() <= LONGEST_CONDITION
                && expected.iter().any(|expected| match expected {
                    Expected::Text(glob) => glob.matches(value),
                    Expected::FieldOf(rule) => search.rules.index.is_field_of(*rule, value),
                })
        };
        let any = |path: &Path, test: &dyn Fn(&[u8]) -> bool| {
            let mut holds = false;
            self.follow(members.clone(), path, &mut |leaf| {
                holds |= test(&self.text[self.tree.node(leaf).value()])
            });
            holds
        };
        let type_name =
            || self.text[node.type_name()].rsplit(|byte| b".&*".contains(byte)).next().unwrap_or_default();
        let holds = |(path, expected): &(Path, Vec<Expected>)| {
            any(path, &|value| is_expected(expected, value))
                || is_kind(path) && !node.type_name().is_empty() && is_expected(expected, type_name())
        };
        matcher.when.iter().all(holds)
            && matcher.has.iter().all(|path| any(path, &|_| true))
            && !matcher.lacks.iter().any(|path| any(path, &|_| true))
    }

    /// Calls `each` with the nodes at the end of `path`.
    fn follow(&self, members: Span, path: &[Option<Box<[u8]>>], each: &mut dyn FnMut(usize)) {
        let Some((key, rest)) = path.split_first() else { return };
        for index in self.tree.siblings(members) {
            let found = &self.text[self.tree.node(index).key()];
            if found.is_empty() || key.as_ref().is_some_and(|key| !key.eq_ignore_ascii_case(found)) {
                continue;
            }
            if rest.is_empty() {
                each(index);
            } else {
                self.for_each_item(index, 0, &mut |item| self.follow(self.tree.children(item), rest, each));
            }
        }
    }

    /// Calls `each` with the node, and with the items of the list that it is.
    fn for_each_item(&self, index: usize, depth: usize, each: &mut dyn FnMut(usize)) {
        const DEEPEST_LIST: usize = 3;
        each(index);
        if depth < DEEPEST_LIST && !self.tree.node(index).is_text {
            for item in self
                .tree
                .siblings(self.tree.children(index))
                .filter(|&item| self.tree.node(item).key().is_empty())
            {
                self.for_each_item(item, depth + 1, each);
            }
        }
    }

    /// Under a wildcard every value is data, even one that reads `true` or looks like a path.
    fn offer(&self, search: &mut Search, matcher: &ObjectMatcher, leaf: usize, is_data: bool) {
        let rule = search.rule(matcher.rule);
        if rule.kind != Kind::Credential {
            return self.for_each_item(leaf, 0, &mut |item| {
                if self.tree.node(item).is_text {
                    search.offer(matcher.rule, self.tree.node(item).value(), Proof::Stated);
                }
            });
        }
        let node = self.tree.node(leaf);
        let value = &self.text[node.value()];
        let is_bytes =
            !value.is_empty() && value.iter().all(|byte| byte.is_ascii_hexdigit() || b" ,x".contains(byte));
        if !node.is_text && !is_bytes || value == b"null" {
            return;
        }
        match search.pass {
            Pass::Learn if is_data => {
                encoded::learn_data(search, matcher.rule, &self.text[node.key()], node.value())
            }
            _ => {
                search.offer(matcher.rule, node.value(), if is_data { Proof::Certain } else { Proof::Stated })
            }
        }
    }
}
