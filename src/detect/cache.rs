//! Remembers what each token means, so that most tokens cost one look-up.
//!
//! The tables are direct-mapped: a newcomer takes the slot, so memory is fixed and a hostile
//! input can only cause misses.

use super::token::Item;

const SHORT: usize = 16;
const LONG: usize = 64;
const MOST_ITEMS: usize = 1 << 16;

/// A run of [`Cache::items`]: its start above the low ten bits, its length in them.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Verdict(u32);

impl Verdict {
    pub const NOTHING: Self = Self(0);
    const LONGEST: usize = (1 << 10) - 1;
}

/// Ones, then zeros: a window into it keeps the first bytes of a load.
static KEEP: [u8; 2 * LONG] = {
    let mut mask = [0; 2 * LONG];
    let mut index = 0;
    while index < LONG {
        mask[index] = 0xff;
        index += 1;
    }
    mask
};

/// Slots are plain numbers, so that a fresh table is untouched zero pages. The last is the verdict.
pub(super) struct Cache {
    short: Vec<[u64; 3]>,
    long: Vec<[u64; 9]>,
    items: Vec<Item>,
}

/// The token's bytes with zeros after them. Tokens hold no zero, so this also fixes the length.
#[inline(always)]
fn key_of<const WORDS: usize>(padded: &[u8], start: usize, len: usize) -> [u64; WORDS] {
    let (bytes, mask) = (&padded[start..start + WORDS * 8], &KEEP[LONG - len..][..WORDS * 8]);
    let word = |bytes: &[u8], index: usize| u64::from_le_bytes(bytes.as_chunks::<8>().0[index]);
    std::array::from_fn(|index| word(bytes, index) & word(mask, index))
}

#[inline(always)]
fn slot_of<const WORDS: usize>(key: &[u64; WORDS], slots: usize) -> usize {
    let mix = |hash: u64, pair: &[u64; 2]| {
        let product =
            u128::from(pair[0] ^ 0x9e37_79b9_7f4a_7c15 ^ hash) * u128::from(pair[1] ^ 0xd6e8_feb8_6659_fd93);
        product as u64 ^ (product >> 64) as u64
    };
    key.as_chunks::<2>().0.iter().fold(0, mix) as usize & (slots - 1)
}

impl Cache {
    /// `slots` is a power of two.
    pub fn new(slots: usize) -> Self {
        Self { short: vec![[0; 3]; slots], long: vec![[0; 9]; slots / 2], items: Vec::new() }
    }

    /// `padded` has 64 bytes to spare after every token.
    #[inline(always)]
    pub fn get(&self, padded: &[u8], start: usize, len: usize) -> Option<Verdict> {
        if len <= SHORT {
            let key = key_of::<2>(padded, start, len);
            let slot = &self.short[slot_of(&key, self.short.len())];
            return ((slot[0] ^ key[0]) | (slot[1] ^ key[1]) == 0).then_some(Verdict(slot[2] as u32));
        }
        if len > LONG {
            return None;
        }
        let key = key_of::<8>(padded, start, len);
        let slot = &self.long[slot_of(&key, self.long.len())];
        (key.iter().zip(slot).fold(0, |differs, (a, b)| differs | (a ^ b)) == 0)
            .then_some(Verdict(slot[8] as u32))
    }

    pub fn put(&mut self, padded: &[u8], start: usize, len: usize, items: &[Item]) {
        if len > LONG || items.len() > Verdict::LONGEST {
            return;
        }
        if self.items.len() > MOST_ITEMS {
            *self = Self::new(self.short.len());
        }
        let verdict = if items.is_empty() { 0 } else { (self.items.len() << 10 | items.len()) as u64 };
        self.items.extend_from_slice(items);
        if len <= SHORT {
            let key = key_of::<2>(padded, start, len);
            let slot = slot_of(&key, self.short.len());
            self.short[slot] = [key[0], key[1], verdict];
        } else {
            let key = key_of::<8>(padded, start, len);
            let slot = slot_of(&key, self.long.len());
            self.long[slot][..8].copy_from_slice(&key);
            self.long[slot][8] = verdict;
        }
    }

    #[inline]
    pub fn items(&self, verdict: Verdict) -> &[Item] {
        &self.items[verdict.0 as usize >> 10..][..verdict.0 as usize & Verdict::LONGEST]
    }
}
