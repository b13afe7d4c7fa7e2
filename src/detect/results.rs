//! What a search leaves behind, for this chunk and for the next.

use super::judged::Judged;
use super::{Finding, Lessons, Sign};
use crate::format::Span;
use crate::rules::pattern::Automata;

/// The places in a view that a search has something to say about.
#[derive(Default)]
pub(super) struct Spans {
    pub findings: Vec<Finding>,
    /// Ambiguous names that stand alone.
    pub ambiguous: Vec<Span>,
    pub suspects: Vec<(Sign, Span)>,
    /// Addresses that lie where pseudonyms do.
    pub masked_addresses: Vec<Span>,
}

impl Spans {
    pub fn clear(&mut self) {
        self.findings.clear();
        self.ambiguous.clear();
        self.suspects.clear();
        self.masked_addresses.clear();
    }
}

#[derive(Default)]
pub(super) struct Results {
    pub spans: Spans,
    pub kept: Vec<Span>,
    /// The end of the last word that a long value started, so that it is read once.
    pub long_word_end: usize,
    /// Encoded text to look into, and what it decodes to.
    pub encoded: Vec<(Span, Vec<u8>)>,
    /// Places to learn from, unless a rule keeps them.
    pub teaching: Vec<Finding>,
    pub lessons: Lessons,
    pub automata: Automata,
    /// By rule and proof: the part of an offered place that is a plausible value.
    pub values: Judged<Option<Span>>,
    /// By rule. The first pass learns a value when it judges it, and so skips any that is here.
    pub harmless: Judged<bool>,
}
