//! Lists a directory tree in name order, following no links.

use std::fs::{self, Metadata};
use std::io;
use std::path::Path;

use walkdir::WalkDir;

use super::{Failure, Listed, Listing, Stored};
use crate::bundle::extent::Extent;
use crate::bundle::limits::Budget;
use crate::bundle::platform;
use crate::bundle::tree::{Content, Reason, Stamp};

pub(in crate::bundle) fn list(root: &Path, budget: &Budget) -> Result<Listing, Failure> {
    // An unreadable root is an error, where an unreadable branch is only listed.
    fs::read_dir(root)?;
    let relative = |path: &Path| platform::path_bytes(path.strip_prefix(root).unwrap_or(path));
    let mut members = Vec::new();
    for entry in WalkDir::new(root).min_depth(1).sort_by_file_name() {
        budget.add_members(1)?;
        members.push(match entry.and_then(|entry| Ok((entry.metadata()?, entry.into_path()))) {
            Ok((metadata, path)) => {
                budget.credit(metadata.len());
                let stored = stored(&path, &metadata).unwrap_or_else(|e| Stored::left_out(Reason::of(&e)));
                Listed { path: relative(&path), stamp: platform::stamp(&metadata), stored }
            }
            Err(error) => Listed {
                path: error.path().map(relative).unwrap_or_default(),
                stamp: Stamp::NONE,
                stored: Stored::left_out(error.io_error().map_or(Reason::Corrupt, Reason::of)),
            },
        });
    }
    Ok(Listing { members, truncated: false })
}

fn stored(path: &Path, metadata: &Metadata) -> io::Result<Stored> {
    Ok(if metadata.is_file() {
        Stored::Plain(Extent::of_path(path.to_owned(), metadata))
    } else if metadata.is_dir() {
        Stored::Settled(Content::Directory)
    } else if metadata.is_symlink() {
        Stored::Settled(Content::Symlink(platform::path_bytes(&fs::read_link(path)?)))
    } else {
        Stored::left_out(Reason::Special)
    })
}
