//! Holds a long text that can be read only once, so that it can be read anywhere and often.
//!
//! It waits compressed in a temporary file with no name. For a log that takes a tenth of the room,
//! and less time than the system needs to find pages for all of it.

use std::fs::File;
use std::io::{self, Write};
use std::sync::Mutex;

use zstd::bulk::{Compressor, Decompressor};

use super::platform;
use crate::lock::lock;

/// So many bytes are compressed by themselves.
const BLOCK: usize = 128 << 10;
const ZSTD_LEVEL: i32 = -7;

pub(super) struct Squeezer {
    file: File,
    borders: Vec<u64>,
    len: u64,
    compressor: Compressor<'static>,
    block: Vec<u8>,
    packed: Vec<u8>,
}

impl Squeezer {
    pub fn new() -> io::Result<Self> {
        Ok(Self {
            file: tempfile::tempfile()?,
            borders: vec![0],
            len: 0,
            compressor: Compressor::new(ZSTD_LEVEL)?,
            block: Vec::with_capacity(BLOCK),
            packed: Vec::with_capacity(zstd::compress_bound(BLOCK)),
        })
    }

    pub fn finish(mut self) -> io::Result<Squeezed> {
        self.store_block()?;
        let Self { file, borders, len, block, packed, .. } = self;
        let latest = Latest { decompressor: Decompressor::new()?, number: None, block, packed };
        Ok(Squeezed { file, borders, len, latest: Mutex::new(latest) })
    }

    fn store_block(&mut self) -> io::Result<()> {
        let packed_len = self.compressor.compress_to_buffer(&self.block, &mut self.packed)?;
        self.file.write_all(&self.packed)?;
        self.borders.push(self.borders[self.borders.len() - 1] + packed_len as u64);
        self.len += self.block.len() as u64;
        self.block.clear();
        Ok(())
    }
}

impl Write for Squeezer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.block.len() == BLOCK {
            self.store_block()?;
        }
        let count = bytes.len().min(BLOCK - self.block.len());
        self.block.extend_from_slice(&bytes[..count]);
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(super) struct Squeezed {
    file: File,
    /// Where each block starts in the file, and then where the last one ends.
    borders: Vec<u64>,
    len: u64,
    latest: Mutex<Latest>,
}

/// The block that was read last. The next read goes on in it.
struct Latest {
    decompressor: Decompressor<'static>,
    number: Option<usize>,
    block: Vec<u8>,
    packed: Vec<u8>,
}

impl Squeezed {
    pub fn len(&self) -> u64 {
        self.len
    }

    /// Gives `take` up to `most` bytes from `at` on, and returns how many. They are none only at the end.
    pub fn read_at(&self, at: u64, most: usize, take: impl FnOnce(&[u8])) -> io::Result<usize> {
        if at >= self.len {
            return Ok(0);
        }
        let (number, offset) = ((at / BLOCK as u64) as usize, (at % BLOCK as u64) as usize);
        let latest = &mut *lock(&self.latest);
        if latest.number != Some(number) {
            latest.number = None;
            let (start, end) = (self.borders[number], self.borders[number + 1]);
            latest.packed.resize((end - start) as usize, 0);
            platform::read_exactly_at(&self.file, &mut latest.packed, start)?;
            latest.decompressor.decompress_to_buffer(&latest.packed, &mut latest.block)?;
            latest.number = Some(number);
        }
        let count = most.min(latest.block.len() - offset);
        take(&latest.block[offset..][..count]);
        Ok(count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn squeezed(bytes: &[u8]) -> Squeezed {
        let mut squeezer = Squeezer::new().unwrap();
        bytes.chunks(50_001).for_each(|piece| squeezer.write_all(piece).unwrap());
        squeezer.finish().unwrap()
    }

    #[test]
    fn a_stream_of_any_length_is_read_back_from_any_place() {
        let noise = (0..3 * BLOCK as u32).map(|index| crc32fast::hash(&index.to_le_bytes()) as u8);
        let bytes: Vec<u8> = noise.collect();
        for len in [0, 1, BLOCK - 1, BLOCK, BLOCK + 1, 3 * BLOCK] {
            let stream = squeezed(&bytes[..len]);
            assert_eq!(stream.len(), len as u64);
            for start in [len, len / 2, 0] {
                let mut seen: Vec<u8> = Vec::new();
                while stream.read_at((start + seen.len()) as u64, 70_000, |part| seen.extend(part)).unwrap()
                    > 0
                {}
                assert!(seen == bytes[start..len], "{len} {start}");
            }
        }
    }

    #[test]
    fn a_log_takes_a_fraction_of_its_size() {
        let log: String =
            (0..20_000).map(|line| format!("request {line} was answered in good time\n")).collect();
        assert!(squeezed(log.as_bytes()).file.metadata().unwrap().len() < log.len() as u64 / 4);
    }
}
