//! A chunk as a person reads it: framing and headers gone, escapes decoded, partial records joined.
//!
//! Matchers see only this text, so each of them knows one spelling and one kind of border.
//! The view remembers where each byte came from, and replacements go back to those places.

mod reader;

use std::cell::Cell;

use super::Span;
use super::repeats::Repeats;

/// Zero bytes after the text, so that the tokenizer can always load a whole block.
pub(super) const PADDING: usize = 64;
/// The level of a line break that ends a record.
const RECORD_END: u8 = u8::MAX;

/// Bytes of the view, from `start` to the next piece, and their source.
#[derive(Clone, Copy)]
struct Piece {
    start: u32,
    raw: u32,
    /// The source length of a one-byte piece that was an escape; 0 for copied text.
    escape_len: u32,
}

#[derive(Default)]
pub(crate) struct View {
    text: Vec<u8>,
    levels: Vec<u8>,
    pieces: Vec<Piece>,
    record_starts: Vec<u32>,
    journal_hosts: Vec<Span>,
    /// Where a letter after a backslash was read as an escape, and that letter.
    letter_escapes: Vec<(usize, u8)>,
    /// Where the last piece would go on in the source.
    raw_end: usize,
    /// The piece that was last looked up. The next one is usually just after it.
    last_piece: Cell<usize>,
    /// The hash of each record that is in the view, and whether the open one has an escape.
    record_hashes: Vec<u64>,
    has_escape: bool,
    repeats: Repeats,
}

impl View {
    pub fn text(&self) -> &[u8] {
        &self.text[..self.text.len() - PADDING]
    }

    pub(super) fn padded_text(&self) -> &[u8] {
        &self.text
    }

    /// How deeply the byte at `index` was escaped.
    pub fn level(&self, index: usize) -> u8 {
        self.levels.get(index).map_or(0, |&level| if level == RECORD_END { 0 } else { level })
    }

    /// Whether `index` is a line break that no context reaches over.
    pub fn ends_record(&self, index: usize) -> bool {
        index >= self.text().len() || self.levels[index] == RECORD_END
    }

    pub fn record_around(&self, index: usize) -> Span {
        self.record(self.record_at(index))
    }

    pub fn record(&self, place: usize) -> Span {
        let end = self.record_starts.get(place + 1).map_or(self.text().len(), |&end| end as usize);
        self.record_starts[place] as usize..end
    }

    pub fn records(&self) -> impl Iterator<Item = Span> {
        (0..self.record_count()).map(|place| self.record(place))
    }

    /// The host fields of syslog and journald lines.
    pub fn journal_hosts(&self) -> &[Span] {
        &self.journal_hosts
    }

    /// Places such as the `\t` of `CORP\tanaka`, which may be a backslash and a letter after all.
    pub fn letter_escapes(&self) -> &[(usize, u8)] {
        &self.letter_escapes
    }

    /// Calls `each` with the runs of source bytes that `span` was read from, in reading order.
    pub fn for_each_source(&self, span: Span, mut each: impl FnMut(Span)) {
        let first = self.piece_at(span.start);
        let mut run: Option<Span> = None;
        for (index, piece) in self.pieces.iter().enumerate().skip(first) {
            let (start, raw) = (piece.start as usize, piece.raw as usize);
            if start >= span.end {
                break;
            }
            let source = if piece.escape_len > 0 {
                raw..raw + piece.escape_len as usize
            } else {
                let end =
                    self.pieces.get(index + 1).map_or(span.end, |next| span.end.min(next.start as usize));
                raw + span.start.saturating_sub(start)..raw + end - start
            };
            match &mut run {
                Some(run) if run.end == source.start => run.end = source.end,
                _ => run.replace(source).into_iter().for_each(&mut each),
            }
        }
        run.into_iter().for_each(each);
    }

    fn piece_at(&self, index: usize) -> usize {
        const NEAR: usize = 16;
        let is_before = |piece: &Piece| piece.start as usize <= index;
        let last = self.last_piece.get();
        let near = self
            .pieces
            .get(last..last + NEAR)
            .filter(|near| is_before(&near[0]) && !is_before(&near[NEAR - 1]));
        let found = near.map_or_else(
            || self.pieces.partition_point(is_before),
            |near| last + near.partition_point(is_before),
        ) - 1;
        self.last_piece.set(found);
        found
    }

    /// The source bytes of the one byte at `index`.
    pub fn source_of(&self, index: usize) -> Span {
        let mut found = 0..0;
        self.for_each_source(index..index + 1, |source| found = source);
        found
    }

    /// Leaves records out of later views if they repeat one of this view that `is_settled`.
    pub fn settle_records(&mut self, is_settled: impl Fn(usize) -> bool) {
        for (_, &hash) in self.record_hashes.iter().enumerate().filter(|&(record, _)| is_settled(record)) {
            self.repeats.add(hash);
        }
    }

