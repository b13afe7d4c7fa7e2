//! Walks the tokens of records and sets off the matchers that each one calls for.

use std::sync::Arc;

use super::cache::{Cache, GROUP};
use super::context::{self, Progress};
use super::memo::Memo;
use super::names::Names;
use super::neighbours::Neighbours;
use super::results::Results;
use super::search::{Pass, Search};
use super::suspect::Suspicion;
use super::token::{Classifier, Item, Scratch};
use super::{overlap, shape};
use crate::format::ascii::{is_measure, is_uuid};
use crate::format::object::Tree;
use crate::format::{RecordReader, Records, Span, View, places_of, sweep};
use crate::rules::{Rules, Shape};

/// Base64 inside base64 is followed this deep. What is encoded more often is redacted unread.
const DEEPEST_ENCODING: u8 = 3;

pub(super) struct Finder {
    rules: Arc<Rules>,
    pub names: Arc<Names>,
    pass: Pass,
    has_users_rules: bool,
    memo: Memo,
    pub view: View,
    tree: Tree,
    cache: Cache,
    scratch: Scratch,
    pub results: Results,
    depth: u8,
    suspicion: Option<Suspicion>,
    /// Looks into decoded text.
    inner: Option<Box<(RecordReader, Finder)>>,
}

impl Finder {
    pub fn new(pass: Pass, rules: &Arc<Rules>, names: &Arc<Names>) -> Self {
        Self {
            rules: Arc::clone(rules),
            names: Arc::clone(names),
            pass,
            has_users_rules: !rules.are_all_built_in(),
            memo: Memo::new(),
            view: View::default(),
            tree: Tree::default(),
            cache: Cache::new(),
            scratch: Scratch::default(),
            results: Results::default(),
            depth: 0,
            suspicion: None,
            inner: None,
        }
    }

    /// Reads the records that this finder is to search.
    pub fn reader(&self) -> RecordReader {
        // A rule of the user's may well look at a time.
        RecordReader::new(!self.has_users_rules)
    }

    pub fn look_for_suspects(&mut self) {
        self.suspicion = Some(Suspicion::new(&self.rules, &self.names));
    }

    /// Leaves in `results` what all `records` hold, with overlaps settled.
    pub fn find_all(&mut self, bytes: &[u8], records: &Records) {
        self.search(bytes, records);
        overlap::settle(self.view.text(), &mut self.results.spans, &mut self.results.kept);
        self.memo.complete(bytes, records, &mut self.view, &mut self.results.spans);
    }

    /// Leaves in `results` what the matchers make of the records that have not been seen before.
    pub fn search(&mut self, bytes: &[u8], records: &Records) {
        self.memo.show_fresh(bytes, records, &mut self.view);
        self.results.spans.clear();
        self.results.kept.clear();
        self.results.long_word_end = 0;
        let (rules, names, pass) = (&*self.rules, &*self.names, self.pass);
        let classifier = Classifier {
            rules,
            names,
            pass,
            suspicion: self.suspicion.as_ref(),
            has_users_rules: self.has_users_rules,
        };
        let mut search = Search {
            rules,
            names,
            pass,
            view: &self.view,
            text: self.view.text(),
            results: &mut self.results,
        };
        let mut progress = Progress::default();
        let (cache, scratch) = (&mut self.cache, &mut self.scratch);
        cache.prepare_for(self.view.text().len());
        let ignores_uuids = classifier.ignores_uuids();
        let ignores_measures = classifier.ignores_measures();

        sweep::for_each_token_group(&self.view, GROUP, |group, padded| {
            for place in places_of(cache.sieve(group, padded)) {
                let token = group[place][0] as usize..group[place][1] as usize;
                let text = &padded[token.clone()];
                // The rows of a PEM block are redacted already, and would only flood the cache.
                let is_pem_row = || text.len() >= 8 && text.iter().all(u8::is_ascii_alphanumeric);
                if progress.pem_rows.contains(&token.start) && is_pem_row() {
                    continue;
                }
                if let Some(items) = cache.get(place) {
                    apply(&mut search, &mut progress, items, &token);
                    continue;
                }
                if ignores_uuids && is_uuid(text) || ignores_measures && is_measure(padded, &token) {
                    continue;
                }
                if classifier.classify(text, scratch, &mut search.results.automata) {
                    let needs = Neighbours::needed_by(text, &scratch.items, &rules.index);
                    cache.put(place, &scratch.items, needs);
                }
                if !scratch.items.is_empty() {
                    apply(&mut search, &mut progress, &scratch.items, &token);
                }
            }
        });
        context::object::match_records(&mut search, &progress, &mut self.tree);
        context::pattern::match_free(&mut search);
        shape::match_outside_tokens(&mut search);
        search.learn_what_was_found();
        self.look_into_encoded();
    }

    fn look_into_encoded(&mut self) {
        let Some(rule) = self.rules.index.shape(Shape::Encoded) else { return self.results.encoded.clear() };
        for (span, decoded) in std::mem::take(&mut self.results.encoded) {
            let is_sensitive = self.depth >= DEEPEST_ENCODING || {
                let (reader, inner) = &mut **self.inner.get_or_insert_with(|| {
                    let inner =
                        Self { depth: self.depth + 1, ..Self::new(self.pass, &self.rules, &self.names) };
                    Box::new((inner.reader(), inner))
                });
                inner.find_all(&decoded, reader.read(&decoded));
                self.results.lessons.merge(std::mem::take(&mut inner.results.lessons));
                !inner.results.spans.findings.is_empty()
            };
            if is_sensitive && self.pass == Pass::Find {
                let (rules, names, view) = (&*self.rules, &*self.names, &self.view);
                Search { rules, names, pass: self.pass, view, text: view.text(), results: &mut self.results }
                    .accept_lines(rule, span);
            }
        }
    }
}

#[inline]
fn apply(search: &mut Search, progress: &mut Progress, items: &[Item], token: &Span) {
    items.iter().for_each(|item| apply_one(search, progress, item, token));
}

/// Inlined into a loop, it would set up all its branches for every token.
#[inline(never)]
fn apply_one(search: &mut Search, progress: &mut Progress, item: &Item, token: &Span) {
    match *item {
        Item::Trigger(trigger) => context::fire(search, progress, trigger, token),
        Item::Pattern(pattern, offset) => {
            context::pattern::match_at(search, progress, pattern, token.start + offset as usize)
        }
        Item::Shape(shape, part) => shape::confirm(search, progress, shape, part.within(token)),
        Item::HexGroup(offset) => {
            shape::match_hex_groups(search, progress, token.start + offset as usize..token.end)
        }
        Item::Host(part, evidence) => shape::host::confirm(search, part.within(token), evidence),
        Item::Name(name, part) => search.accept_name(name, part.within(token)),
        Item::Anchor(..) if token.end <= search.results.long_word_end => {}
        Item::Anchor(name, part) => {
            if let Some(span) = search.names.get(name).around_anchor(search.text, part.within(token)) {
                search.accept_name(name, span);
            }
        }
        Item::Ambiguous => search.results.spans.ambiguous.push(token.clone()),
        Item::Suspect(sign, part) => search.results.spans.suspects.push((sign, part.within(token))),
        Item::Kept => search.results.kept.push(token.clone()),
    }
}
