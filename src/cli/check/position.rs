//! Counts lines and columns as the file is stored, whatever was done to cut it into chunks.

use crate::format::Chunk;
use crate::report::findings::Position;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

pub(super) const START: Position = Position { line: 1, column: 1 };

/// Walks forward through a chunk's own part, as if that were the start of the file.
pub(super) struct Cursor<'a> {
    chunk: &'a Chunk,
    offset: usize,
    position: Position,
}

impl<'a> Cursor<'a> {
    pub fn new(chunk: &'a Chunk) -> Self {
        let has_mark = chunk.number == 0 && chunk.bytes.starts_with(BYTE_ORDER_MARK);
        Self {
            chunk,
            offset: if has_mark { BYTE_ORDER_MARK.len() } else { chunk.own.start },
            position: START,
        }
    }

    pub fn move_to(&mut self, offset: usize) -> Position {
        let offset = offset.max(self.offset);
        // The line breaks of a pasted log are spaces in the file.
        let breaks_from = self.chunk.one_line_until.clamp(self.offset, offset);
        let mut line_start = self.offset;
        for line_break in memchr::memchr_iter(b'\n', &self.chunk.bytes[breaks_from..offset]) {
            self.position = Position { line: self.position.line + 1, column: 1 };
            line_start = breaks_from + line_break + 1;
        }
        let starts_character = |byte: &&u8| **byte & 0xc0 != 0x80;
        self.position.column +=
            self.chunk.bytes[line_start..offset].iter().filter(starts_character).count() as u64;
        self.offset = offset;
        self.position
    }
}

/// Where a position in a chunk is in the file, if the chunk starts at `origin`.
pub(super) fn after(origin: Position, within: Position) -> Position {
    let column = if within.line == 1 { origin.column + within.column - 1 } else { within.column };
    Position { line: origin.line + within.line - 1, column }
}
