//! A quick test of what stands beside a phrase's keyword, which rules out most places.

use std::array::from_fn;

use crate::format::Span;
use crate::format::ascii::at;

/// The steps on one side of the anchor, as a test on eight bytes of a log. Letter case does not count.
#[derive(Clone, Copy, Default)]
pub(super) struct Edge {
    mask: u64,
    bytes: u64,
    /// The part of the mask up to and with the first space.
    sure_mask: u64,
}

impl Edge {
    /// `bytes` come from the anchor outward, each with the bits of it that count. The nearest is the lowest.
    pub(super) fn new(bytes: impl Iterator<Item = (u8, u8)>) -> Self {
        let (mut edge, mut is_sure) = (Self::default(), true);
        for ((byte, mask), shift) in bytes.zip((0..64).step_by(8)) {
            edge.mask |= u64::from(mask) << shift;
            edge.bytes |= u64::from(byte & mask) << shift;
            edge.sure_mask = if is_sure { edge.mask } else { edge.sure_mask };
            is_sure &= byte != b' ';
        }
        edge
    }

    /// The bits in which `near` differs.
    #[inline]
    pub fn misfit(self, near: Near) -> u64 {
        (near.bytes ^ self.bytes) & self.mask & (self.sure_mask | near.unsure_mask)
    }
}

/// The eight bytes on one side of a token, the nearest one lowest.
#[derive(Clone, Copy)]
pub(super) struct Near {
    bytes: u64,
    /// Empty if they hold a run of white space, which moves all that lies past it.
    unsure_mask: u64,
}

impl Near {
    /// Both sides of `token`. Past its ends, `text` reads as line breaks.
    #[inline]
    pub fn around(text: &[u8], token: &Span) -> [Self; 2] {
        let left = text[..token.start].last_chunk().copied();
        let left = left.unwrap_or_else(|| from_fn(|index| at(text, (token.start + index).wrapping_sub(8))));
        let right = text[token.end..].first_chunk().copied();
        let right = right.unwrap_or_else(|| from_fn(|index| at(text, token.end + index)));
        [u64::from_be_bytes(left), u64::from_le_bytes(right)].map(Self::new)
    }

    #[inline]
    fn new(bytes: u64) -> Self {
        const EACH: u64 = u64::MAX / 255;
        let spaces = !((bytes | (0x80 * EACH)) - 0x21 * EACH) & (0x80 * EACH);
        Self { bytes, unsure_mask: if spaces & (spaces >> 8) == 0 { u64::MAX } else { 0 } }
    }
}
