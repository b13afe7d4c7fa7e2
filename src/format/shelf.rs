//! Keeps the records of a file's first chunks from one pass to the next, which spares reading them twice.

use std::sync::{Arc, Mutex, OnceLock};

use super::{Chunk, Records};
use crate::lock::lock;

/// The first pass runs out of room before this many chunks of a usual log.
const MOST_CHUNKS: u64 = 512;

/// Filled by the first pass, if it has room.
pub(crate) type Slot = Arc<OnceLock<Records>>;

/// Belongs to one file, whose every reading must give the same chunks.
#[derive(Default)]
pub(crate) struct Shelf(Mutex<Vec<Slot>>);

impl Shelf {
    pub fn with_slot(&self, chunk: Chunk) -> Chunk {
        if chunk.number >= MOST_CHUNKS {
            return chunk;
        }
        let (mut slots, place) = (lock(&self.0), chunk.number as usize);
        if slots.len() <= place {
            slots.resize_with(place + 1, Slot::default);
        }
        Chunk { slot: Some(Arc::clone(&slots[place])), ..chunk }
    }
}
