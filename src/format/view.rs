//! A chunk as a person reads it: framing and headers gone, escapes decoded, partial records joined.
//!
//! Matchers see only this text, so each of them knows one spelling and one kind of border.
//! The view remembers where each byte came from, and replacements go back to those places.

use std::cell::Cell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::ascii::{before, is_token, line_end, run_end};
use super::escape::{self, Escape};
use super::framing::{self, Frame, PARTIAL_REACH};
use super::repeats::Repeats;
use super::{Span, klog};

/// Zero bytes after the text, so that the tokenizer can always load a whole block.
pub(super) const PADDING: usize = 64;
/// The level of a line break that ends a record.
const RECORD_END: u8 = u8::MAX;
/// In a line this long, any repeat of the framing's time is taken for a split.
const SHORTEST_SPLIT_LINE: usize = 2048;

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
        let ends = self.record_starts[1..].iter().map(|&end| end as usize).chain([self.text().len()]);
        self.record_starts.iter().zip(ends).map(|(&start, end)| start as usize..end)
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
        Reader { view: self, raw, special: 0..0, joined: BinaryHeap::new(), asides: Vec::new() }.read_all();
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

struct Reader<'a> {
    view: &'a mut View,
    raw: &'a [u8],
    /// A stretch of the source that is known to hold no escape.
    special: Span,
    /// The starts of lines ahead that were read as the rest of a partial record.
    joined: BinaryHeap<Reverse<usize>>,
    /// Framing that can hold names, and whether it starts with a host. It follows the bodies.
    asides: Vec<(Span, bool)>,
}

impl Reader<'_> {
    fn read_all(&mut self) {
        let mut start = 0;
        let mut lines_since_partial = PARTIAL_REACH;
        while start < self.raw.len() {
            let (line, next) = self.line_at(start);
            let is_independent = lines_since_partial >= PARTIAL_REACH;
            let partial = self.read_line(line, next, is_independent);
            lines_since_partial = if partial { 0 } else { lines_since_partial + 1 };
            start = next;
        }
        self.read_asides();
    }

    /// The line at `start` without its line break, and where the next one starts.
    fn line_at(&self, start: usize) -> (Span, usize) {
        let end = line_end(self.raw, start);
        let has_return = end > start && self.raw[end - 1] == b'\r';
        (start..end - usize::from(has_return), end + 1)
    }

    /// Returns whether the line is a partial record.
    fn read_line(&mut self, line: Span, next: usize, is_independent: bool) -> bool {
        let text = &self.raw[line.clone()];
        if let Some(header) = klog::header_len(text) {
            if is_independent {
                self.view.start_record();
            }
            self.decode(line.start + header..line.end);
            self.view.end_line();
            return false;
        }
        let frame = framing::parse(text);
        for (aside, has_host) in [(&frame.label, false), (&frame.origin, frame.has_host)] {
            if !aside.is_empty() {
                self.asides.push((line.start + aside.start..line.start + aside.end, has_host));
            }
        }
        if self.joined.peek() == Some(&Reverse(line.start)) {
            self.joined.pop();
            return frame.partial;
        }
        let header = klog::header_len(&text[frame.body.clone()]);
        if is_independent && framing::frame_starts_record(text, &frame, header.is_some()) {
            self.view.start_record();
        }
        let body = line.start + frame.body.start + header.unwrap_or(0)..line.start + frame.body.end;
        if frame.partial {
            self.read_parts(body, &frame, next);
        } else if !frame.time.is_empty() && frame.stream.is_none() {
            self.read_without_inner_times(body, &text[frame.time]);
        } else {
            self.decode(body);
        }
        self.view.end_line();
        frame.partial
    }

    fn read_parts(&mut self, first: Span, frame: &Frame, mut next: usize) {
        let mut parts = vec![first];
        let mut skipped = 0;
        while next < self.raw.len() && skipped < PARTIAL_REACH {
            let (line, after) = self.line_at(next);
            let part = framing::parse(&self.raw[line.clone()]);
            skipped += 1;
            next = after;
            if part.stream == frame.stream {
                self.joined.push(Reverse(line.start));
                parts.push(line.start + part.body.start..line.start + part.body.end);
                skipped = if part.partial { 0 } else { PARTIAL_REACH };
            }
        }
        self.decode_parts(&parts);
    }

    /// `kubectl logs --timestamps` repeats the time inside a line that the runtime had split.
    fn read_without_inner_times(&mut self, body: Span, time: &[u8]) {
        const DATE_LEN: usize = 11;
        let text = &self.raw[..body.end];
        let last = time[time.len() - 1];
        let mut from = body.start;
        for offset in memchr::memchr_iter(if last == b'Z' { last } else { b'T' }, &text[body.clone()]) {
            let start =
                (body.start + offset + 1).wrapping_sub(if last == b'Z' { time.len() } else { DATE_LEN });
            let end = start.wrapping_add(time.len());
            let is_time = (from..text.len()).contains(&start)
                && end < text.len()
                && text[start..].starts_with(&time[..DATE_LEN]);
            // After a space or a sign it is as likely the program's own, but short lines are seldom split.
            if is_time
                && framing::rfc3339_end(text, start) == Some(end)
                && (is_token(before(text, start)) || body.len() >= SHORTEST_SPLIT_LINE)
            {
                self.decode(from..start);
                from = end + 1;
            }
        }
        self.decode(from..body.end);
    }

    /// A cut can fall inside an escape. Its two halves then stay as they are, as a border.
    fn decode_parts(&mut self, parts: &[Span]) {
        for part in parts {
            self.decode(part.clone());
        }
    }

    fn read_asides(&mut self) {
        for (aside, has_host) in std::mem::take(&mut self.asides) {
            self.view.start_record();
            let start = self.view.text.len();
            self.decode(aside);
            if has_host {
                self.view.journal_hosts.push(start..run_end(&self.view.text, start, is_token));
            }
            self.view.end_line();
        }
    }

    fn decode(&mut self, source: Span) {
        let mut copied = source.start;
        let mut index = self.next_special(source.start);
        while index < source.end {
            let escape = escape::read(&self.raw[source.start..source.end], index - source.start);
            let end = match escape {
                Escape::Literal(len) => {
                    index = self.next_special(index + len);
                    continue;
                }
                Escape::Invisible(len) | Escape::Byte { len, .. } => index + len,
            };
            self.view.copy(self.raw, copied..index);
            if let Escape::Byte { byte, level, .. } = escape {
                if self.raw[end - 1].is_ascii_lowercase() && before(self.raw, end - 1) == b'\\' {
                    self.view.letter_escapes.push((self.view.text.len(), self.raw[end - 1]));
                }
                self.view.push_decoded(index..end, byte, level);
            }
            copied = end;
            index = self.next_special(end);
        }
        self.view.copy(self.raw, copied..source.end);
    }

    /// The first byte from `from` on that can start an escape, or some place past this line.
    #[inline]
    fn next_special(&mut self, from: usize) -> usize {
        if !(self.special.start..=self.special.end).contains(&from) || self.special.is_empty() {
            let ahead = &self.raw[from..];
            let plain = super::vector::first_escape_byte(ahead);
            self.special = from..from + plain;
        }
        self.special.end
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
