//! The signs that diffs, comments and quotations put before each line of a document.

use crate::format::ascii::{at, is_blank, run_end};

/// One way to read the lines of a record.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Margin {
    None,
    /// A space, `+` or `-` starts each line.
    Diff,
    /// Only the lines count that start with `#` or `>`.
    Aside,
}

impl Margin {
    /// The ways in which `record` may be meant. Nothing tells them apart for sure, so each is tried.
    pub fn all_of(record: &[u8]) -> impl Iterator<Item = Self> {
        let (mut is_diff, mut has_aside) = (false, false);
        for start in [0].into_iter().chain(memchr::memchr_iter(b'\n', record).map(|end| end + 1)) {
            is_diff |=
                matches!(record[start..], [b'+', ..] | [b'-', b' ', b' ', ..] | [b'-', b'a'..=b'z', ..]);
            has_aside |= Self::Aside.end(record, start).is_some();
        }
        [Some(Self::None), is_diff.then_some(Self::Diff), has_aside.then_some(Self::Aside)]
            .into_iter()
            .flatten()
    }

    /// Where the document goes on in the line at `start`, if that line is part of it.
    pub fn end(self, text: &[u8], start: usize) -> Option<usize> {
        match self {
            Self::None => Some(start),
            Self::Diff => Some(start + usize::from(matches!(at(text, start), b' ' | b'+' | b'-'))),
            Self::Aside => {
                let sign = run_end(text, start, is_blank);
                matches!(at(text, sign), b'#' | b'>').then(|| run_end(text, sign, |byte| byte == text[sign]))
            }
        }
    }
}
