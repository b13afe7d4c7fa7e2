//! Byte ranges of files, which many threads can read at once.

use std::fs::{File, Metadata};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::PathBuf;
use std::sync::Arc;

use super::hints;
use super::platform::{self, Identity};
use super::squeezed::Squeezed;
use super::tree::Reason;

/// A range of bytes in a file.
#[derive(Clone)]
pub(crate) struct Extent {
    source: Source,
    start: u64,
    len: u64,
}

#[derive(Clone)]
enum Source {
    Open(Arc<File>),
    Spooled(Arc<File>),
    Squeezed(Arc<Squeezed>),
    /// Opened for each reading, as a bundle has more files than a process has descriptors.
    Closed(Arc<(PathBuf, Identity)>),
}

impl Extent {
    /// The first `len` bytes of a file, wherever it is moved to.
    pub fn of_file(file: File, len: u64) -> Self {
        Self { source: Source::Open(Arc::new(file)), start: 0, len }
    }

    /// The file that `metadata` describes, as long as it was then.
    pub fn of_path(path: PathBuf, metadata: &Metadata) -> Self {
        let source = Source::Closed(Arc::new((path, platform::identity(metadata))));
        Self { source, start: 0, len: metadata.len() }
    }

    /// A range of a temporary file, which [`Self::release`] may free.
    pub(super) fn of_spool(file: Arc<File>, start: u64, len: u64) -> Self {
        Self { source: Source::Spooled(file), start, len }
    }

    pub(super) fn of_stream(stream: Squeezed) -> Self {
        Self { start: 0, len: stream.len(), source: Source::Squeezed(Arc::new(stream)) }
    }

    pub fn len(&self) -> u64 {
        self.len
    }

    /// As much of the given range as lies inside this one.
    pub fn slice(&self, start: u64, len: u64) -> Self {
        let start = start.min(self.len);
        Self { source: self.source.clone(), start: self.start + start, len: len.min(self.len - start) }
    }

    pub fn reader(&self) -> io::Result<ExtentReader> {
        let store = match &self.source {
            Source::Open(file) | Source::Spooled(file) => Store::File(Arc::clone(file)),
            Source::Squeezed(stream) => Store::Squeezed(Arc::clone(stream)),
            Source::Closed(known) => {
                let (path, identity) = &**known;
                let file = File::open(path)?;
                // Another file, or a link to one, may have taken the name since it was listed.
                if platform::identity(&file.metadata()?) != *identity {
                    return Err(Reason::Changed.into());
                }
                Store::File(Arc::new(file))
            }
        };
        Ok(ExtentReader { store, start: self.start, len: self.len, position: 0 })
    }

    /// Frees the room of spooled bytes that will not be read again. An input is never touched.
    pub fn release(&self) {
        if let Source::Spooled(file) = &self.source {
            hints::release(file, self.start, self.len);
        }
    }

    /// Drops an unfinished last line: half a name would not be recognised, and so would leak.
    pub fn whole_lines(&self) -> io::Result<Self> {
        const STEP: u64 = 64 << 10;
        let mut block = Vec::new();
        for start in (0..self.len.div_ceil(STEP)).rev().map(|index| index * STEP) {
            block.clear();
            self.slice(start, STEP).reader()?.read_to_end(&mut block)?;
            if let Some(at) = memchr::memrchr(b'\n', &block) {
                let is_utf16_le = at % 2 == 0 && block.get(at + 1) == Some(&0);
                return Ok(self.slice(0, start + at as u64 + 1 + u64::from(is_utf16_le)));
            }
        }
        Ok(self.slice(0, 0))
    }
}

/// A [`Source`] that is ready to be read.
enum Store {
    File(Arc<File>),
    Squeezed(Arc<Squeezed>),
}

pub(crate) struct ExtentReader {
    store: Store,
    start: u64,
    len: u64,
    position: u64,
}

impl ExtentReader {
    /// Adds the next `len` bytes, which must lie in the extent, to `bytes`.
    pub fn append_exactly(&mut self, bytes: &mut Vec<u8>, len: usize) -> io::Result<()> {
        let end = bytes.len() + len;
        bytes.reserve_exact(len);
        while bytes.len() < end {
            let (had, at) = (bytes.len(), self.start + self.position);
            let outcome = match &self.store {
                Store::File(file) => platform::append_at(file, bytes, at),
                Store::Squeezed(stream) => {
                    stream.read_at(at, end - had, |part| bytes.extend_from_slice(part))
                }
            };
            match outcome {
                Ok(0) => return Err(io::ErrorKind::UnexpectedEof.into()),
                Err(error) if error.kind() != io::ErrorKind::Interrupted => return Err(error),
                _ => bytes.truncate(end),
            }
            self.position += (bytes.len() - had) as u64;
        }
        Ok(())
    }
}

impl Read for ExtentReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let wanted = self.len.saturating_sub(self.position).min(buffer.len() as u64) as usize;
        if wanted == 0 {
            return Ok(0);
        }
        let at = self.start + self.position;
        let count = match &self.store {
            Store::File(file) => platform::read_at(file, &mut buffer[..wanted], at)?,
            Store::Squeezed(stream) => {
                stream.read_at(at, wanted, |part| buffer[..part.len()].copy_from_slice(part))?
            }
        };
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for ExtentReader {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::Current(step) => self.position.checked_add_signed(step),
            SeekFrom::End(step) => self.len.checked_add_signed(step),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
