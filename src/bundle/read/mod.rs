//! Lists the members of each kind of container, without opening them.

pub(super) mod directory;
pub(super) mod tar;
pub(super) mod zip;

use std::io;

use super::extent::Extent;
use super::paths;
use super::tree::{Content, Reason, Stamp};
use crate::error::Error;

/// A member whose bytes have not been looked at yet.
pub(super) struct Listed {
    pub path: Vec<u8>,
    pub stamp: Stamp,
    pub stored: Stored,
}

pub(super) enum Stored {
    /// There are no bytes to read.
    Settled(Content),
    Plain(Extent),
    /// The first part of a file, in an archive that ends early.
    Cut(Extent),
    Zipped(zip::Zipped),
    Sparse(tar::Sparse),
}

impl Stored {
    pub fn left_out(reason: Reason) -> Self {
        Self::Settled(Content::LeftOut(reason))
    }
}

#[derive(Default)]
pub(super) struct Listing {
    pub members: Vec<Listed>,
    /// The container ends early, after these members.
    pub truncated: bool,
}

impl Listing {
    /// About how many directories the paths and link targets name without listing them. Each costs
    /// as much as a member.
    pub fn implied_directories(&self) -> u64 {
        let targets = self.members.iter().filter_map(|member| match &member.stored {
            Stored::Settled(Content::Symlink(target)) => Some(&target[..]),
            _ => None,
        });
        new_directories(self.members.iter().map(|member| &member.path[..])) + new_directories(targets)
    }
}

fn new_directories<'a>(all: impl Iterator<Item = &'a [u8]>) -> u64 {
    let mut sorted: Vec<_> = all.filter(|path| !paths::is_too_long(path)).collect();
    sorted.sort_unstable();
    let new_in = |(previous, path): (&[u8], &[u8])| {
        let shared = paths::parts(previous).zip(paths::parts(path)).take_while(|(a, b)| a == b).count();
        paths::parts(path).count().saturating_sub(shared + 1) as u64
    };
    [&b""[..]].into_iter().chain(sorted.iter().copied()).zip(sorted.iter().copied()).map(new_in).sum()
}

pub(super) enum Failure {
    /// This file cannot be used, but the bundle around it can.
    LeftOut(Reason),
    /// The whole input must be given up.
    Fatal(Error),
}

impl From<Reason> for Failure {
    fn from(reason: Reason) -> Self {
        Self::LeftOut(reason)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::LeftOut(Reason::of(&error))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Fatal(error)
    }
}
