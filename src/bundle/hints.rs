//! Advice to Linux that spares room or time. It may be ignored, and other systems get none.

use std::fs::File;

/// Gives back the room that a range of a file takes, where the system can. The range then reads as zeros.
#[cfg(target_os = "linux")]
pub(super) fn release(file: &File, start: u64, len: u64) {
    use rustix::fs::{FallocateFlags, fallocate};
    let _ = fallocate(file, FallocateFlags::PUNCH_HOLE | FallocateFlags::KEEP_SIZE, start, len);
}

#[cfg(not(target_os = "linux"))]
pub(super) fn release(_: &File, _: u64, _: u64) {}

/// Starts to send a file's pages from `start` on to the disk, and frees those that have arrived.
#[cfg(target_os = "linux")]
pub(super) fn uncache(file: &File, start: u64) {
    let _ = rustix::fs::fadvise(file, start, None, rustix::fs::Advice::DontNeed);
}

#[cfg(not(target_os = "linux"))]
pub(super) fn uncache(_: &File, _: u64) {}

/// Lets the program that fills the pipe on stdin run further ahead, where the system can.
#[cfg(target_os = "linux")]
pub(crate) fn widen_stdin() {
    let _ = rustix::pipe::fcntl_setpipe_size(std::io::stdin(), 1 << 20);
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn widen_stdin() {}
