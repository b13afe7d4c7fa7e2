//! The phrases that share a keyword, and the quick tests that spare most places a try of any.

use std::cell::LazyCell;

use super::RuleId;
use super::edge::{Edge, EdgeTable, Near};
use super::phrase::{LONG_VALUE, Phrase};
use crate::format::ascii::{at, before, is_account_sign, token_end, token_start};
use crate::format::{Span, places_of};

#[derive(Default)]
pub(crate) struct PhraseSet {
    pub phrases: Vec<(RuleId, Phrase)>,
    tests: Vec<Tests>,
    /// For each run of [`EdgeTable::SIZE`] phrases.
    tables: Vec<[EdgeTable; 2]>,
}

struct Tests {
    edges: [Edge; 2],
    outer_edges: [Edge; 2],
    has_token_value: bool,
}

impl PhraseSet {
    /// With `has_token_value`, the phrase's `{}` ends where its token does.
    pub(super) fn add(&mut self, rule: RuleId, phrase: Phrase, has_token_value: bool) {
        let (edges, place) = (phrase.edges(), self.phrases.len());
        self.tables.resize_with(place / EdgeTable::SIZE + 1, || [EdgeTable::new(), EdgeTable::new()]);
        for (table, edge) in self.tables[place / EdgeTable::SIZE].iter_mut().zip(edges) {
            table.add(place % EdgeTable::SIZE, edge);
        }
        self.tests.push(Tests { edges, outer_edges: phrase.outer_edges(), has_token_value });
        self.phrases.push((rule, phrase));
    }

    /// Calls `each` with those that may stand round the keyword at `token`.
    #[inline]
    pub fn for_each_candidate(&self, text: &[u8], token: &Span, mut each: impl FnMut(RuleId, &Phrase)) {
        let (left, right) = (Near::before(text, token.start), Near::after(text, token.end));
        let far_left = LazyCell::new(|| Past::word_before(text, token.start));
        let far_right = LazyCell::new(|| Past::word_after(text, token.end));
        for (run, [befores, afters]) in self.tables.iter().enumerate() {
            for place in places_of(befores.places(left) & afters.places(right)) {
                let place = run * EdgeTable::SIZE + place;
                let Some(Tests { edges, outer_edges, has_token_value }) = self.tests.get(place) else {
                    return;
                };
                if edges[0].misfit(left) | edges[1].misfit(right) == 0
                    && (outer_edges[0] == Edge::default() || far_left.admits(outer_edges[0], true))
                    && (outer_edges[1] == Edge::default()
                        || far_right.admits(outer_edges[1], *has_token_value))
                {
                    each(self.phrases[place].0, &self.phrases[place].1);
                }
            }
        }
    }
}

/// What stands past the word that one sign parts from a keyword.
enum Past {
    /// The word may be another, or go on.
    Unknown,
    /// No token stands there.
    NoToken,
    /// The token ends here, but a credential, a user or a list may go on.
    Token(Near),
    /// A value of any kind ends here.
    Word(Near),
}

impl Past {
    /// Backward, every kind of value is read as a token, or as several that make an account's name.
    fn word_before(text: &[u8], keyword_start: usize) -> Self {
        let end = keyword_start.saturating_sub(1);
        let start = token_start(text, end);
        match before(text, start) {
            next if is_account_sign(next) => Self::Unknown,
            next => Self::new(end - start, next, Near::before(text, start)),
        }
    }

    fn word_after(text: &[u8], keyword_end: usize) -> Self {
        let start = keyword_end + 1;
        let end = token_end(text, start);
        Self::new(end - start, at(text, end), Near::after(text, end.min(text.len())))
    }

    fn new(len: usize, next: u8, near: Near) -> Self {
        match len {
            0 if next.is_ascii_whitespace() => Self::Unknown,
            0 => Self::NoToken,
            _ if len > LONG_VALUE => Self::Unknown,
            _ if matches!(next, b' ' | b'\n' | b'"') => Self::Word(near),
            _ => Self::Token(near),
        }
    }

    #[inline]
    fn admits(&self, edge: Edge, is_token_value: bool) -> bool {
        match *self {
            Self::Unknown => true,
            Self::NoToken => !is_token_value,
            Self::Token(near) => !is_token_value || edge.misfit(near) == 0,
            Self::Word(near) => edge.misfit(near) == 0,
        }
    }
}
