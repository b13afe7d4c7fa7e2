//! The last step of an output: its bytes go to a file, device or pipe in the way that costs the system least.

use std::fs::File;
use std::io::{self, IoSlice, Write};
use std::time::{Duration, Instant};

use crate::bundle::hints;

/// Writes end at multiples of this, so that the system fills whole large pages.
const BLOCK: usize = 64 << 10;
/// An output of up to this size stays in the page cache.
const MOST_CACHED: u64 = 256 << 20;
/// A larger one is sent on to the disk in steps of this size, and its pages are used again.
const SENT_AT_ONCE: u64 = 16 << 20;

pub(super) struct FileWriter {
    file: File,
    /// Less than a block.
    held: Vec<u8>,
    written: u64,
    next_sending: u64,
    begun: Instant,
    spent_sending: Duration,
}

impl FileWriter {
    pub fn new(file: File) -> Self {
        Self {
            file,
            held: Vec::new(),
            written: 0,
            next_sending: MOST_CACHED,
            begun: Instant::now(),
            spent_sending: Duration::ZERO,
        }
    }

    fn write_after_held(&mut self, bytes: &[u8]) -> io::Result<()> {
        // After a failure, nothing is written a second time.
        let mut held = std::mem::take(&mut self.held);
        let mut parts = &mut [IoSlice::new(&held), IoSlice::new(bytes)][..];
        IoSlice::advance_slices(&mut parts, 0);
        while !parts.is_empty() {
            match self.file.write_vectored(parts) {
                Ok(0) => return Err(io::ErrorKind::WriteZero.into()),
                Ok(count) => IoSlice::advance_slices(&mut parts, count),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        self.written += (held.len() + bytes.len()) as u64;
        held.clear();
        self.held = held;
        if self.written >= self.next_sending {
            self.send_to_disk();
        }
        Ok(())
    }

    /// A disk that holds the run up is left to catch up later, as the system sees fit.
    fn send_to_disk(&mut self) {
        let started = Instant::now();
        hints::uncache(&self.file, MOST_CACHED);
        self.spent_sending += started.elapsed();
        let is_slow = self.spent_sending * 4 > self.begun.elapsed();
        self.next_sending = if is_slow { u64::MAX } else { self.written + SENT_AT_ONCE };
    }
}

impl Write for FileWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let whole_blocks = (self.held.len() + bytes.len()) / BLOCK * BLOCK;
        let (now, later) = bytes.split_at(whole_blocks.saturating_sub(self.held.len()));
        if !now.is_empty() {
            self.write_after_held(now)?;
        }
        self.held.extend_from_slice(later);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.write_after_held(&[])
    }
}

/// A run that is given up still leaves whole records on stdout.
impl Drop for FileWriter {
    fn drop(&mut self) {
        let _ = self.flush();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pieces_of_any_size_arrive_in_order_and_only_whole_blocks_before_the_flush() {
        let output = tempfile::NamedTempFile::new().unwrap();
        let mut writer = FileWriter::new(output.reopen().unwrap());
        writer.next_sending = BLOCK as u64;
        let mut expected = Vec::new();
        for (byte, len) in (0..).zip([0, 1, BLOCK - 1, BLOCK, 7, 3 * BLOCK, BLOCK - 8, 2, 0, 5]) {
            writer.write_all(&vec![byte; len]).unwrap();
            expected.resize(expected.len() + len, byte);
            assert!(std::fs::read(&output).unwrap() == expected[..expected.len() / BLOCK * BLOCK]);
        }
        writer.flush().unwrap();
        assert!(std::fs::read(&output).unwrap() == expected);
    }
}
