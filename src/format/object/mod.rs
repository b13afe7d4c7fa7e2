//! A tolerant reader of the keys and values in one record.
//!
//! It takes YAML, JSON, `kubectl describe`, klog pairs and Go struct dumps, whole or cut off, and
//! documents quoted inside them. It only points at spans; nothing is ever written from it.

mod block;
mod flow;
mod margin;

pub(crate) use margin::{Depth, Margin};

use super::ascii::{at, before, is_blank, is_token, run_end, run_start, window};
use super::{Span, View};

/// Documents inside strings inside documents are followed this deep. A deeper one is [`Tree::unread`].
const DEEPEST_QUOTING: u8 = 6;

/// A key with its value, a list item, or a whole object.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Node {
    key: (u32, u32),
    value: (u32, u32),
    /// The Go type before the opening brace.
    type_name: (u32, u32),
    /// The index after this node's last descendant.
    end: u32,
    /// The value is text, although its children may show a document inside it.
    pub is_text: bool,
    /// The text is a YAML scalar without quotes.
    is_plain: bool,
    /// This key starts another object at the same indentation.
    starts_object: bool,
}

impl Node {
    pub fn key(&self) -> Span {
        widen(self.key)
    }

    pub fn value(&self) -> Span {
        widen(self.value)
    }

    /// The value without the tag and comment that YAML allows round it. An alias has none.
    pub fn scalar(&self, text: &[u8]) -> Span {
        let text = &text[..self.value().end.min(text.len())];
        let mut start = self.value().start;
        if !self.is_plain {
            return start..text.len();
        }
        if at(text, start) == b'*' && at(text, start + 1).is_ascii_alphanumeric() {
            return start..start;
        }
        if at(text, start) == b'!' {
            start = run_end(text, run_end(text, start, |byte| !byte.is_ascii_whitespace()), is_blank);
        }
        let mut signs = memchr::memchr_iter(b'#', &text[start..]).map(|offset| start + offset);
        let end = signs.find(|&sign| before(text, sign).is_ascii_whitespace()).unwrap_or(text.len());
        start..start + text[start..end].trim_ascii_end().len()
    }

    pub fn type_name(&self) -> Span {
        widen(self.type_name)
    }
}

fn widen((start, end): (u32, u32)) -> Span {
    start as usize..end as usize
}

fn narrow(span: Span) -> (u32, u32) {
    (span.start as u32, span.end.max(span.start) as u32)
}

/// Nodes in document order. A range of indices stands for the siblings that start in it.
#[derive(Default)]
pub(crate) struct Tree {
    nodes: Vec<Node>,
    unread: Vec<Span>,
}

impl Tree {
    /// Makes this the tree of `record`, reusing its buffer.
    pub fn read(&mut self, view: &View, record: Span, margin: Margin) {
        self.nodes.clear();
        self.unread.clear();
        let root = self.open(0..0);
        block::read(self, view, record, 0, margin);
        self.close(root);
    }

    /// Strings that may hold a document, but were quoted too deeply to be read.
    pub fn unread(&self) -> &[Span] {
        &self.unread
    }

    pub fn node(&self, index: usize) -> &Node {
        &self.nodes[index]
    }

    pub fn children(&self, index: usize) -> Span {
        index + 1..self.nodes[index].end as usize
    }

    pub fn siblings(&self, members: Span) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(members.start), |&index| {
            self.nodes.get(index).map(|node| node.end as usize)
        })
        .take_while(move |&index| index < members.end)
    }

    /// Calls `each` with every object's node and members.
    pub fn for_each_object(&self, mut each: impl FnMut(&Node, Span)) {
        for (index, node) in
            self.nodes.iter().enumerate().filter(|(index, node)| node.end as usize > index + 1)
        {
            let mut members = self.children(index);
            for next in self.siblings(members.clone()).filter(|&member| self.nodes[member].starts_object) {
                each(node, members.start..next);
                members.start = next;
            }
            each(node, members);
        }
    }

    fn open(&mut self, key: Span) -> usize {
        self.nodes.push(Node { key: narrow(key), end: self.nodes.len() as u32 + 1, ..Node::default() });
        self.nodes.len() - 1
    }

    fn close(&mut self, index: usize) {
        self.nodes[index].end = self.nodes.len() as u32;
    }

    /// Gives the last node a text value, and reads the document in it if there may be one.
    fn set_text(&mut self, view: &View, value: Span, quoting: u8) {
        let index = self.nodes.len() - 1;
        self.nodes[index].value = narrow(value.clone());
        self.nodes[index].is_text = true;
        if memchr::memchr2(b'{', b'\n', &view.text()[value.clone()]).is_none() {
            return;
        }
        if quoting == DEEPEST_QUOTING {
            return self.unread.push(value);
        }
        block::read(self, view, value, quoting + 1, Margin::None);
        self.close(index);
    }
}

