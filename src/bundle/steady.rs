//! A text that is read in both passes, and what passes from the first to the second.

use std::io;

use super::extent::{Extent, ExtentReader};
use crate::format::checked::{Changed, Checksums};
use crate::format::{ChunkOptions, Chunker, Shelf, Source};

/// A last reading frees the spool in steps of about this size.
const RELEASED_AT_ONCE: u64 = 8 << 20;

/// Text of a fixed length, whose every reading gives the same bytes or fails.
pub(crate) struct SteadyFile {
    extent: Extent,
    checksums: Checksums,
    shelf: Shelf,
}

impl SteadyFile {
    pub fn new(extent: Extent) -> Self {
        Self { extent, checksums: Checksums::default(), shelf: Shelf::default() }
    }

    pub fn len(&self) -> u64 {
        self.extent.len()
    }

    /// The reading that later ones are held to.
    pub fn first_reading(&self, options: ChunkOptions) -> io::Result<Chunker<impl Source + Send>> {
        Ok(Chunker::for_learning(self.reading(Turn::First)?, options).with_shelf(&self.shelf))
    }

    /// Fails with [`Changed`] before any byte that the first reading did not give. It must have
    /// the same `options`.
    pub fn second_reading(&self, options: ChunkOptions) -> io::Result<Chunker<impl Source + Send>> {
        Ok(Chunker::new(self.reading(Turn::Again)?, options).with_shelf(&self.shelf))
    }

    /// A second reading that frees the spool as it goes, so that the output can take its room.
    pub(super) fn last_reading(&self, options: ChunkOptions) -> io::Result<Chunker<impl Source + Send>> {
        Ok(Chunker::new(self.reading(Turn::Last)?, options).with_shelf(&self.shelf))
    }

    fn reading(&self, turn: Turn) -> io::Result<impl Source + Send> {
        let released = (turn == Turn::Last).then_some(0);
        let reading = Reading { extent: &self.extent, reader: self.extent.reader()?, position: 0, released };
        Ok(if turn == Turn::First {
            self.checksums.noting(reading)
        } else {
            self.checksums.checking(reading)
        })
    }
}

#[derive(PartialEq)]
enum Turn {
    First,
    Again,
    Last,
}

struct Reading<'a> {
    extent: &'a Extent,
    reader: ExtentReader,
    position: u64,
    /// How much has been freed, if this reading frees what it has read.
    released: Option<u64>,
}

impl Source for Reading<'_> {
    fn read_onto(&mut self, bytes: &mut Vec<u8>, wanted: usize) -> io::Result<bool> {
        let len = (self.extent.len() - self.position).min(wanted as u64);
        self.reader.append_exactly(bytes, len as usize).map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof => io::Error::other(Changed),
            _ => error,
        })?;
        self.position += len;
        if let Some(from) = self.released.filter(|from| self.position - from >= RELEASED_AT_ONCE) {
            self.extent.slice(from, self.position - from).release();
            self.released = Some(self.position);
        }
        Ok(len < wanted as u64)
    }
}

#[cfg(test)]
mod tests {
    use std::fs::{self, File};
    use std::io::Write;

    use super::*;
    use crate::bundle::spool::Spool;
    use crate::bundle::tree::Reason;
    use crate::format::checked::BLOCK;

    fn read_all(reading: io::Result<impl Source>) -> (Vec<u8>, Option<Reason>) {
        let (mut reading, mut seen) = (reading.unwrap(), Vec::new());
        loop {
            match reading.read_onto(&mut seen, BLOCK) {
                Ok(false) => {}
                outcome => return (seen, outcome.err().as_ref().map(Reason::of)),
            }
        }
    }

    /// Reads a file of `before`, rewrites it in place as `after`, and reads it again.
    fn reread(before: &[u8], after: &[u8]) -> (Vec<u8>, Option<Reason>) {
        let log = tempfile::NamedTempFile::new().unwrap();
        fs::write(&log, before).unwrap();
        let file = SteadyFile::new(Extent::of_file(File::open(&log).unwrap(), before.len() as u64));
        assert_eq!(read_all(file.reading(Turn::First)).1, None);
        fs::write(&log, after).unwrap();
        read_all(file.reading(Turn::Again))
    }

    #[test]
    fn a_last_reading_frees_the_spool_and_spares_an_input() {
        let text = vec![b'a'; RELEASED_AT_ONCE as usize + BLOCK];
        let (mut spool, mut input) = (Spool::default(), tempfile::tempfile().unwrap());
        spool.write_all(&text).unwrap();
        input.write_all(&text).unwrap();
        let extents = [spool.take().unwrap(), Extent::of_file(input, text.len() as u64)];
        for (extent, is_freed) in extents.into_iter().zip([cfg!(target_os = "linux"), false]) {
            let file = SteadyFile::new(extent);
            assert_eq!(read_all(file.reading(Turn::First)).1, None);
            assert!(read_all(file.reading(Turn::Last)) == (text.clone(), None));
            assert_eq!(read_all(file.reading(Turn::Again)).1.is_some(), is_freed);
        }
    }

    #[test]
    fn growth_is_not_read() {
        assert_eq!(reread(b"one\n", b"one\ntwo\n"), (b"one\n".to_vec(), None));
    }

    #[test]
    fn truncated_or_refilled_blocks_are_withheld() {
        let before = vec![b'a'; 3 * BLOCK];
        let first_block = before[..BLOCK].to_vec();
        let shortened = &before[..BLOCK + 9];
        assert_eq!(reread(&before, shortened), (first_block.clone(), Some(Reason::Changed)));
        assert_eq!(
            reread(&before, &[shortened, b"b", &before].concat()),
            (first_block, Some(Reason::Changed))
        );
    }
}
