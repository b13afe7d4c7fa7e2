//! Where a cleaned input goes, and how it gets there whole or not at all.

use std::fmt;
use std::fs::File;
use std::io;
use std::path::PathBuf;

use super::input::Input;
use super::packing::{Container, Packing};
use super::platform;
use super::renamer::CleanPath;
use super::staged::Staged;
use super::write::{self, Compressors, Packer, Target};

pub(crate) struct Output<'a> {
    pub input: &'a Input,
    /// The input's cleaned name, with which the paths of its notices start.
    pub name: Vec<u8>,
    /// Has a container if, and only if, the input has one.
    pub packing: Packing,
    pub destination: Destination,
}

impl<'a> Output<'a> {
    /// For a run that only its observers see.
    pub fn nowhere(input: &'a Input, clean: &mut CleanPath<'_>) -> Self {
        let packing =
            Packing { container: input.packing().container.map(|_| Container::Tar), ..Packing::default() };
        Self { input, name: input.cleaned_name("", clean), packing, destination: Destination::Nowhere }
    }
}

pub(crate) enum Destination {
    Nowhere,
    Stdout,
    /// A device or a pipe, which cannot be renamed into place.
    Stream(PathBuf),
    /// Is filled, and stays the directory that it is. Takes only a directory's members.
    EmptyDirectory(PathBuf),
    Path {
        path: PathBuf,
        replace: bool,
        /// Gets the input's mode and time, as one file of a copied set.
        stamped: bool,
    },
}

impl Destination {
    pub(super) fn file_name(&self) -> Option<Vec<u8>> {
        let (Self::Path { path, .. } | Self::EmptyDirectory(path)) = self else { return None };
        Some(platform::path_bytes(path.file_name()?.as_ref()))
    }
}

impl fmt::Display for Destination {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nowhere => f.write_str("discarded output"),
            Self::Stdout => f.write_str("stdout"),
            Self::Stream(path) | Self::EmptyDirectory(path) | Self::Path { path, .. } => {
                path.display().fmt(f)
            }
        }
    }
}

/// An output that is being written.
pub(super) struct Writing<'a> {
    // First, so that its files are closed before `staged` removes them.
    pub packer: Packer<'a>,
    staged: Option<Staged>,
}

impl<'a> Writing<'a> {
    pub fn begin(output: &Output<'_>, compressors: &'a Compressors) -> io::Result<Self> {
        let mut staged = None;
        let target = match &output.destination {
            Destination::Nowhere => Target::Stream(Box::new(io::sink())),
            Destination::Stdout => platform::stdout_as_file()
                .map_or_else(|| Target::Stream(Box::new(io::stdout())), Target::File),
            Destination::Stream(path) => Target::File(File::options().append(true).open(path)?),
            Destination::EmptyDirectory(path) => {
                Target::Directory(staged.insert(Staged::inside(path)?).create_directory()?)
            }
            Destination::Path { path, .. } => {
                let staged = staged.insert(Staged::new(path)?);
                if output.packing.is_directory() {
                    Target::Directory(staged.create_directory()?)
                } else {
                    Target::File(staged.create_file()?)
                }
            }
        };
        Ok(Self { packer: Packer::new(target, &output.packing, compressors)?, staged })
    }

    pub fn finish(self, output: &Output<'_>) -> io::Result<()> {
        self.packer.finish()?;
        match (self.staged, &output.destination) {
            (Some(staged), Destination::Path { path, replace, stamped }) => {
                staged.commit(*replace)?;
                if *stamped { write::apply_stamp(output.input.stamp, path) } else { Ok(()) }
            }
            (Some(staged), _) => staged.commit_entries(),
            (None, _) => Ok(()),
        }
    }
}
