//! Keeps the records of a file's first chunks from one pass to the next, which spares reading them twice.

use std::sync::{Arc, Mutex, OnceLock};

use super::Records;
use crate::lock::lock;

/// The first pass runs out of room before this many chunks of a usual log.
const MOST_CHUNKS: u64 = 512;

/// Filled by the first pass, if it has room.
pub(crate) type Slot = Arc<OnceLock<Records>>;

/// Belongs to one file, whose every reading must give the same chunks. Clones share their slots.
#[derive(Clone, Default)]
pub(crate) struct Shelf(Arc<Mutex<Vec<Slot>>>);

impl Shelf {
    /// For the chunk of this `number`.
    pub(super) fn slot(&self, number: u64) -> Option<Slot> {
        let place = (number < MOST_CHUNKS).then_some(number as usize)?;
        let mut slots = lock(&self.0);
        if slots.len() <= place {
            slots.resize_with(place + 1, Slot::default);
        }
        Some(Arc::clone(&slots[place]))
    }
}
