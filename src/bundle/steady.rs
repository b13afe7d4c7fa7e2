//! Makes sure that the second pass reads what the first one read.
//!
//! A live log grows, and rotation truncates and refills it. Text that the first pass has not seen
//! may hold names that were never learned, so it must not reach the output.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::sync::Mutex;

use super::extent::{Extent, ExtentReader};
use super::tree::Reason;
use crate::lock::lock;

const BLOCK: u64 = 32 << 10;
const BLOCKS_PER_RELEASE: usize = 256;

/// Text of a fixed length, whose every reading gives the same bytes or fails.
pub(crate) struct SteadyFile {
    extent: Extent,
    /// Of each block that has been read so far.
    checksums: Mutex<Vec<u32>>,
}

impl SteadyFile {
    pub fn new(extent: Extent) -> Self {
        Self { extent, checksums: Mutex::default() }
    }

    pub fn len(&self) -> u64 {
        self.extent.len()
    }

    /// The reading that later ones are held to.
    pub fn first_reading(&self) -> io::Result<impl Read + Send> {
        self.reading(Turn::First)
    }

    /// Fails with [`Reason::Changed`] before any byte that the first reading did not give.
    pub fn second_reading(&self) -> io::Result<impl Read + Send> {
        self.reading(Turn::Again)
    }

    /// A second reading that frees the spool as it goes, so that the output can take its room.
    pub(super) fn last_reading(&self) -> io::Result<impl Read + Send> {
        self.reading(Turn::Last)
    }

    fn reading(&self, turn: Turn) -> io::Result<Reading<'_>> {
        Ok(Reading { file: self, reader: self.extent.reader()?, next: 0, turn, ahead: VecDeque::new() })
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
    /// The rest of a block for which the caller had no room.
    ahead: VecDeque<u8>,
}

impl Read for Reading<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.file.len().saturating_sub(self.next as u64 * BLOCK).min(BLOCK) as usize;
        if self.ahead.is_empty() && len > 0 {
            if let Some(room) = buffer.get_mut(..len) {
                return self.read_block(room).map(|()| len);
            }
            let mut block = vec![0; len];
            self.read_block(&mut block)?;
            self.ahead = block.into();
        }
        self.ahead.read(buffer)
    }
}

impl Reading<'_> {
    fn read_block(&mut self, block: &mut [u8]) -> io::Result<()> {
        self.reader.read_exact(block).map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof => Reason::Changed.into(),
            _ => error,
        })?;
        let checksum = crc32fast::hash(block);
        let mut checksums = lock(&self.file.checksums);
        if self.turn == Turn::First {
            checksums.push(checksum);
        } else if checksums.get(self.next) != Some(&checksum) {
            return Err(Reason::Changed.into());
        }
        self.next += 1;
        if self.turn == Turn::Last && self.next.is_multiple_of(BLOCKS_PER_RELEASE) {
            let len = BLOCKS_PER_RELEASE as u64 * BLOCK;
            self.file.extent.slice(self.next as u64 * BLOCK - len, len).release();
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::fs::{self, File};
    use std::io::Write;

    use super::*;
    use crate::bundle::extent::Spool;

    /// Reads a file of `before`, rewrites it in place as `after`, and reads it again.
    fn reread(before: &[u8], after: &[u8]) -> (Vec<u8>, Option<Reason>) {
        let log = tempfile::NamedTempFile::new().unwrap();
        fs::write(&log, before).unwrap();
        let file = SteadyFile::new(Extent::of_file(File::open(&log).unwrap(), before.len() as u64));
        io::copy(&mut file.first_reading().unwrap(), &mut io::sink()).unwrap();
        fs::write(&log, after).unwrap();
        let mut seen = Vec::new();
        let error = file.second_reading().unwrap().read_to_end(&mut seen).err();
        (seen, error.as_ref().map(Reason::of))
    }

    #[test]
    fn a_last_reading_frees_the_spool_and_spares_an_input() {
        let text = vec![b'a'; (BLOCKS_PER_RELEASE + 1) * BLOCK as usize];
        let (mut spool, mut input) = (Spool::default(), tempfile::tempfile().unwrap());
        spool.write_all(&text).unwrap();
        input.write_all(&text).unwrap();
        let extents = [spool.take().unwrap(), Extent::of_file(input, text.len() as u64)];
        for (extent, is_freed) in extents.into_iter().zip([cfg!(target_os = "linux"), false]) {
            let (file, mut seen) = (SteadyFile::new(extent), Vec::new());
            io::copy(&mut file.first_reading().unwrap(), &mut io::sink()).unwrap();
            file.last_reading().unwrap().read_to_end(&mut seen).unwrap();
            assert!(seen == text);
            assert_eq!(file.second_reading().unwrap().read_to_end(&mut seen).is_err(), is_freed);
        }
    }

    #[test]
    fn growth_is_not_read() {
        assert_eq!(reread(b"one\n", b"one\ntwo\n"), (b"one\n".to_vec(), None));
    }

    #[test]
    fn truncated_or_refilled_blocks_are_withheld() {
        let before = vec![b'a'; 3 * BLOCK as usize];
        let first_block = before[..BLOCK as usize].to_vec();
        let shortened = &before[..BLOCK as usize + 9];
        assert_eq!(reread(&before, shortened), (first_block.clone(), Some(Reason::Changed)));
        assert_eq!(
            reread(&before, &[shortened, b"b", &before].concat()),
            (first_block, Some(Reason::Changed))
        );
    }
}
