//! How logs are written: encodings, framings, klog, escapes and objects.
//!
//! Knows nothing about what is sensitive, and imports no other layer.

pub(crate) mod ascii;
pub(crate) mod checked;
mod chunk;
pub(crate) mod encoding;
mod escape;
pub(crate) mod framing;
pub(crate) mod klog;
pub(crate) mod object;
mod records;
mod shelf;
mod source;
mod strays;
pub(crate) mod sweep;
mod time;
mod vector;
mod view;

pub(crate) use chunk::{Chunk, ChunkOptions, Chunker, OVERLAP, is_one_word, last_record_start};
pub(crate) use records::{RecordReader, Records};
pub(crate) use shelf::Shelf;
pub(crate) use source::Source;
pub(crate) use strays::Strays;
pub(crate) use vector::places_of;
pub(crate) use view::View;

/// A range of bytes in a chunk or a view.
pub(crate) type Span = std::ops::Range<usize>;
