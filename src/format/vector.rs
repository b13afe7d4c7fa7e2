//! Tests on 16 bytes at once, in the vector instructions that the whole target family has.

use wide::u8x16;

pub(super) const LANES: usize = 16;

#[inline(always)]
fn within(bytes: u8x16, low: u8x16, span: u8x16) -> u8x16 {
    let offset = bytes - low;
    offset.min(span).simd_eq(offset)
}

#[inline(always)]
fn between(bytes: u8x16, low: u8, high: u8) -> u8x16 {
    within(bytes, u8x16::splat(low), u8x16::splat(high - low))
}

#[inline(always)]
fn is(bytes: u8x16, byte: u8) -> u8x16 {
    bytes.simd_eq(u8x16::splat(byte))
}

/// One bit for each byte of `[A-Za-z0-9._-]`.
#[inline(always)]
pub(super) fn token_bits(bytes: &[u8; LANES]) -> u32 {
    let bytes = u8x16::new(*bytes);
    let letters = between(bytes | u8x16::splat(0x20), b'a', b'z');
    (letters | between(bytes, b'0', b'9') | between(bytes, b'-', b'.') | is(bytes, b'_')).to_bitmask()
}

/// How many bytes of `text` come before the first that can start an escape.
pub(super) fn first_escape_byte(text: &[u8]) -> usize {
    let flags = |bytes: &[u8; LANES]| {
        let bytes = u8x16::new(*bytes);
        is(bytes, b'\\')
            | between(bytes, b'%', b'&')
            | is(bytes, 0x1b)
            | is(bytes, 0)
            | is(bytes, b'\r')
            | is(bytes, 0xc2)
    };
    let (pairs, rest) = text.as_chunks::<{ 2 * LANES }>();
    for (index, pair) in pairs.iter().enumerate() {
        let halves = pair.as_chunks().0;
        let (first, second) = (flags(&halves[0]), flags(&halves[1]));
        if (first | second).to_bitmask() != 0 {
            return index * 2 * LANES
                + (first.to_bitmask() | second.to_bitmask() << LANES).trailing_zeros() as usize;
        }
    }
    text.len() - rest.len()
        + rest.iter().position(|byte| b"\\%&\x1b\0\r\xc2".contains(byte)).unwrap_or(rest.len())
}

/// Sixteen bytes of a fixed form, in which `9` is any digit, `f` any hex digit and `?` anything.
pub(super) struct Template {
    low: [u8; LANES],
    span: [u8; LANES],
    takes_letters: [u8; LANES],
}

impl Template {
    pub const fn new(shape: &[u8; LANES]) -> Self {
        let mut template = Self { low: *shape, span: [0; LANES], takes_letters: [0; LANES] };
        let mut index = 0;
        while index < LANES {
            (template.low[index], template.span[index]) = match shape[index] {
                b'9' | b'f' => (b'0', 9),
                b'?' => (0, u8::MAX),
                byte => (byte, 0),
            };
            template.takes_letters[index] = if shape[index] == b'f' { u8::MAX } else { 0 };
            index += 1;
        }
        template
    }

    /// Whether `text` has this form from `start` on.
    #[inline(always)]
    pub fn fits(&self, text: &[u8], start: usize) -> bool {
        text.get(start..).and_then(<[u8]>::first_chunk).is_some_and(|bytes| {
            let bytes = u8x16::new(*bytes);
            let letters = between(bytes | u8x16::splat(0x20), b'a', b'f') & u8x16::new(self.takes_letters);
            (within(bytes, u8x16::new(self.low), u8x16::new(self.span)) | letters).to_bitmask() == 0xffff
        })
    }
}
