//! The first place where something stands, as the output has it. So it holds no credential.

use crate::format::Span;
use crate::format::ascii::{line_end, line_start};
use crate::pipeline::Cleaned;

/// How much of the line is kept on each side, and of the marked text.
const REACH: usize = 90;

/// Ordered by place, so that the same sample wins whichever worker comes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Sample {
    /// It stands in the path itself.
    pub is_path: bool,
    /// The original path, which has to be cleaned before it is shown.
    pub path: Vec<u8>,
    chunk: u64,
    offset: usize,
    pub before: Vec<u8>,
    pub marked: Vec<u8>,
    pub after: Vec<u8>,
}

impl Sample {
    /// Makes the text at `source` of the chunk the sample, unless `first` has an earlier one.
    pub fn keep_first(first: &mut Option<Self>, cleaned: &Cleaned, source: Span) {
        let place = (cleaned.is_path, cleaned.path, cleaned.chunk.number, source.start);
        if first.as_ref().is_none_or(|first| place <= (first.is_path, &first.path, first.chunk, first.offset))
        {
            *first = first.take().into_iter().chain([Self::at(cleaned, source)]).min();
        }
    }

    fn at(cleaned: &Cleaned, source: Span) -> Self {
        let (bytes, own) = (&cleaned.chunk.bytes, &cleaned.chunk.own);
        let (start, end) = (source.start, source.end.min(source.start + REACH).min(own.end));
        let from = start.saturating_sub(REACH).max(own.start);
        let until = (end + REACH).min(own.end);
        let line = from + line_start(&bytes[from..], start - from)..line_end(&bytes[..until], end);
        let dots = |is_cut: bool| if is_cut { "…".as_bytes() } else { b"" };
        let starts_inside = line.start > 0 && bytes[line.start - 1] != b'\n';
        let ends_inside = bytes.get(line.end).is_some_and(|&byte| byte != b'\n');
        Self {
            is_path: cleaned.is_path,
            path: cleaned.path.to_vec(),
            chunk: cleaned.chunk.number,
            offset: start,
            before: [dots(starts_inside), &edited(cleaned, line.start..start)].concat(),
            marked: edited(cleaned, start..end),
            after: [edited(cleaned, end..line.end).trim_ascii_end(), dots(ends_inside)].concat(),
        }
    }
}

/// What `source` becomes. An edit that starts before it contributes nothing.
fn edited(cleaned: &Cleaned, source: Span) -> Vec<u8> {
    let (bytes, edits) = (&cleaned.chunk.bytes, cleaned.edits);
    let first = edits.list.partition_point(|edit| edit.source.end <= source.start);
    let (mut text, mut done) = (Vec::new(), source.start);
    for edit in edits.list[first..].iter().take_while(|edit| edit.source.start < source.end) {
        if edit.source.start >= done {
            text.extend_from_slice(&bytes[done..edit.source.start]);
            text.extend_from_slice(edits.text_of(edit));
        }
        done = edit.source.end.min(source.end);
    }
    text.extend_from_slice(&bytes[done..source.end]);
    text
}
