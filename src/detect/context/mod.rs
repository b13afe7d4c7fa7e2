//! Matchers that know a value by what stands round it.

mod coded;
mod connection;
mod element;
mod field;
mod literal;
pub(super) mod object;
pub(super) mod pattern;
mod phrase;
mod separator;
mod table;

use super::search::Search;
use crate::format::Span;
use crate::rules::{RuleId, Shape, Trigger};

/// How far each matcher has read. None reads the same bytes again, which keeps the search linear.
#[derive(Default)]
pub(super) struct Progress {
    /// The records that call for an object matcher, and which.
    objects: Vec<(Span, u16)>,
    patterns: Vec<pattern::Tries>,
    column_ends: Vec<usize>,
    /// By rule: the end of the last value that was read.
    value_ends: Vec<usize>,
    long_value_ends: Vec<usize>,
    coded_value_ends: Vec<usize>,
    element_ends: Vec<usize>,
    /// The rule of the last phrase that matched, and where its keyword starts.
    last_phrase: Option<(RuleId, usize)>,
    /// By rule: the end of the last YAML block, which covers any block inside it.
    block_ends: Vec<usize>,
    /// The latest PEM block up to its last row, if it is nothing but rows.
    pub pem_rows: Span,
    pub shape_ends: [usize; Shape::COUNT],
}

fn mark<T: Default>(marks: &mut Vec<T>, index: usize) -> &mut T {
    if marks.len() <= index {
        marks.resize_with(index + 1, T::default);
    }
    &mut marks[index]
}

#[inline]
pub(super) fn fire(search: &mut Search, progress: &mut Progress, trigger: Trigger, token: &Span) {
    match trigger {
        Trigger::Field(rule) => field::match_at(search, progress, rule, token),
        Trigger::Phrases(index) => phrase::match_at(search, progress, index, token),
        Trigger::Object(index) => object::note(search, progress, index, token),
        Trigger::Column(index) => {
            table::match_at(search, mark(&mut progress.column_ends, index.into()), index, token)
        }
    }
}
