//! Takes directories, archives and compressed files through both passes.
//!
//! ```text
//! unpack ─► tree of members ─► learn ─► plan (cleaned paths, links) ─► clean ─► write ─► staged output
//! ```
//!
//! A plain file is a tree of one. Imports `pipeline` and the layers below it.

mod clean;
mod codec;
mod extent;
mod hints;
mod input;
mod learn;
mod limits;
mod live;
mod output;
mod packing;
mod parts;
mod paths;
mod plan;
mod platform;
mod policy;
mod progress;
mod read;
mod renamer;
mod rewrite;
mod sniff;
mod spool;
mod squeezed;
mod staged;
mod steady;
mod tree;
mod unpack;
mod write;

pub(crate) use clean::{Written, clean};
pub(crate) use hints::widen_stdin;
pub(crate) use input::Input;
pub(crate) use learn::{learn, without_extensions};
pub(crate) use limits::Limits;
pub(crate) use live::TextOnly;
pub(crate) use output::{Destination, Output};
pub(crate) use packing::{Container, Packing};
pub(crate) use parts::{Holds, Part};
pub(crate) use plan::{Event, Notice};
pub(crate) use platform::{os_string, path_bytes};
pub(crate) use policy::Policy;
pub(crate) use progress::{Progress, Stage};
pub(crate) use renamer::{CleanPath, UniqueNames};
pub(crate) use rewrite::rewrite;
pub(crate) use staged::{abandon_all, write_file};
pub(crate) use unpack::{Unpacker, input_name, is_binary_input};
