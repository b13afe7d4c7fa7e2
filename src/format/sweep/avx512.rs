//! The sweep in AVX-512, which classifies a whole block and packs its places in a few instructions.

use std::arch::x86_64::{
    __m128i, _mm512_add_epi32, _mm512_cvtepu8_epi32, _mm512_maskz_compress_epi8, _mm512_movepi8_mask,
    _mm512_permutex2var_epi8, _mm512_set1_epi32,
};
use std::array::from_fn;

use bytemuck::cast;

use super::{BLOCK, LANES, Sought, Sweep};

/// As [`super::find`], if the processor can.
#[allow(unsafe_code)]
pub(super) fn find<S: Sought>(sweep: &mut Sweep, blocks: &[[u8; BLOCK]], out: &mut [u32]) -> Option<usize> {
    let is_available = is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512vbmi")
        && is_x86_feature_detected!("avx512vbmi2")
        && is_x86_feature_detected!("popcnt");
    // SAFETY: the processor has every feature that the function is compiled for.
    is_available.then(|| unsafe { find_unchecked::<S>(sweep, blocks, out) })
}

#[target_feature(enable = "avx512bw,avx512vbmi,avx512vbmi2,popcnt")]
fn find_unchecked<S: Sought>(sweep: &mut Sweep, blocks: &[[u8; BLOCK]], out: &mut [u32]) -> usize {
    let [low_half, high_half] = cast(from_fn::<u8, 128, _>(|byte| u8::from(S::CLASS[byte]) << 7));
    let counting = cast(from_fn::<u8, BLOCK, _>(|index| index as u8));
    let (mut count, Sweep { mut offset, mut before }) = (0, *sweep);
    for &block in blocks {
        let bytes = cast(block);
        let as_ascii = _mm512_movepi8_mask(_mm512_permutex2var_epi8(low_half, bytes, high_half));
        let others = _mm512_movepi8_mask(bytes);
        let class = if S::CLASS[0x80] { as_ascii | others } else { as_ascii & !others };
        let places = S::places(class, before);
        let packed: [__m128i; BLOCK / LANES] = cast(_mm512_maskz_compress_epi8(places, counting));
        let (found, start) = (places.count_ones() as usize, _mm512_set1_epi32(offset as i32));
        let slots = out[count..][..BLOCK].as_chunks_mut::<LANES>().0;
        for (quarter, (slots, packed)) in slots.iter_mut().zip(packed).enumerate() {
            if quarter * LANES > S::USUAL && quarter * LANES >= found {
                break;
            }
            *slots = cast(_mm512_add_epi32(_mm512_cvtepu8_epi32(packed), start));
        }
        (count, before) = (count + found, class >> 63);
        offset += BLOCK as u32;
    }
    *sweep = Sweep { offset, before };
    count
}
