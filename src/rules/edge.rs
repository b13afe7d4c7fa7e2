//! A quick test of what stands beside a word of a phrase, which rules out most places.

use std::array::from_fn;

use crate::format::ascii::at;

/// Some steps of a phrase, as a test on eight bytes of a log. Letter case does not count.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Edge {
    mask: u64,
    bytes: u64,
}

impl Edge {
    /// `bytes` come from the word outward, each with the bits of it that count. The nearest is the lowest.
    pub fn new(bytes: impl Iterator<Item = (u8, u8)>) -> Self {
        let (mut edge, mut follows_space) = (Self::default(), false);
        for ((byte, mask), shift) in bytes.zip((0..64).step_by(8)) {
            // A `Near` has no runs of white space.
            if std::mem::replace(&mut follows_space, byte <= b' ') && follows_space {
                break;
            }
            edge.mask |= u64::from(mask) << shift;
            edge.bytes |= u64::from(byte & mask) << shift;
        }
        edge
    }

    /// The bits in which `near` differs.
    #[inline]
    pub fn misfit(self, near: Near) -> u64 {
        (near.bytes ^ self.bytes) & self.mask & near.known
    }
}

/// The eight bytes on one side of a word, the nearest one lowest, with one byte for a run of white space.
///
/// Past its ends, a text reads as line breaks.
#[derive(Clone, Copy)]
pub(super) struct Near {
    bytes: u64,
    /// The bits up to a run that is too long to see past.
    known: u64,
}

impl Near {
    #[inline]
    pub fn before(text: &[u8], end: usize) -> Self {
        let bytes = text[..end].last_chunk().copied();
        let bytes = bytes.unwrap_or_else(|| from_fn(|index| at(text, (end + index).wrapping_sub(16))));
        Self::new(u128::from_be_bytes(bytes))
    }

    #[inline]
    pub fn after(text: &[u8], start: usize) -> Self {
        let bytes = text[start..].first_chunk().copied();
        Self::new(u128::from_le_bytes(bytes.unwrap_or_else(|| from_fn(|index| at(text, start + index)))))
    }

    #[inline]
    fn new(mut bytes: u128) -> Self {
        const MOST_DROPPED: usize = 2;
        let mut known = up_to_run(bytes as u64);
        for _ in 0..MOST_DROPPED {
            if known == u64::MAX {
                break;
            }
            bytes = bytes & u128::from(known) | bytes >> 8 & !u128::from(known);
            known = up_to_run(bytes as u64);
        }
        Self { bytes: bytes as u64, known }
    }
}

/// The bits up to and with the first of two bytes in a row that are spaces or control codes.
#[inline]
fn up_to_run(bytes: u64) -> u64 {
    const EACH: u64 = u64::MAX / 255;
    let spaces = !(((bytes | (0x80 * EACH)) - 0x21 * EACH) | bytes) & (0x80 * EACH);
    let runs = spaces & (spaces >> 8);
    runs ^ runs.wrapping_sub(1)
}
