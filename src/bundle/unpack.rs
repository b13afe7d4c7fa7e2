//! Opens an input layer by layer, down to its text files.
//!
//! Whatever has to be decoded goes to a spool once, so both passes read plain bytes, and a member's
//! name never reaches the file system.

use std::fs::{self, File};
use std::io::{self, BufReader, Read, Write};
use std::path::Path;
use std::slice;
use std::time::{SystemTime, UNIX_EPOCH};

use super::extent::Extent;
use super::input::Input;
use super::limits::{Budget, Meter};
use super::packing::Container;
use super::policy::Policy;
use super::progress::{Progress, Stage};
use super::read::{self, Failure, Listed, Listing, Stored};
use super::sniff::{Head, Kind};
use super::spool::{Spool, spool_error};
use super::squeezed::Squeezer;
use super::steady::SteadyFile;
use super::tree::{Body, Content, Member, Payload, Reason, Stamp};
use super::{paths, platform};
use crate::error::{Error, Result};
use crate::pipeline::ordered::map_ordered;

/// This many inputs stay open, so that rotating them away does no harm. More could use up the
/// descriptors.
const MOST_OPEN_INPUTS: usize = 128;
/// Shorter streams share a spool, since there may be thousands of them.
const SHORTEST_SQUEEZED: u64 = 1 << 20;
const COPY_BUFFER_LEN: usize = 128 << 10;

pub(crate) struct Unpacker<'a> {
    policy: &'a Policy,
    progress: &'a dyn Progress,
    /// One a worker.
    spools: Vec<Spool>,
    open_inputs: usize,
}

impl<'a> Unpacker<'a> {
    pub fn new(policy: &'a Policy, jobs: usize, progress: &'a dyn Progress) -> Self {
        progress.begin(Stage::Unpacking, None);
        Self { policy, progress, spools: (0..jobs).map(|_| Spool::default()).collect(), open_inputs: 0 }
    }

    pub fn open_path(&mut self, path: &Path) -> Result<Input> {
        let place = path.display().to_string();
        let failed = |cause| Error::io(&place, cause);
        let metadata = fs::metadata(path).map_err(failed)?;
        let name = input_name(path).map_err(failed)?;
        let stamp = platform::stamp(&metadata);
        if metadata.is_dir() {
            return self.open(&place, name, stamp, |opener, top, spools| {
                let listing = read::directory::list(path, &opener.budget)?;
                opener.open_members(Container::Directory, listing, Position { path: b"", ..top }, spools)
            });
        }
        let file = File::open(path).map_err(failed)?;
        // Pipes can be read only once, and files under /proc claim to be empty.
        if !metadata.is_file() || metadata.len() == 0 {
            return Ok(Input { stamp, ..self.open_stream(&place, name, file)? });
        }
        self.open_inputs += 1;
        let extent = if self.open_inputs <= MOST_OPEN_INPUTS {
            Extent::of_file(file, metadata.len())
        } else {
            Extent::of_path(path.to_owned(), &metadata)
        };
        self.open_extent(&place, name, stamp, extent)
    }

    /// Reads `stream` to its end. Errors call it `place`.
    pub fn open_stream(&mut self, place: &str, name: Vec<u8>, mut stream: impl Read) -> Result<Input> {
        let mut start = Vec::new();
        stream
            .by_ref()
            .take(SHORTEST_SQUEEZED)
            .read_to_end(&mut start)
            .map_err(|cause| Error::io(place, cause))?;
        let is_long = start.len() as u64 == SHORTEST_SQUEEZED;
        // A terminal would wait for a second end.
        let stream = start.as_slice().chain(stream.take(if is_long { u64::MAX } else { 0 }));
        let count = |bytes| {
            self.progress.advance(bytes);
            Ok(())
        };
        let (read_error, extent) = if is_long && Head::read(&start[..]).kind() == Kind::Text {
            let mut squeezer = Squeezer::new().map_err(spool_error)?;
            (fill(&mut squeezer, stream, count)?, squeezer.finish().map(Extent::of_stream))
        } else {
            let spool = &mut self.spools[0];
            spool.discard();
            (fill(spool, stream, count)?, spool.take())
        };
        let extent = extent.map_err(spool_error)?;
        if let Some(cause) = read_error {
            return Err(Error::io(place, cause));
        }
        let modified = SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.as_secs());
        self.open_extent(place, name, Stamp { mode: 0o644, modified, zone_known: true }, extent)
    }

    fn open_extent(&mut self, place: &str, name: Vec<u8>, stamp: Stamp, extent: Extent) -> Result<Input> {
        self.open(place, name, stamp, |opener, top, spools| {
            opener.budget.credit(extent.len());
            opener.open_file(extent, false, top, spools)
        })
    }

    fn open(
        &mut self,
        place: &str,
        name: Vec<u8>,
        stamp: Stamp,
        open: impl FnOnce(&Opener<'_>, Position<'_>, &mut [Spool]) -> Opened,
    ) -> Result<Input> {
        let budget = Budget::new(place.to_owned(), self.policy.limits);
        let opener = Opener { policy: self.policy, progress: self.progress, budget };
        let keep_binary = self.policy.keeps_binary(&name);
        match open(&opener, Position { path: b"", depth: 0, keep_binary }, &mut self.spools) {
            Ok(payload) if !payload.truncated => Ok(Input { name, stamp, payload }),
            Ok(_) => Err(refusal(place, Reason::Truncated)),
            Err(Failure::LeftOut(reason)) => Err(refusal(place, reason)),
            Err(Failure::Fatal(error)) => Err(error),
        }
    }
}

