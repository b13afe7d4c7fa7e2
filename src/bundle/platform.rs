//! The file system calls that differ from one system to another.

use std::fs::{File, Metadata};
use std::io;
use std::time::UNIX_EPOCH;

pub(crate) use system::*;

use super::tree::Stamp;

pub(crate) fn stamp(metadata: &Metadata) -> Stamp {
    let since_1970 = metadata.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
    Stamp { mode: mode(metadata), modified: since_1970.map_or(0, |time| time.as_secs()), zone_known: true }
}

pub(super) fn read_exactly_at(file: &File, mut buffer: &mut [u8], mut at: u64) -> io::Result<()> {
    while !buffer.is_empty() {
        match read_at(file, buffer, at) {
            Ok(0) => return Err(io::ErrorKind::UnexpectedEof.into()),
            Ok(count) => (buffer, at) = (&mut buffer[count..], at + count as u64),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    Ok(())
}

/// Reads into the spare capacity of `bytes`, without zeroing it first where the system can.
#[cfg(target_os = "linux")]
pub(super) fn append_at(file: &File, bytes: &mut Vec<u8>, at: u64) -> io::Result<usize> {
    Ok(rustix::io::pread(file, rustix::buffer::spare_capacity(bytes), at)?)
}

#[cfg(not(target_os = "linux"))]
pub(super) fn append_at(file: &File, bytes: &mut Vec<u8>, at: u64) -> io::Result<usize> {
    let start = bytes.len();
    bytes.resize(bytes.capacity(), 0);
    let outcome = read_at(file, &mut bytes[start..], at);
    bytes.truncate(start + outcome.as_ref().map_or(0, |&count| count));
    outcome
}

#[cfg(unix)]
mod system {
    use std::ffi::{OsStr, OsString};
    use std::fs::{self, File, Metadata, Permissions};
    use std::io;
    use std::os::fd::AsFd;
    use std::os::unix::ffi::OsStrExt;
    use std::os::unix::fs::{FileExt, MetadataExt, PermissionsExt, fchown};
    use std::path::Path;

    /// Tells a file from another that takes its name.
    pub(crate) type Identity = (u64, u64);

    pub(crate) fn identity(metadata: &Metadata) -> Identity {
        (metadata.dev(), metadata.ino())
    }

    pub(crate) fn read_at(file: &File, buffer: &mut [u8], at: u64) -> io::Result<usize> {
        file.read_at(buffer, at)
    }

    pub(crate) fn write_at(file: &File, bytes: &[u8], at: u64) -> io::Result<usize> {
        file.write_at(bytes, at)
    }

    /// Without the standard library's buffer, which cuts every write at its last line break.
    pub(crate) fn stdout_as_file() -> Option<File> {
        io::stdout().as_fd().try_clone_to_owned().ok().map(File::from)
    }

    pub(super) fn mode(metadata: &Metadata) -> u32 {
        metadata.mode() & 0o7777
    }

    /// Leaves out the set-id bits, since the file now belongs to whoever ran the command.
    pub(crate) fn set_mode(path: &Path, mode: u32) -> io::Result<()> {
        fs::set_permissions(path, Permissions::from_mode(mode & 0o1777))
    }

    /// Only root may give a file away, and for anyone else that is no reason to stop.
    pub(crate) fn keep_owner(file: &File, was: &Metadata) {
        let _ =
            fchown(file, Some(was.uid()), Some(was.gid())).or_else(|_| fchown(file, None, Some(was.gid())));
    }

    pub(crate) fn symlink(target: &Path, link: &Path) -> io::Result<()> {
        std::os::unix::fs::symlink(target, link)
    }

    pub(crate) fn os_string(bytes: &[u8]) -> OsString {
        OsStr::from_bytes(bytes).to_owned()
    }

    pub(crate) fn path_bytes(path: &Path) -> Vec<u8> {
        path.as_os_str().as_bytes().to_vec()
    }
}

#[cfg(windows)]
mod system {
    use std::ffi::OsString;
    use std::fs::{self, File, Metadata};
    use std::io;
    use std::os::windows::fs::{FileExt, MetadataExt};
    use std::path::Path;

    /// Tells a file from another that takes its name.
    pub(crate) type Identity = u64;

    pub(crate) fn identity(metadata: &Metadata) -> Identity {
        metadata.creation_time()
    }

    pub(crate) fn read_at(file: &File, buffer: &mut [u8], at: u64) -> io::Result<usize> {
        file.seek_read(buffer, at)
    }

    pub(crate) fn write_at(file: &File, bytes: &[u8], at: u64) -> io::Result<usize> {
        file.seek_write(bytes, at)
    }

    /// A console needs the standard library's conversion to UTF-16.
    pub(crate) fn stdout_as_file() -> Option<File> {
        None
    }

    pub(super) fn mode(metadata: &Metadata) -> u32 {
        let mode = if metadata.is_dir() { 0o755 } else { 0o644 };
        if metadata.permissions().readonly() { mode & 0o555 } else { mode }
    }

    pub(crate) fn set_mode(path: &Path, mode: u32) -> io::Result<()> {
        let mut permissions = fs::metadata(path)?.permissions();
        permissions.set_readonly(mode & 0o200 == 0);
        fs::set_permissions(path, permissions)
    }

    pub(crate) fn keep_owner(_: &File, _: &Metadata) {}

    pub(crate) fn symlink(target: &Path, link: &Path) -> io::Result<()> {
        std::os::windows::fs::symlink_file(target, link)
    }

    pub(crate) fn os_string(bytes: &[u8]) -> OsString {
        String::from_utf8_lossy(bytes).replace('/', "\\").into()
    }

    pub(crate) fn path_bytes(path: &Path) -> Vec<u8> {
        path.to_string_lossy().replace('\\', "/").into_bytes()
    }
}
