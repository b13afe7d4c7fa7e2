//! Packs cleaned members into directories and archives, nested as they were found.

mod directory;
mod encoder;
mod file;
mod tar;
mod workers;
mod zip;

use std::fs::File;
use std::io::{self, BufReader, Seek, Write};
use std::path::PathBuf;

use tempfile::SpooledTempFile;

use self::directory::DirectoryWriter;
pub(super) use self::directory::apply as apply_stamp;
use self::encoder::Encoder;
use self::file::FileWriter;
use self::tar::TarWriter;
pub(crate) use self::workers::Compressors;
use self::zip::ZipWriter;
use super::packing::{Container, Packing};
use super::paths;
use super::spool::spool_error;
use super::tree::Stamp;

/// A cleaned member waits in memory up to this size, and in a temporary file beyond it.
const HELD_IN_MEMORY: usize = 8 << 20;
const BUFFER_LEN: usize = 64 << 10;

/// Where the outermost file or directory goes.
pub(crate) enum Target {
    /// Also a device or a pipe.
    File(File),
    Stream(Box<dyn Write + Send>),
    /// Exists, and is empty.
    Directory(PathBuf),
}

/// A member's place in its container. The path is clean, relative and unique.
#[derive(Clone)]
pub(super) struct Entry {
    pub path: Vec<u8>,
    pub stamp: Stamp,
}

/// A member with no bytes of its own.
pub(super) enum Marker {
    Directory,
    Symlink(Vec<u8>),
    /// To an earlier file, by its path in the container.
    HardLink(Vec<u8>),
}

/// Takes members in order. Between `begin` and `end` come a file's bytes, or an archive's members.
pub(super) struct Packer<'a> {
    compressors: &'a Compressors,
    /// The output itself, then whatever is open inside it.
    open: Vec<Open<'a>>,
}

enum Open<'a> {
    File(Outlet<'a>),
    Directory(DirectoryWriter),
    Tar(TarWriter<Outlet<'a>>),
    Zip(ZipWriter<'a, Outlet<'a>>),
}

const MISPLACED: &str = "bytes go into files and members into containers";

impl<'a> Packer<'a> {
    pub fn new(target: Target, packing: &Packing, compressors: &'a Compressors) -> io::Result<Self> {
        let output = match target {
            Target::Directory(root) => Open::Directory(DirectoryWriter::new(root)),
            Target::File(file) => Open::new(Outlet::file(file), packing, compressors)?,
            Target::Stream(stream) => Open::new(Outlet::Direct(stream), packing, compressors)?,
        };
        Ok(Self { compressors, open: vec![output] })
    }

    pub fn add(&mut self, Entry { path, stamp }: &Entry, marker: &Marker) -> io::Result<()> {
        match (self.innermost(), marker) {
            (Open::Directory(tree), Marker::Directory) => tree.add_directory(path, *stamp),
            (Open::Directory(tree), Marker::Symlink(target)) => tree.add_symlink(path, *stamp, target),
            (Open::Directory(tree), Marker::HardLink(target)) => tree.add_hard_link(path, target),
            (Open::Tar(tar), Marker::Directory) => tar.add_directory(path, *stamp),
            (Open::Tar(tar), Marker::Symlink(target)) => tar.add_symlink(path, *stamp, target),
            (Open::Tar(tar), Marker::HardLink(target)) => tar.add_hard_link(path, *stamp, target),
            (Open::Zip(zip), Marker::Directory) => zip.add_directory(path, *stamp),
            (Open::Zip(zip), Marker::Symlink(target)) => zip.add_symlink(path, *stamp, target),
            // Zip has no hard links.
            (Open::Zip(zip), Marker::HardLink(target)) => {
                zip.add_symlink(path, *stamp, &paths::relative(path, target))
            }
            (Open::File(_), _) => unreachable!("{MISPLACED}"),
        }
    }

    pub fn begin(&mut self, entry: &Entry, packing: &Packing) -> io::Result<()> {
        let outlet = match self.innermost() {
            Open::Directory(tree) => Outlet::file(tree.create_file(&entry.path)?),
            _ => Outlet::Held(SpooledTempFile::new(HELD_IN_MEMORY)),
        };
        self.open.push(Open::new(outlet, packing, self.compressors)?);
        Ok(())
    }

    pub fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        let Open::File(outlet) = self.innermost() else { unreachable!("{MISPLACED}") };
        outlet.write_all(bytes)
    }

    pub fn end(&mut self, Entry { path, stamp }: &Entry) -> io::Result<()> {
        let held = self.close_innermost()?;
        match (self.innermost(), held) {
            (Open::Directory(tree), None) => tree.close_file(path, *stamp),
            (Open::Tar(tar), Some((len, data))) => tar.add_file(path, *stamp, len, data),
            (Open::Zip(zip), Some((len, data))) => zip.add_file(path, *stamp, len, data),
            _ => unreachable!("{MISPLACED}"),
        }
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.close_innermost().map(drop)
    }

    fn innermost(&mut self) -> &mut Open<'a> {
        self.open.last_mut().expect("the output stays open until `finish`")
    }

    fn close_innermost(&mut self) -> io::Result<Option<Held>> {
        match self.open.pop().expect("each `end` has its `begin`") {
            Open::File(outlet) => outlet.finish(),
            Open::Directory(tree) => tree.finish().map(|()| None),
            Open::Tar(tar) => tar.finish()?.finish(),
            Open::Zip(zip) => zip.finish()?.finish(),
        }
    }
}

impl<'a> Open<'a> {
    fn new(mut outlet: Outlet<'a>, packing: &Packing, compressors: &'a Compressors) -> io::Result<Self> {
        for &codec in &packing.codecs {
            outlet = Outlet::Encoded(Box::new(Encoder::new(codec, outlet, compressors)?));
        }
        Ok(match packing.container {
            None => Self::File(outlet),
            Some(Container::Tar) => Self::Tar(TarWriter(outlet)),
            Some(Container::Zip) => Self::Zip(ZipWriter::new(outlet, compressors)),
            Some(Container::Directory) => unreachable!("a directory is never inside a file"),
        })
    }
}

/// Where the bytes of one file go.
enum Outlet<'a> {
    Direct(Box<dyn Write + Send>),
    /// An archive states a member's size before its bytes, so these wait until it is known.
    Held(SpooledTempFile),
    Encoded(Box<Encoder<'a, Outlet<'a>>>),
}

/// A finished member: its length and its bytes.
type Held = (u64, BufReader<SpooledTempFile>);

impl Outlet<'_> {
    fn file(file: File) -> Self {
        Self::Direct(Box::new(FileWriter::new(file)))
    }

    fn finish(self) -> io::Result<Option<Held>> {
        match self {
            Self::Direct(mut stream) => stream.flush().map(|()| None),
            Self::Encoded(encoder) => encoder.finish()?.finish(),
            Self::Held(mut file) => {
                let len = file.stream_position()?;
                file.rewind()?;
                Ok(Some((len, BufReader::with_capacity(len.min(BUFFER_LEN as u64) as usize, file))))
            }
        }
    }

    fn writer(&mut self) -> &mut dyn Write {
        match self {
            Self::Direct(stream) => stream,
            Self::Held(file) => file,
            Self::Encoded(encoder) => encoder,
        }
    }
}

impl Write for Outlet<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Held(file) => file.write(bytes).map_err(|cause| io::Error::other(spool_error(cause))),
            _ => self.writer().write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}