/// The last part of `path`, also where that is spelt `.` or `..`.
pub(crate) fn input_name(path: &Path) -> io::Result<Vec<u8>> {
    let name = match path.file_name() {
        Some(name) => name.to_owned(),
        None => path.canonicalize()?.file_name().unwrap_or("root".as_ref()).to_owned(),
    };
    Ok(platform::path_bytes(name.as_ref()))
}

#[derive(Debug, thiserror::Error)]
#[error("is binary, and only text and archives of text can be cleaned")]
struct BinaryInput;

/// Whether an input was refused only for being binary.
pub(crate) fn is_binary_input(error: &Error) -> bool {
    matches!(error, Error::Io { cause, .. } if cause.get_ref().is_some_and(|inner| inner.is::<BinaryInput>()))
}

fn refusal(place: &str, reason: Reason) -> Error {
    match reason {
        Reason::System(kind) => Error::io(place, kind.into()),
        Reason::Binary => Error::io(place, io::Error::other(BinaryInput)),
        Reason::Encrypted => {
            Error::invalid(place, "the archive is encrypted; unpack it and clean the directory")
        }
        Reason::Changed => Error::invalid(place, reason),
        _ => Error::invalid(place, format!("the archive is {reason}")),
    }
}

type Opened = std::result::Result<Payload, Failure>;

/// Where in an input a file is.
#[derive(Clone, Copy)]
struct Position<'a> {
    /// From the top of the input, through any archives on the way.
    path: &'a [u8],
    depth: u8,
    keep_binary: bool,
}

/// Opens the files of one input.
struct Opener<'a> {
    policy: &'a Policy,
    progress: &'a dyn Progress,
    budget: Budget,
}

