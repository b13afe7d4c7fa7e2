//! Lists a tar archive. Its members are ranges of it, so nothing is copied.

use std::cell::Cell;
use std::io::{self, Read, Seek, SeekFrom};

use tar::{Archive, Entry, EntryType};

use super::{Failure, Listed, Listing, Stored};
use crate::bundle::extent::{Extent, ExtentReader};
use crate::bundle::limits::Budget;
use crate::bundle::tree::{Content, Reason, Stamp};

/// The tar crate holds long names and PAX records in memory, whatever their size.
const MOST_HEADER_BYTES: u64 = 16 << 20;
const BLOCK_LEN: u64 = 512;

pub(in crate::bundle) fn list(archive: &Extent, budget: &Budget) -> Result<Listing, Failure> {
    let (allowance, at_end) = (Cell::new(MOST_HEADER_BYTES), Cell::new(false));
    let mut reader =
        Archive::new(Headers { reader: archive.reader()?, allowance: &allowance, at_end: &at_end });
    // Archives that were joined with `cat` would otherwise lose all but the first.
    reader.set_ignore_zeros(true);
    let mut listing = Listing::default();
    for entry in reader.entries_with_seek()? {
        let mut entry = match entry {
            Ok(entry) => entry,
            Err(_) if at_end.get() => return Ok(Listing { truncated: true, ..listing }),
            Err(error) => return Err(error.into()),
        };
        budget.add_members(1)?;
        // Names count as expansion, because they are all kept in memory.
        budget.expand(MOST_HEADER_BYTES - allowance.replace(MOST_HEADER_BYTES))?;
        let Some(stored) = stored(&mut entry, archive)? else { continue };
        // Data is padded to whole blocks. The tar crate takes an end inside the padding for a clean one.
        let lacks_padding = |data: &Extent| {
            (entry.raw_file_position() + data.len()).next_multiple_of(BLOCK_LEN) > archive.len()
        };
        listing.truncated |= match &stored {
            Stored::Cut(_) => true,
            Stored::Plain(data) => lacks_padding(data),
            _ => false,
        };
        let header = entry.header();
        let stamp = Stamp {
            mode: header.mode().unwrap_or(0o644) & 0o7777,
            modified: header.mtime().unwrap_or(0),
            zone_known: true,
        };
        listing.members.push(Listed { path: entry.path_bytes().into_owned(), stamp, stored });
    }
    Ok(listing)
}

/// `None` for records that describe the archive, and not a member.
fn stored(entry: &mut Entry<'_, impl Read>, archive: &Extent) -> io::Result<Option<Stored>> {
    let target = entry.link_name_bytes().unwrap_or_default().into_owned();
    Ok(Some(match entry.header().entry_type() {
        EntryType::XGlobalHeader => return Ok(None),
        EntryType::Directory => Stored::Settled(Content::Directory),
        EntryType::Symlink => Stored::Settled(Content::Symlink(target)),
        EntryType::Link => Stored::Settled(Content::HardLink(target)),
        EntryType::Char | EntryType::Block | EntryType::Fifo => Stored::left_out(Reason::Special),
        EntryType::GNUSparse => Stored::Sparse(Sparse(archive.slice(entry.raw_header_position(), u64::MAX))),
        EntryType::Regular | EntryType::Continuous => {
            let data = archive.slice(entry.raw_file_position(), entry.size());
            if data.len() < entry.size() {
                Stored::Cut(data)
            } else if entry.size() == 0 && entry.path_bytes().ends_with(b"/") {
                Stored::Settled(Content::Directory)
            } else if is_pax_sparse(entry)? {
                Stored::left_out(Reason::Unsupported)
            } else {
                Stored::Plain(data)
            }
        }
        other => match other.as_byte() {
            b'V' => return Ok(None),                     // GNU volume label
            b'D' => Stored::Settled(Content::Directory), // GNU incremental directory
            _ => Stored::left_out(Reason::Unsupported),
        },
    }))
}

fn is_pax_sparse(entry: &mut Entry<'_, impl Read>) -> io::Result<bool> {
    let mut fields = entry.pax_extensions()?.into_iter().flatten().flatten();
    Ok(fields.any(|field| field.key_bytes().starts_with(b"GNU.sparse.")))
}

/// A member stored without its holes: the archive from that member's header on.
pub(in crate::bundle) struct Sparse(Extent);

impl Sparse {
    pub fn read<T>(&self, consume: impl FnOnce(&mut dyn Read) -> Result<T, Failure>) -> Result<T, Failure> {
        let mut archive = Archive::new(self.0.reader()?);
        let mut entry = archive.entries()?.next().ok_or(Reason::Truncated)??;
        consume(&mut entry)
    }
}

/// The archive as the tar crate sees it: it seeks past data, so all that it reads is headers.
struct Headers<'a> {
    reader: ExtentReader,
    allowance: &'a Cell<u64>,
    /// The tar crate's errors do not tell an early end from a bad header.
    at_end: &'a Cell<bool>,
}

impl Read for Headers<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.reader.read(buffer)?;
        self.at_end.set(count == 0 && !buffer.is_empty());
        self.allowance.set(self.allowance.get().checked_sub(count as u64).ok_or(Reason::Corrupt)?);
        Ok(count)
    }
}

impl Seek for Headers<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.reader.seek(to)
    }
}
