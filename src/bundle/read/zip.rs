//! Lists a zip archive, and reads its members independently so that they can expand in parallel.

use std::io::{self, BufReader, Read};

use flate2::bufread::DeflateDecoder;
use zip::read::{Config, ZipFileEntry};
use zip::result::ZipError;
use zip::unstable::read::ZipIterable;

use super::{Failure, Listed, Listing, Stored};
use crate::bundle::codec::Codec;
use crate::bundle::extent::Extent;
use crate::bundle::limits::{Budget, Meter};
use crate::bundle::tree::{Content, Reason, Stamp};

const LOCAL_HEADER_LEN: usize = 30;
const LONGEST_LINK: u64 = 4096;

pub(in crate::bundle) fn list(archive: &Extent, budget: &Budget) -> Result<Listing, Failure> {
    // Unlike `ZipArchive`, this gives both of two members with one name.
    let mut index = ZipIterable::try_new(BufReader::new(archive.reader()?), Config::default())?;
    let mut members = Vec::new();
    for entry in index.files()? {
        let entry = entry?;
        budget.add_members(1)?;
        if entry.encrypted() {
            return Err(Reason::Encrypted.into());
        }
        let header = LocalHeader::read(&archive.slice(entry.header_start(), u64::MAX));
        let stamp = stamp(&entry, header.as_ref().ok().and_then(|header| header.modified));
        let stored = header.and_then(|header| stored(&entry, &header));
        let stored = stored.unwrap_or_else(|error| Stored::left_out(Reason::of(&error)));
        members.push(Listed { path: path(&entry), stamp, stored });
    }
    Ok(Listing { members, truncated: false })
}

fn stored(entry: &ZipFileEntry<'_>, header: &LocalHeader) -> io::Result<Stored> {
    let packed = header.after.slice(0, entry.compressed_size());
    let data = Zipped { packed, method: header.method, checksum: entry.crc32() };
    Ok(if entry.is_dir() {
        Stored::Settled(Content::Directory)
    } else if entry.is_symlink() {
        Stored::Settled(data.link()?)
    } else {
        Stored::Zipped(data)
    })
}

fn path(entry: &ZipFileEntry<'_>) -> Vec<u8> {
    let name = entry.name_raw();
    // PowerShell's Compress-Archive separates directories with backslashes.
    let separator = if entry.system() == zip::System::Unix { b'/' } else { b'\\' };
    name.iter().map(|&byte| if byte == separator { b'/' } else { byte }).collect()
}

fn stamp(entry: &ZipFileEntry<'_>, exact: Option<u64>) -> Stamp {
    let wall_clock = || {
        let time = time::PrimitiveDateTime::try_from(entry.last_modified()?).ok()?;
        u64::try_from(time.assume_utc().unix_timestamp()).ok()
    };
    let usual_mode = if entry.is_dir() { 0o755 } else { 0o644 };
    Stamp {
        mode: entry.unix_mode().map(|mode| mode & 0o7777).filter(|&mode| mode != 0).unwrap_or(usual_mode),
        modified: exact.or_else(wall_clock).unwrap_or(0),
        zone_known: exact.is_some(),
    }
}

impl From<ZipError> for Failure {
    fn from(error: ZipError) -> Self {
        match error {
            ZipError::Io(error) => error.into(),
            ZipError::UnsupportedArchive(_) => Reason::Unsupported.into(),
            _ => Reason::Corrupt.into(),
        }
    }
}

/// What stands before a member's bytes.
struct LocalHeader {
    method: u16,
    /// From the extended timestamp, which unlike the plain one has a zone.
    modified: Option<u64>,
    after: Extent,
}

impl LocalHeader {
    fn read(from_header: &Extent) -> io::Result<Self> {
        let mut fixed = [0; LOCAL_HEADER_LEN];
        from_header.reader()?.read_exact(&mut fixed)?;
        if !fixed.starts_with(b"PK\x03\x04") {
            return Err(Reason::Corrupt.into());
        }
        let field = |at: usize| u16::from_le_bytes([fixed[at], fixed[at + 1]]);
        let after_name = from_header.slice(LOCAL_HEADER_LEN as u64 + u64::from(field(26)), u64::MAX);
        let mut extra = vec![0; field(28).into()];
        after_name.reader()?.read_exact(&mut extra)?;
        let after = after_name.slice(extra.len() as u64, u64::MAX);
        Ok(Self { method: field(8), modified: extended_timestamp(&extra), after })
    }
}

fn extended_timestamp(mut fields: &[u8]) -> Option<u64> {
    loop {
        let (&[id @ .., low, high], rest) = fields.split_first_chunk::<4>()?;
        let (field, rest) = rest.split_at_checked(u16::from_le_bytes([low, high]).into())?;
        match (&id, field) {
            (b"UT", [present, time @ ..]) if present & 1 != 0 => {
                return Some(u32::from_le_bytes(*time.first_chunk()?).into());
            }
            _ => fields = rest,
        }
    }
}

/// A member's bytes, as they are stored.
pub(in crate::bundle) struct Zipped {
    packed: Extent,
    method: u16,
    checksum: u32,
}

impl Zipped {
    pub fn reader(&self, meter: &Meter) -> io::Result<impl Read> {
        let packed = BufReader::new(meter.around(self.packed.reader()?));
        let reader: Box<dyn Read> = match self.method {
            0 => Box::new(packed),
            8 => Box::new(DeflateDecoder::new(packed)),
            12 => Codec::Bzip2.decoder(packed)?,
            93 => Codec::Zstd.decoder(packed)?,
            95 => Codec::Xz.decoder(packed)?,
            _ => return Err(Reason::Unsupported.into()),
        };
        Ok(Checked { reader, seen: crc32fast::Hasher::new(), expected: self.checksum })
    }

    fn link(&self) -> io::Result<Content> {
        let mut target = Vec::new();
        self.reader(&Meter::default())?.take(LONGEST_LINK + 1).read_to_end(&mut target)?;
        Ok(Content::Symlink(target))
    }
}

struct Checked<R> {
    reader: R,
    seen: crc32fast::Hasher,
    expected: u32,
}

impl<R: Read> Read for Checked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // The index is at the end and was read, so a member that ends early is not merely cut off.
        let count = self.reader.read(buffer).map_err(|error| match Reason::of(&error) {
            Reason::Truncated => Reason::Corrupt,
            reason => reason,
        })?;
        self.seen.update(&buffer[..count]);
        if count == 0 && !buffer.is_empty() && self.seen.clone().finalize() != self.expected {
            return Err(Reason::Corrupt.into());
        }
        Ok(count)
    }
}