/// Where the string that opens at `quote` ends: at its closing quote, or where it was cut off.
pub(crate) fn string_end(view: &View, quote: usize, limit: usize) -> usize {
    let text = view.text();
    let (mark, level) = (text[quote], view.level(quote));
    let mut from = quote + 1;
    while let Some(offset) = text.get(from..limit).and_then(|rest| memchr::memchr3(mark, b'"', b'\n', rest)) {
        let index = from + offset;
        let is_own = text[index] != b'"' || mark == b'"';
        if is_own && view.level(index) <= level {
            return index;
        }
        from = index + 1;
    }
    limit.max(quote + 1)
}

const SPEWED_STRING: &[u8] = b"(string) ";
const LONGEST_SPEWED_TYPE: usize = 32;

/// `text` without the `(string) (len=5)` that go-spew may have ended it with.
pub(crate) fn without_spewed_type(text: &[u8]) -> Option<&[u8]> {
    let digits = text.strip_suffix(b")")?;
    let head = &digits[..run_start(digits, digits.len(), |byte| byte.is_ascii_digit())];
    head.strip_suffix(b"(len=")?.strip_suffix(SPEWED_STRING)
}

/// Where the value at `start` goes on after a YAML anchor such as `&shared `, which aliases need, or
/// after the `(string) (len=5) ` of go-spew.
pub(crate) fn after_preamble(text: &[u8], start: usize) -> usize {
    if let Some(rest) = window(text, start, LONGEST_SPEWED_TYPE).strip_prefix(SPEWED_STRING) {
        let quote = run_end(rest, 0, |byte| byte.is_ascii_digit() || b"(len=) ".contains(&byte));
        return if at(rest, quote) == b'"' { start + SPEWED_STRING.len() + quote } else { start };
    }
    if at(text, start) != b'&' {
        return start;
    }
    let name_end = run_end(text, start + 1, is_token);
    let next = run_end(text, name_end, is_blank);
    if name_end > start + 1 && next > name_end && at(text, next) != b'\n' { next } else { start }
}

/// `span` without the ` [truncated N chars]` that client-go ends a long body with.
pub(crate) fn without_truncation_note(text: &[u8], span: Span) -> Span {
    let value = &text[span.clone()];
    let note = value.ends_with(b" chars]").then(|| memchr::memmem::rfind(value, b" [truncated ")).flatten();
    span.start..note.map_or(span.end, |offset| span.start + offset)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every text value with the keys that lead to it.
    fn leaves(raw: &str) -> Vec<String> {
        fn walk(tree: &Tree, text: &str, members: Span, path: &str, out: &mut Vec<String>) {
            for index in tree.siblings(members) {
                let node = tree.node(index);
                let path = if node.key().is_empty() {
                    path.to_owned()
                } else {
                    format!("{path}.{}", &text[node.key()])
                };
                if node.is_text {
                    out.push(format!("{path}={}", &text[node.value()]));
                }
                walk(tree, text, tree.children(index), &path, out);
            }
        }
        let (view, mut tree, mut out) = (View::of(raw), Tree::default(), Vec::new());
        tree.read(&view, 0..view.text().len(), Margin::None);
        walk(&tree, std::str::from_utf8(view.text()).unwrap(), tree.children(0), "", &mut out);
        out
    }

    #[test]
    fn every_syntax_gives_the_same_path() {
        for raw in [
            "spec:\n  env:\n  - name: a\n    value: 'x y'\n",
            "spec:\n  env:\n    - {name: a, value: \"x y\"}\n",
            "{\n \"spec\": {\n  \"env\": [\n   {\n \"name\": \"a\",\n \"value\": \"x y\"\n }\n ]\n }\n}",
            r#"{"spec":{"env":[{"name":"a","value":"x y [truncated 9 chars]"#,
            "&Pod{spec:PodSpec{env:[]EnvVar{EnvVar{name:a,value:x y,From:nil,},},},}",
        ] {
            assert!(leaves(raw).contains(&".spec.env.value=x y".to_owned()), "{raw}: {:?}", leaves(raw));
        }
    }

    #[test]
    fn a_document_inside_a_string_is_read() {
        assert!(leaves(r#"body="{\"data\":{\"k\":\"v\"}}""#).contains(&".body.data.k=v".to_owned()));
    }

    #[test]
    fn a_block_scalar_covers_its_lines() {
        assert!(leaves("k: |\n  one\n\n  two\nz: 1\n").contains(&".k=one\n\n  two".to_owned()));
    }
}
