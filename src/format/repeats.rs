//! Remembers records that need no second look. Without their headers, a third of a log repeats.
//!
//! A record is known by a 64-bit hash with a random seed, in a table of fixed size.

use std::hash::{BuildHasher, Hash, Hasher};

const SLOTS: usize = 1 << 12;

#[derive(Default)]
pub(super) struct Repeats {
    hasher: foldhash::quality::RandomState,
    slots: Vec<u64>,
}

impl Repeats {
    pub fn hash(&self, text: &[u8], levels: &[u8], has_host: bool) -> u64 {
        let mut hasher = self.hasher.build_hasher();
        hasher.write(text);
        if has_host || !levels.is_empty() {
            (levels, has_host).hash(&mut hasher);
        }
        hasher.finish()
    }

    pub fn holds(&self, hash: u64) -> bool {
        self.slots.get(hash as usize % SLOTS) == Some(&hash)
    }

    pub fn add(&mut self, hash: u64) {
        if self.slots.is_empty() {
            self.slots = vec![0; SLOTS];
        }
        self.slots[hash as usize % SLOTS] = hash;
    }
}
