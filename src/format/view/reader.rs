//! Walks the lines of a chunk, and gives the view what a person would read in each.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::View;
use crate::format::ascii::{before, is_token, line_end, run_end};
use crate::format::escape::{self, Escape};
use crate::format::framing::{self, Frame, PARTIAL_REACH};
use crate::format::{Span, klog, vector};

/// In a line this long, any repeat of the framing's time is taken for a split.
const SHORTEST_SPLIT_LINE: usize = 2048;

pub(super) fn read(view: &mut View, raw: &[u8]) {
    Reader { view, raw, special: 0..0, joined: BinaryHeap::new(), asides: Vec::new() }.read_all();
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

    /// A cut can fall inside an escape. Its two halves then stay as they are, as a border.
    fn read_parts(&mut self, first: Span, frame: &Frame, mut next: usize) {
        self.decode(first);
        let mut skipped = 0;
        while next < self.raw.len() && skipped < PARTIAL_REACH {
            let (line, after) = self.line_at(next);
            let part = framing::parse(&self.raw[line.clone()]);
            skipped += 1;
            next = after;
            if part.stream == frame.stream {
                self.joined.push(Reverse(line.start));
                self.decode(line.start + part.body.start..line.start + part.body.end);
                skipped = if part.partial { 0 } else { PARTIAL_REACH };
            }
        }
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
            let plain = vector::first_escape_byte(ahead);
            self.special = from..from + plain;
        }
        self.special.end
    }
}
