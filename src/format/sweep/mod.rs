//! Finds the tokens of a view and the line breaks of a chunk, 64 bytes a step.
//!
//! On x86-64, AVX-512 or AVX2 is used when the processor offers it. Every path gives the same result.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;

use super::ascii::{byte_table, is_token};
use super::escape;
use super::vector::{self, LANES};
use super::view::{PADDING, View};

const BLOCK: usize = 64;
const BLOCKS_PER_BATCH: usize = 64;
/// The places of one batch, and room to write past the last.
type Places = [u32; BLOCKS_PER_BATCH * BLOCK + 32];

/// Calls `each` with the `[start, end]` pairs of the view's tokens, at most `size` at a time.
pub(crate) fn for_each_token_group(view: &View, size: usize, mut each: impl FnMut(&[[u32; 2]], &[u8])) {
    const _: () = assert!(PADDING >= BLOCK);
    let padded = view.padded_text();
    let (mut sweep, mut borders): (_, Places) = (Sweep::default(), [0; _]);
    let mut open = 0;
    for blocks in padded.as_chunks::<BLOCK>().0.chunks(BLOCKS_PER_BATCH) {
        let count = open + find::<TokenBorders>(&mut sweep, blocks, &mut borders[open..]);
        borders[..count].as_chunks().0.chunks(size).for_each(|group| each(group, padded));
        open = count % 2;
        borders[0] = borders[count - open];
    }
}

/// What a line holds that calls for a closer look.
#[derive(Clone, Copy, Default)]
pub(super) struct Marks {
    pub may_hold_escape: bool,
    /// How often it has the `Z` that ends a time in UTC.
    pub zones: u32,
}

/// Calls `each` with where every line of `raw` ends, and what that line holds.
#[inline]
pub(super) fn for_each_line_end(raw: &[u8], mut each: impl FnMut(usize, Marks)) {
    let (blocks, rest) = raw.as_chunks::<BLOCK>();
    let mut last = [[b' '; BLOCK]];
    last[0][..rest.len()].copy_from_slice(rest);
    let (mut sweep, mut places): (_, Places) = (Sweep::default(), [0; _]);
    let mut marks = Marks::default();
    for blocks in blocks.chunks(BLOCKS_PER_BATCH).chain([&last[..]]) {
        let count = find::<LineMarks>(&mut sweep, blocks, &mut places);
        for &place in &places[..count] {
            match raw[place as usize] {
                b'\n' => each(place as usize, std::mem::take(&mut marks)),
                b'Z' => marks.zones += 1,
                _ if marks.may_hold_escape => {}
                _ => marks.may_hold_escape = escape::may_start_at(raw, place as usize),
            }
        }
    }
    if raw.last().is_some_and(|&byte| byte != b'\n') {
        each(raw.len(), marks);
    }
}

/// What a sweep looks for.
trait Sought {
    /// Whether each byte is in the class. All from 0x80 on must agree.
    const CLASS: [bool; 256];
    /// So many places are written for each block, found or not, which spares a branch for each.
    const USUAL: usize;
    const STEP: usize;

    /// [`Self::CLASS`] for the portable path.
    fn bits(lanes: &[u8; LANES]) -> u32;

    /// The places to report, given the class of a block's bytes and of the byte before it.
    fn places(class: u64, before: u64) -> u64;
}

/// The start and end of each run of `[A-Za-z0-9._-]`.
struct TokenBorders;

impl Sought for TokenBorders {
    const CLASS: [bool; 256] = byte_table!(is_token);
    const USUAL: usize = 16;
    const STEP: usize = 8;

    #[inline(always)]
    fn bits(lanes: &[u8; LANES]) -> u32 {
        vector::token_bits(lanes)
    }

    #[inline(always)]
    fn places(class: u64, before: u64) -> u64 {
        class ^ (class << 1 | before)
    }
}

/// Line breaks, `Z`, and a few more bytes than can start an escape.
struct LineMarks;

impl Sought for LineMarks {
    const CLASS: [bool; 256] = byte_table!(|byte| vector::is_unplain(byte) || byte == b'Z');
    const USUAL: usize = 2;
    const STEP: usize = 4;

