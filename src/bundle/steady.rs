//! Makes sure that the second pass reads what the first one read.
//!
//! A live log grows, and rotation truncates and refills it. Text that the first pass has not seen
//! may hold names that were never learned, so it must not reach the output.

use std::io;
use std::sync::Mutex;

use super::extent::{Extent, ExtentReader};
use super::tree::Reason;
use crate::format::{ChunkOptions, Chunker, Shelf, Source};
use crate::lock::lock;

const BLOCK: usize = 32 << 10;
const BLOCKS_PER_RELEASE: usize = 256;

/// Text of a fixed length, whose every reading gives the same bytes or fails.
pub(crate) struct SteadyFile {
    extent: Extent,
    /// Of each block that has been read so far.
    checksums: Mutex<Vec<u32>>,
    shelf: Shelf,
}

impl SteadyFile {
    pub fn new(extent: Extent) -> Self {
        Self { extent, checksums: Mutex::default(), shelf: Shelf::default() }
    }

    pub fn len(&self) -> u64 {
        self.extent.len()
    }

    /// The reading that later ones are held to.
    pub fn first_reading(&self, options: ChunkOptions) -> io::Result<Chunker<impl Source + Send>> {
        Ok(Chunker::for_learning(self.reading(Turn::First)?, options).with_shelf(&self.shelf))
    }

    /// Fails with [`Reason::Changed`] before any byte that the first reading did not give. It must have
    /// the same `options`.
    pub fn second_reading(&self, options: ChunkOptions) -> io::Result<Chunker<impl Source + Send>> {
        Ok(Chunker::new(self.reading(Turn::Again)?, options).with_shelf(&self.shelf))
    }

    /// A second reading that frees the spool as it goes, so that the output can take its room.
    pub(super) fn last_reading(&self, options: ChunkOptions) -> io::Result<Chunker<impl Source + Send>> {
        Ok(Chunker::new(self.reading(Turn::Last)?, options).with_shelf(&self.shelf))
    }

    fn reading(&self, turn: Turn) -> io::Result<Reading<'_>> {
        Ok(Reading { file: self, reader: self.extent.reader()?, next: 0, turn })
    }
}

#[derive(PartialEq)]
enum Turn {
    First,
    Again,
    Last,
}

struct Reading<'a> {
    file: &'a SteadyFile,
    reader: ExtentReader,
    next: usize,
    turn: Turn,
}

impl Source for Reading<'_> {
    fn read_onto(&mut self, bytes: &mut Vec<u8>, wanted: usize) -> io::Result<bool> {
        let left = self.file.len().saturating_sub(self.next as u64 * BLOCK as u64);
        let (start, len) = (bytes.len(), left.min(wanted.next_multiple_of(BLOCK) as u64) as usize);
        let outcome = match self.reader.append_exactly(bytes, len) {
            Ok(()) => bytes[start..].chunks(BLOCK).try_for_each(|block| self.admit(block)),
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Err(Reason::Changed.into()),
            error => error,
        };
        outcome.map(|()| len < wanted).inspect_err(|_| bytes.truncate(start))
    }
}

impl Reading<'_> {
    fn admit(&mut self, block: &[u8]) -> io::Result<()> {
        let checksum = crc32fast::hash(block);
        let mut checksums = lock(&self.file.checksums);
        if self.turn == Turn::First {
            checksums.push(checksum);
        } else if checksums.get(self.next) != Some(&checksum) {
            return Err(Reason::Changed.into());
        }
        self.next += 1;
        if self.turn == Turn::Last && self.next.is_multiple_of(BLOCKS_PER_RELEASE) {
            let len = (BLOCKS_PER_RELEASE * BLOCK) as u64;
            self.file.extent.slice(self.next as u64 * BLOCK as u64 - len, len).release();
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::fs::{self, File};
    use std::io::Write;

    use super::*;
    use crate::bundle::spool::Spool;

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
        let text = vec![b'a'; (BLOCKS_PER_RELEASE + 1) * BLOCK];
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