    /// The place among the records of the one that holds `index`.
    pub fn record_at(&self, index: usize) -> usize {
        self.record_starts.partition_point(|&start| start as usize <= index) - 1
    }

    pub fn record_count(&self) -> usize {
        self.record_starts.len()
    }

    /// Makes this the view of `raw`, reusing its buffers.
    pub fn read(&mut self, raw: &[u8]) {
        self.text.clear();
        self.drop_pieces(0);
        for &start in self.record_starts.iter().skip(1) {
            self.levels[start as usize - 1] = 0;
        }
        // No view is longer than its source, but for the line breaks after labels.
        let room = raw.len() + raw.len() / 4 + PADDING;
        if self.levels.len() < room {
            // Fresh zero pages cost nothing until they are written to.
            self.levels = vec![0; room + room / 8];
        }
        self.text.reserve(raw.len() + PADDING);
        self.record_hashes.clear();

        self.record_starts.clear();
        self.record_starts.push(0);
        self.journal_hosts.clear();
        self.letter_escapes.clear();
        self.raw_end = usize::MAX;
        reader::read(self, raw);
        self.start_record();
        if self.record_starts.len() > 1 {
            self.record_starts.pop();
            self.levels[self.text.len() - 1] = 0;
        }
        self.text.extend([0; PADDING]);
    }

    /// Drops the pieces from `start` on, with their levels.
    fn drop_pieces(&mut self, start: usize) {
        while let Some(piece) = self.pieces.pop_if(|piece| piece.start as usize >= start) {
            if piece.escape_len > 0 {
                self.levels[piece.start as usize] = 0;
            }
        }
    }

    fn copy(&mut self, raw: &[u8], source: Span) {
        if source.is_empty() {
            return;
        }
        if self.raw_end != source.start {
            self.pieces.push(Piece {
                start: self.text.len() as u32,
                raw: source.start as u32,
                escape_len: 0,
            });
        }
        self.raw_end = source.end;
        self.text.extend_from_slice(&raw[source]);
    }

    fn push_decoded(&mut self, source: Span, byte: u8, level: u8) {
        let start = self.text.len();
        self.pieces.push(Piece {
            start: start as u32,
            raw: source.start as u32,
            escape_len: source.len() as u32,
        });
        (self.levels[start], self.has_escape) = (level, true);
        self.text.push(byte);
        self.raw_end = usize::MAX;
    }

    /// No finding holds a line break, so it needs no source of its own.
    fn end_line(&mut self) {
        self.text.push(b'\n');
        self.raw_end = self.raw_end.saturating_add(1);
        if self.pieces.last().is_none_or(|piece| piece.escape_len > 0) {
            self.pieces.push(Piece { start: self.text.len() as u32 - 1, raw: 0, escape_len: 0 });
        }
    }

    /// Ends the open record, or takes it back if it is a repeat.
    fn start_record(&mut self) {
        let record = self.record_starts.last().map_or(0, |&start| start as usize)..self.text.len();
        if record.is_empty() {
            return;
        }
        let levels = if std::mem::take(&mut self.has_escape) { &self.levels[record.clone()] } else { &[] };
        let has_host = self.journal_hosts.last().is_some_and(|host| host.start == record.start);
        let hash = self.repeats.hash(&self.text[record.clone()], levels, has_host);
        if self.repeats.holds(hash) {
            self.text.truncate(record.start);
            self.drop_pieces(record.start);
            self.raw_end = usize::MAX;
            self.journal_hosts.pop_if(|_| has_host);
            while self.letter_escapes.pop_if(|(index, _)| *index >= record.start).is_some() {}
        } else {
            self.record_hashes.push(hash);
            self.levels[record.end - 1] = RECORD_END;
            self.record_starts.push(record.end as u32);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn view_of(raw: &str) -> View {
        let mut view = View::default();
        view.read(raw.as_bytes());
        view
    }

    #[test]
    fn escapes_and_headers_vanish_and_spans_lead_back() {
        let raw = "I0102 03:04:05.678901 1 a.go:1] \x1b[31ma%2Fb\\\"\r\nc";
        let view = view_of(raw);
        assert_eq!(view.text(), b" a/b\"\nc\n");
        let mut sources = Vec::new();
        view.for_each_source(1..4, |source| sources.push(&raw[source]));
        assert_eq!(sources, ["a%2Fb"]);
    }

    #[test]
    fn partial_records_join_by_stream() {
        let time = "2024-01-02T03:04:05Z";
        let view = view_of(&format!("{time} stderr P ab\n{time} stdout F x\n{time} stderr F cd\n"));
        assert_eq!(view.text(), b"abcd\nx\n");
    }
}