impl Opener<'_> {
    /// `cut` says that `extent` is only the first part of the file.
    fn open_file(&self, extent: Extent, cut: bool, at: Position<'_>, spools: &mut [Spool]) -> Opened {
        let head = Head::read(extent.reader()?);
        if let Some(error) = head.error {
            return Err(error.into());
        }
        let inside = || self.budget.descend(at.depth).map(|depth| Position { depth, ..at });
        let mut payload = match head.kind() {
            Kind::Text if cut => {
                let lines = Some(extent.whole_lines()?).filter(|lines| lines.len() > 0);
                Payload::bare(Body::Text(SteadyFile::new(lines.ok_or(Reason::Truncated)?)))
            }
            Kind::Text => Payload::bare(Body::Text(SteadyFile::new(extent))),
            Kind::Binary if at.keep_binary => Payload::bare(Body::Binary(extent)),
            Kind::Binary => return Err(if cut { Reason::Truncated } else { Reason::Binary }.into()),
            Kind::Compressed(codec) => {
                let meter = Meter::default();
                let packed = BufReader::with_capacity(COPY_BUFFER_LEN, meter.around(extent.reader()?));
                let mut payload = self.expand(&mut codec.decoder(packed)?, &meter, inside()?, spools)?;
                payload.codecs.insert(0, codec);
                payload
            }
            Kind::Tar => {
                let at = inside()?;
                self.open_members(Container::Tar, read::tar::list(&extent, &self.budget)?, at, spools)?
            }
            Kind::Zip => {
                let at = inside()?;
                self.open_members(Container::Zip, read::zip::list(&extent, &self.budget)?, at, spools)?
            }
        };
        payload.truncated |= cut;
        Ok(payload)
    }

    /// Spools what `decoder` gives, and opens that.
    fn expand(
        &self,
        decoder: &mut dyn Read,
        meter: &Meter,
        at: Position<'_>,
        spools: &mut [Spool],
    ) -> Opened {
        let mut head = Head::read(&mut *decoder);
        let head_error = head.error.take();
        if head_error.is_none() && head.kind() == Kind::Binary && !at.keep_binary {
            // A core dump need not be expanded to be left out.
            self.budget.expand(head.len())?;
            return Err(Reason::Binary.into());
        }
        let rest = decoder.take(if head_error.is_some() { 0 } else { u64::MAX });
        let spool = &mut spools[0];
        spool.discard();
        let mut expanded = 0;
        let error = fill(spool, head.replay().chain(rest), |bytes| {
            expanded += bytes;
            self.budget.check_size(meter.bytes(), expanded)?;
            self.progress.advance(bytes);
            self.budget.expand(bytes)
        })?;
        let cut = match head_error.or(error).as_ref().map(Reason::of) {
            None => false,
            Some(Reason::Truncated) => true,
            // What comes before a bad checksum may be scrambled, and scrambled names are not found.
            Some(reason) => {
                spool.discard();
                return Err(reason.into());
            }
        };
        let extent = spool.take().map_err(spool_error)?;
        self.open_file(extent, cut, at, spools)
    }

    fn open_members(
        &self,
        container: Container,
        listing: Listing,
        at: Position<'_>,
        spools: &mut [Spool],
    ) -> Opened {
        self.budget.add_members(listing.implied_directories())?;
        let mut members = Vec::with_capacity(listing.members.len());
        map_ordered(
            spools,
            listing.members.into_iter().map(Ok),
            |spool, listed| self.open_member(listed, at, slice::from_mut(spool)),
            |member| member.map(|member| members.push(member)),
        )?;
        Ok(Payload { truncated: listing.truncated, ..Payload::bare(Body::Members(container, members)) })
    }

    fn open_member(&self, listed: Listed, parent: Position<'_>, spools: &mut [Spool]) -> Result<Member> {
        let Listed { path, stamp, stored } = listed;
        let whole_path = paths::joined(parent.path, &paths::normalised(&path));
        let at = Position { path: &whole_path, keep_binary: self.policy.keeps_binary(&whole_path), ..parent };
        let opened = match stored {
            _ if paths::is_too_long(&path) => Err(Reason::PathTooLong.into()),
            _ if self.policy.omits(&whole_path) => Err(Reason::Omitted.into()),
            Stored::Settled(content) => return Ok(Member { path, stamp, content }),
            Stored::Plain(extent) => self.open_file(extent, false, at, spools),
            Stored::Cut(extent) => self.open_file(extent, true, at, spools),
            Stored::Zipped(zipped) => {
                let meter = Meter::default();
                let data = zipped.reader(&meter).map_err(Failure::from);
                data.and_then(|mut data| self.expand(&mut data, &meter, at, spools))
            }
            Stored::Sparse(sparse) => sparse.read(|data| self.expand(data, &Meter::unlimited(), at, spools)),
        };
        let content = match opened {
            Ok(payload) => Content::File(payload),
            Err(Failure::LeftOut(reason)) => Content::LeftOut(reason),
            Err(Failure::Fatal(error)) => return Err(error),
        };
        Ok(Member { path, stamp, content })
    }
}

/// Copies `reader` to a temporary file, and returns the error that ended the reading, if one did.
fn fill(
    spool: &mut impl Write,
    mut reader: impl Read,
    mut count: impl FnMut(u64) -> Result<()>,
) -> Result<Option<io::Error>> {
    let mut buffer = vec![0; COPY_BUFFER_LEN];
    loop {
        match reader.read(&mut buffer) {
            Ok(0) => return Ok(None),
            Ok(len) => {
                count(len as u64)?;
                spool.write_all(&buffer[..len]).map_err(spool_error)?;
            }
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Ok(Some(error)),
        }
    }
}