    #[inline(always)]
    fn bits(lanes: &[u8; LANES]) -> u32 {
        vector::unplain_bits(lanes) | vector::bits_of(lanes, b'Z')
    }

    #[inline(always)]
    fn places(class: u64, _: u64) -> u64 {
        class
    }
}

#[derive(Clone, Copy, Default)]
struct Sweep {
    offset: u32,
    before: u64,
}

/// Fills `out` with the places in `blocks`, and returns how many they are.
fn find<S: Sought>(sweep: &mut Sweep, blocks: &[[u8; BLOCK]], out: &mut [u32]) -> usize {
    #[cfg(target_arch = "x86_64")]
    if let Some(count) = avx512::find::<S>(sweep, blocks, out).or_else(|| avx2::find::<S>(sweep, blocks, out))
    {
        return count;
    }
    find_with::<S>(portable_class::<S>, sweep, blocks, out)
}

#[inline(always)]
fn portable_class<S: Sought>(block: &[u8; BLOCK]) -> u64 {
    block.as_chunks().0.iter().rev().fold(0, |class, lanes| class << LANES | u64::from(S::bits(lanes)))
}

#[inline(always)]
fn find_with<S: Sought>(
    class_of: impl Fn(&[u8; BLOCK]) -> u64,
    sweep: &mut Sweep,
    blocks: &[[u8; BLOCK]],
    out: &mut [u32],
) -> usize {
    // All loads come first, so that none waits for a store whose place is not yet known.
    let mut classes = [0; BLOCKS_PER_BATCH];
    for (class, block) in classes.iter_mut().zip(blocks) {
        *class = class_of(block);
    }
    let (mut count, Sweep { mut offset, mut before }) = (0, *sweep);
    for &class in &classes[..blocks.len()] {
        let mut places = S::places(class, before);
        let end = count + places.count_ones() as usize;
        let mut write = |slots: &mut [u32]| {
            for slot in slots {
                *slot = offset + places.trailing_zeros();
                places &= places.wrapping_sub(1);
            }
        };
        write(&mut out[count..][..S::USUAL]);
        count += S::USUAL;
        while count < end {
            write(&mut out[count..][..S::STEP]);
            count += S::STEP;
        }
        (count, before) = (end, class >> 63);
        offset += BLOCK as u32;
    }
    *sweep = Sweep { offset, before };
    count
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_every_path_finds<S: Sought>(is_place: impl Fn(bool, bool) -> bool) {
        let mut text: Vec<u8> = (0..=255).flat_map(|byte| [byte, b' ', byte, b'a', byte]).collect();
        // Blocks in which every byte is a place, and one in which none is.
        text.extend([b"a\n".repeat(BLOCK), b"\n".repeat(BLOCK), b" ".repeat(BLOCK)].concat());
        let blocks = text.as_chunks::<BLOCK>().0;
        let is_in = |index: usize| text.get(index).is_some_and(|&byte| S::CLASS[usize::from(byte)]);
        let expected: Vec<u32> = (0..text.len())
            .filter(|&index| is_place(is_in(index.wrapping_sub(1)), is_in(index)))
            .map(|index| index as u32)
            .collect();
        let mut out = [0; 2048];
        let count = find_with::<S>(portable_class::<S>, &mut Sweep::default(), blocks, &mut out);
        assert_eq!(out[..count], expected);
        out.fill(0);
        let count = find::<S>(&mut Sweep::default(), blocks, &mut out);
        assert_eq!(out[..count], expected);
        #[cfg(target_arch = "x86_64")]
        for path in [avx2::find::<S>, avx512::find::<S>] {
            out.fill(0);
            if let Some(count) = path(&mut Sweep::default(), blocks, &mut out) {
                assert_eq!(out[..count], expected);
            }
        }
    }

    #[test]
    fn every_path_agrees_with_the_definition_on_every_byte() {
        assert_every_path_finds::<TokenBorders>(|before, own| before != own);
        assert_every_path_finds::<LineMarks>(|_, own| own);
    }
}
