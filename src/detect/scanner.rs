//! Walks a chunk's tokens and sets off the matchers that each one calls for.

use std::sync::Arc;

use super::cache::{Cache, GROUP, Lead};
use super::context::{self, Progress};
use super::names::{Lessons, Names};
use super::neighbours::Neighbours;
use super::search::{Pass, Results, Search};
use super::suspect::{Sign, Suspicion};
use super::token::{Classifier, Item, Scratch};
use super::{Finding, overlap, shape};
use crate::format::ascii::{UUID_LEN, starts_with_uuid};
use crate::format::object::Tree;
use crate::format::{Chunk, Span, View, tokens};
use crate::rules::{Rules, Shape};

/// Base64 inside base64 is followed this deep. What is encoded more often is redacted unread.
const DEEPEST_ENCODING: u8 = 3;

/// The first pass: collects names.
pub(crate) struct Learner(Scanner);

impl Learner {
    pub fn new(rules: &Arc<Rules>) -> Self {
        Self(Scanner::for_pass(Pass::Learn, rules, &Arc::default(), 0))
    }

    pub fn learn(&mut self, chunk: &Chunk) {
        self.0.search(&chunk.bytes);
    }

    pub fn learn_path(&mut self, path: &[u8]) {
        self.0.search(path);
    }

    /// What has been learned since the last call.
    pub fn take_lessons(&mut self) -> Lessons {
        std::mem::take(&mut self.0.results.lessons)
    }
}

/// The second pass: finds what to replace. Each worker has its own.
pub(crate) struct Scanner {
    rules: Arc<Rules>,
    names: Arc<Names>,
    pass: Pass,
    view: View,
    tree: Tree,
    cache: Cache,

    scratch: Scratch,
    results: Results,
    depth: u8,
    suspicion: Option<Suspicion>,
    /// Looks into decoded text.
    inner: Option<Box<Scanner>>,
}

/// What a [`Scanner`] saw in one chunk. Spans are places in the view.
pub(crate) struct Scan<'a> {
    pub view: &'a View,
    pub names: &'a Names,
    /// Sorted, and apart from each other.
    pub findings: &'a [Finding],
    /// Ambiguous names that were left, because nothing said what they are.
    pub ambiguous: &'a [Span],
    /// What looks private by itself, in order, whether or not a finding covers it.
    pub(super) suspects: &'a [(Sign, Span)],
    /// How many addresses lay in the pseudonyms' range already.
    pub masked_addresses: u64,
}

impl Scanner {
    pub fn new(rules: &Arc<Rules>, names: &Arc<Names>) -> Self {
        Self::for_pass(Pass::Find, rules, names, 0)
    }

    /// Also notes what looks private. Call it before the first scan, whose verdicts are cached.
    pub fn look_for_suspects(&mut self) {
        self.suspicion = Some(Suspicion::new(&self.rules, &self.names));
    }

    fn for_pass(pass: Pass, rules: &Arc<Rules>, names: &Arc<Names>, depth: u8) -> Self {
        Self {
            rules: Arc::clone(rules),
            names: Arc::clone(names),
            pass,
            view: View::default(),
            tree: Tree::default(),
            cache: Cache::new(),

            scratch: Scratch::default(),
            results: Results::default(),
            depth,
            suspicion: None,
            inner: None,
        }
    }

