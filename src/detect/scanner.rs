//! The second pass: finds what to replace.

use std::sync::Arc;

use super::Finding;
use super::finder::Finder;
use super::names::Names;
use super::results::{Results, Spans};
use super::search::Pass;
use super::suspect::Sign;
use crate::format::{Chunk, RecordReader, Span, View};
use crate::rules::Rules;

/// Each worker has its own.
pub(crate) struct Scanner {
    reader: RecordReader,
    finder: Finder,
}

/// What a [`Scanner`] saw in one chunk. Spans are places in the view.
///
/// The view has repeated records last, and lacks those that hold nothing.
pub(crate) struct Scan<'a> {
    pub view: &'a View,
    pub names: &'a Names,
    /// Sorted, and apart from each other.
    pub findings: &'a [Finding],
    /// Ambiguous names that were left, because nothing said what they are.
    pub ambiguous: &'a [Span],
    /// What looks private by itself, and no finding touches.
    pub(super) suspects: &'a [(Sign, Span)],
    /// How many addresses lay in the pseudonyms' range already.
    pub masked_addresses: u64,
}

impl Scanner {
    pub fn new(rules: &Arc<Rules>, names: &Arc<Names>) -> Self {
        let finder = Finder::new(Pass::Find, rules, names);
        Self { reader: finder.reader(), finder }
    }

    /// Also notes what looks private. Call it before the first scan, whose verdicts are cached.
    pub fn look_for_suspects(&mut self) {
        self.finder.look_for_suspects();
    }

    pub fn scan(&mut self, chunk: &Chunk) -> Scan<'_> {
        let records = chunk.kept_records().unwrap_or_else(|| self.reader.read(&chunk.bytes));
        self.finder.find_all(&chunk.bytes, records);
        let Spans { findings, ambiguous, suspects, masked_addresses } = &self.finder.results.spans;
        Scan {
            view: &self.finder.view,
            names: &self.finder.names,
            findings,
            ambiguous,
            suspects,
            masked_addresses: masked_addresses.len() as u64,
        }
    }

    /// Every finding before overlaps are settled, and what was kept by a rule.
    pub(super) fn scan_unsettled(&mut self, bytes: &[u8]) -> (&View, &Results) {
        self.finder.search(bytes, self.reader.read(bytes));
        (&self.finder.view, &self.finder.results)
    }
}
