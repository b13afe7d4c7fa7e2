//! Finds the tokens of a view, 64 bytes a step.
//!
//! On x86-64, AVX2 is used when the processor offers it. The portable path gives the same result.

use super::vector::{LANES, token_bits};
use super::view::{PADDING, View};

const BLOCK: usize = 64;
const BLOCKS_PER_BATCH: usize = 32;

/// Fills `borders` with the start and end of each run of `[A-Za-z0-9._-]` in `blocks`.
///
/// A token that is open at the end leaves a start without an end.
#[inline(always)]
fn borders_with(
    mask_of: impl Fn(&[u8; BLOCK]) -> u64,
    scan: &mut Scan,
    blocks: &[[u8; BLOCK]],
    out: &mut [u32],
) -> usize {
    // All loads come first, so that none waits for a store whose place is not yet known.
    let mut masks = [0; BLOCKS_PER_BATCH];
    for (mask, block) in masks.iter_mut().zip(blocks) {
        *mask = mask_of(block);
    }
    let (mut count, Scan { mut offset, mut inside }) = (0, *scan);
    for &mask in &masks[..blocks.len()] {
        let mut edges = mask ^ (mask << 1 | inside);
        inside = mask >> 63;
        let found = edges.count_ones() as usize;
        // Writing in fixed batches, also past the last edge, spares a branch for each token.
        for batch in out[count..count + found.next_multiple_of(8).max(16)].as_chunks_mut::<8>().0 {
            for slot in batch {
                *slot = offset + edges.trailing_zeros();
                edges &= edges.wrapping_sub(1);
            }
        }
        count += found;
        offset += BLOCK as u32;
    }
    *scan = Scan { offset, inside };
    count
}

#[derive(Clone, Copy)]
struct Scan {
    offset: u32,
    inside: u64,
}

/// Calls `each` with the `[start, end]` pairs of the view's tokens, at most `size` at a time.
pub(crate) fn for_each_group(view: &View, size: usize, mut each: impl FnMut(&[[u32; 2]], &[u8])) {
    const _: () = assert!(PADDING >= BLOCK);
    let padded = view.padded_text();
    let mut scan = Scan { offset: 0, inside: 0 };
    let mut borders = [0; BLOCKS_PER_BATCH * BLOCK + 32];
    let mut open = 0;
    for blocks in padded.as_chunks::<BLOCK>().0.chunks(BLOCKS_PER_BATCH) {
        let count = open + find_borders(&mut scan, blocks, &mut borders[open..]);
        borders[..count].as_chunks().0.chunks(size).for_each(|group| each(group, padded));
        open = count % 2;
        borders[0] = borders[count - open];
    }
}

fn find_borders(scan: &mut Scan, blocks: &[[u8; BLOCK]], out: &mut [u32]) -> usize {
    #[cfg(target_arch = "x86_64")]
    if avx2::is_available() {
        // SAFETY: the processor has every feature that the function is compiled for.
        #[allow(unsafe_code)]
        return unsafe { avx2::find_borders(scan, blocks, out) };
    }
    borders_with(portable_mask, scan, blocks, out)
}

#[inline(always)]
fn portable_mask(block: &[u8; BLOCK]) -> u64 {
    block.as_chunks().0.iter().rev().fold(0, |mask, lanes| mask << LANES | u64::from(token_bits(lanes)))
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::{
        __m256i, _mm256_and_si256, _mm256_andnot_si256, _mm256_cmpeq_epi8, _mm256_cmpgt_epi8,
        _mm256_movemask_epi8, _mm256_or_si256, _mm256_set1_epi8, _mm256_setr_epi64x,
    };

    use super::{BLOCK, Scan};

    pub fn is_available() -> bool {
        is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("popcnt")
    }

    #[target_feature(enable = "avx2,bmi1,popcnt")]
    pub fn find_borders(scan: &mut Scan, blocks: &[[u8; BLOCK]], out: &mut [u32]) -> usize {
        let mask_of = |block: &[u8; BLOCK]| {
            let halves = block.as_chunks::<32>().0;
            u64::from(half_mask(&halves[0])) | u64::from(half_mask(&halves[1])) << 32
        };
        super::borders_with(mask_of, scan, blocks, out)
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn half_mask(half: &[u8; 32]) -> u32 {
        let word = |index: usize| i64::from_le_bytes(half.as_chunks::<8>().0[index]);
        let bytes = _mm256_setr_epi64x(word(0), word(1), word(2), word(3));
        let all = |byte: u8| _mm256_set1_epi8(byte as i8);
        let within = |bytes: __m256i, low: u8, high: u8| {
            _mm256_and_si256(_mm256_cmpgt_epi8(bytes, all(low - 1)), _mm256_cmpgt_epi8(all(high + 1), bytes))
        };
        let letters = within(_mm256_or_si256(bytes, all(0x20)), b'a', b'z');
        let others = _mm256_andnot_si256(_mm256_cmpeq_epi8(bytes, all(b'/')), within(bytes, b'-', b'9'));
        _mm256_movemask_epi8(_mm256_or_si256(
            _mm256_or_si256(letters, others),
            _mm256_cmpeq_epi8(bytes, all(b'_')),
        )) as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::ascii::is_token;

    #[test]
    fn every_path_agrees_with_the_definition_on_every_byte() {
        let text: Vec<u8> = (0..=255).flat_map(|byte| [byte, b' ', byte, b'a', byte]).collect();
        let blocks = text.as_chunks::<BLOCK>().0;
        let is_in = |index: usize| text.get(index).is_some_and(|&byte| is_token(byte));
        let expected: Vec<u32> = (0..text.len())
            .filter(|&index| is_in(index) != is_in(index.wrapping_sub(1)))
            .map(|index| index as u32)
            .collect();
        let (mut chosen, mut portable) = ([0; 2048], [0; 2048]);
        let count = find_borders(&mut Scan { offset: 0, inside: 0 }, blocks, &mut chosen);
        assert_eq!(chosen[..count], expected);
        let count = borders_with(portable_mask, &mut Scan { offset: 0, inside: 0 }, blocks, &mut portable);
        assert_eq!(portable[..count], expected);
    }
}