    pub fn scan(&mut self, bytes: &[u8]) -> Scan<'_> {
        self.search(bytes);
        let Results { findings, kept, ambiguous, suspects, masked_addresses, .. } = &mut self.results;
        overlap::resolve(self.view.text(), findings, kept);
        ambiguous.retain(|span| {
            let next = findings.partition_point(|finding| finding.span.end <= span.start);
            findings.get(next).is_none_or(|finding| finding.span.start >= span.end)
        });
        Scan {
            view: &self.view,
            names: &self.names,
            findings,
            ambiguous,
            suspects,
            masked_addresses: masked_addresses.len() as u64,
        }
    }

    /// Every finding before overlaps are settled, and what was kept by a rule.
    pub(super) fn scan_unsettled(&mut self, bytes: &[u8]) -> (&View, &Results) {
        self.search(bytes);
        (&self.view, &self.results)
    }

    fn search(&mut self, bytes: &[u8]) {
        self.view.read(bytes);
        self.results.findings.clear();
        self.results.kept.clear();
        self.results.ambiguous.clear();
        self.results.suspects.clear();
        self.results.masked_addresses.clear();
        let (rules, names, pass) = (&*self.rules, &*self.names, self.pass);
        let classifier = Classifier { rules, names, pass, suspicion: self.suspicion.as_ref() };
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
        let ignores_uuids = classifier.ignores_uuids();
        let mut meanings = [0; GROUP];

        tokens::for_each_group(&self.view, GROUP, |group, padded| {
            let mut leads = cache.sieve(group, padded, &mut meanings);
            while leads != 0 {
                let place = leads.trailing_zeros() as usize;
                leads &= leads - 1;
                let lead = Lead::new(group[place], meanings[place]);
                let token = lead.start as usize..lead.end as usize;
                // Most UUIDs come once, so they are kept out of the cache.
                let is_uuid = token.len() == UUID_LEN && starts_with_uuid(&padded[token.start..]);
                // The rows of a PEM block are redacted already, and would only flood the cache.
                let is_pem_row =
                    || token.len() >= 8 && padded[token.clone()].iter().all(u8::is_ascii_alphanumeric);
                if is_uuid && ignores_uuids || progress.pem_rows.contains(&token.start) && is_pem_row() {
                    continue;
                }
                let items = match if is_uuid { None } else { cache.get(padded, lead) } {
                    Some(verdict) => cache.items(verdict),
                    None => {
                        let text = &padded[token.clone()];
                        if classifier.classify(text, scratch) {
                            cache.put(
                                padded,
                                lead,
                                &scratch.items,
                                Neighbours::needed_by(text, &scratch.items, &rules.index),
                            );
                        }
                        &scratch.items
                    }
                };
                apply(&mut search, &mut progress, items, &token);
            }
        });
        context::object::match_records(&mut search, &progress, &mut self.tree);
        context::pattern::match_free(&mut search);
        shape::match_outside_tokens(&mut search);
        search.learn_what_was_found();
        self.look_into_encoded();
        self.settle_records();
    }

    /// A repeated record teaches nothing new, and one that held nothing will hold nothing again.
    fn settle_records(&mut self) {
        if self.pass == Pass::Learn {
            return self.view.settle_records(|_| true);
        }
        let Results { findings, ambiguous, suspects, masked_addresses, .. } = &self.results;
        let spans = findings
            .iter()
            .map(|finding| &finding.span)
            .chain(ambiguous)
            .chain(masked_addresses)
            .chain(suspects.iter().map(|(_, span)| span));
        let mut holds_something = vec![false; self.view.record_count()];
        let mut record = 0..0;
        for span in spans {
            if !record.contains(&span.start) {
                let place = self.view.record_at(span.start);
                (holds_something[place], record) = (true, self.view.record(place));
            }
        }
        self.view.settle_records(|record| !holds_something[record]);
    }

    fn look_into_encoded(&mut self) {
        let Some(rule) = self.rules.index.shape(Shape::Encoded) else { return self.results.encoded.clear() };
        for (span, decoded) in std::mem::take(&mut self.results.encoded) {
            let is_sensitive = self.depth >= DEEPEST_ENCODING || {
                let make = || Box::new(Self::for_pass(self.pass, &self.rules, &self.names, self.depth + 1));
                let inner = self.inner.get_or_insert_with(make);
                let is_sensitive = !inner.scan(&decoded).findings.is_empty();
                self.results.lessons.merge(std::mem::take(&mut inner.results.lessons));
                is_sensitive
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
    for &item in items {
        match item {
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
            Item::Anchor(name, part) => {
                if let Some(span) = search.names.get(name).around_anchor(search.text, part.within(token)) {
                    search.accept_name(name, span);
                }
            }
            Item::Ambiguous => search.results.ambiguous.push(token.clone()),
            Item::Suspect(sign, part) => search.results.suspects.push((sign, part.within(token))),
            Item::Kept => search.results.kept.push(token.clone()),
        }
    }
}
