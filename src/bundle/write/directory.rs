//! Writes a tree into a new, empty directory.
//!
//! Everything is created exclusively, so nothing is overwritten and nothing is written through a
//! link, even on a file system that takes two names for one.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use filetime::FileTime;

use crate::bundle::platform;
use crate::bundle::tree::Stamp;

pub(super) struct DirectoryWriter {
    root: PathBuf,
    /// The directories made so far, with the stamp of those that the input lists.
    directories: BTreeMap<Vec<u8>, Option<Stamp>>,
}

impl DirectoryWriter {
    pub fn new(root: PathBuf) -> Self {
        Self { root, directories: BTreeMap::new() }
    }

    pub fn create_file(&mut self, path: &[u8]) -> io::Result<File> {
        File::create_new(self.make_room(path)?)
    }

    pub fn close_file(&self, path: &[u8], stamp: Stamp) -> io::Result<()> {
        apply(stamp, &self.locate(path))
    }

    pub fn add_directory(&mut self, path: &[u8], stamp: Stamp) -> io::Result<()> {
        self.make_room(&[path, b"/"].concat())?;
        self.directories.insert(path.to_vec(), Some(stamp));
        Ok(())
    }

    pub fn add_symlink(&mut self, path: &[u8], stamp: Stamp, target: &[u8]) -> io::Result<()> {
        let link = self.make_room(path)?;
        platform::symlink(platform::os_string(target).as_ref(), &link)?;
        filetime::set_symlink_file_times(link, file_time(stamp), file_time(stamp))
    }

    pub fn add_hard_link(&mut self, path: &[u8], target: &[u8]) -> io::Result<()> {
        fs::hard_link(self.locate(target), self.make_room(path)?)
    }

    /// Directories get their stamps last, deepest first: filling one changes its time, and its mode
    /// may forbid that.
    pub fn finish(self) -> io::Result<()> {
        let mut stamped = self.directories.iter().rev().filter_map(|(path, stamp)| Some((path, (*stamp)?)));
        stamped.try_for_each(|(path, stamp)| apply(stamp, &self.locate(path)))
    }

    /// Makes the directories above `path`, and returns where it is on disk.
    fn make_room(&mut self, path: &[u8]) -> io::Result<PathBuf> {
        for parent in memchr::memchr_iter(b'/', path).map(|end| &path[..end]) {
            if !self.directories.contains_key(parent) {
                fs::create_dir(self.locate(parent))?;
                self.directories.insert(parent.to_vec(), None);
            }
        }
        Ok(self.locate(path))
    }

    fn locate(&self, path: &[u8]) -> PathBuf {
        self.root.join(platform::os_string(path))
    }
}

pub(in crate::bundle) fn apply(stamp: Stamp, path: &Path) -> io::Result<()> {
    filetime::set_symlink_file_times(path, file_time(stamp), file_time(stamp))?;
    platform::set_mode(path, stamp.mode)
}

fn file_time(stamp: Stamp) -> FileTime {
    FileTime::from_unix_time(stamp.modified.try_into().unwrap_or(0), 0)
}
