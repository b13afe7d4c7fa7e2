//! Bounds on what one input may expand to. Sizes that an archive declares are never believed.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::error::{Error, Result};

/// Without `--max-size`, an input may expand to this much plus [`RATIO`] times its own size.
/// A fixed size would have to be either too small for real bundles or slow to refuse a bomb.
const BASE_SIZE: u64 = 1 << 30;
const RATIO: u64 = 200;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    /// Archives and compressions inside each other; a `.tar.gz` is two.
    pub depth: u8,
    pub members: u64,
    /// Bytes that come out of decoders, summed over all layers.
    pub size: Option<u64>,
}

impl Limits {
    pub const DEFAULT: Self = Self { depth: 16, members: 500_000, size: None };
}

/// What one input has used of its limits.
pub(super) struct Budget {
    place: String,
    limits: Limits,
    packed: AtomicU64,
    expanded: AtomicU64,
    members: AtomicU64,
}

impl Budget {
    pub fn new(place: String, limits: Limits) -> Self {
        Self { place, limits, packed: 0.into(), expanded: 0.into(), members: 0.into() }
    }

    /// Counts bytes of the input itself, which earn room to expand.
    pub fn credit(&self, bytes: u64) {
        self.packed.fetch_add(bytes, Ordering::Relaxed);
    }

    pub fn expand(&self, bytes: u64) -> Result<()> {
        let earned = self.packed.load(Ordering::Relaxed).saturating_mul(RATIO);
        let limit = self.limits.size.unwrap_or(earned.saturating_add(BASE_SIZE));
        if self.expanded.fetch_add(bytes, Ordering::Relaxed) + bytes > limit {
            return Err(self.refuse(&format!("expands to more than {limit} bytes"), "--max-size"));
        }
        Ok(())
    }

    pub fn add_members(&self, count: u64) -> Result<()> {
        let limit = self.limits.members;
        if self.members.fetch_add(count, Ordering::Relaxed) + count > limit {
            return Err(self.refuse(&format!("has more than {limit} members"), "--max-members"));
        }
        Ok(())
    }

    /// The depth inside one more layer.
    pub fn descend(&self, depth: u8) -> Result<u8> {
        let limit = self.limits.depth;
        if depth >= limit {
            return Err(self.refuse(&format!("is nested more than {limit} deep"), "--max-depth"));
        }
        Ok(depth + 1)
    }

    fn refuse(&self, excess: &str, flag: &str) -> Error {
        Error::invalid(&self.place, format!("{excess}; if that is expected, raise {flag}"))
    }
}
