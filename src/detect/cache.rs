//! Remembers what each token means, so that most tokens cost one look-up and no branch.
//!
//! Entries lie in the order of their first use, so the common tokens share a few cache lines.
//! A full table is emptied: memory is fixed, and a hostile input can only cause misses.

use super::neighbours::Neighbours;
use super::token::Item;

const SHORT: usize = 24;
const LONG: usize = 64;
const ENTRIES: usize = 1 << 13;
const SLOTS: usize = 4 * ENTRIES;
const MOST_ITEMS: usize = 1 << 16;

/// A run of [`Cache::items`]: its start above the low ten bits, its length in them.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Verdict(u32);

impl Verdict {
    const UNKNOWN: Self = Self(u32::MAX);
    const LONGEST: usize = (1 << 10) - 1;
}

/// A token that needs a closer look.
#[derive(Clone, Copy)]
pub(super) struct Lead {
    pub start: u32,
    pub end: u32,
    verdict: Verdict,
}

impl Lead {
    pub const NONE: Self = Self { start: 0, end: 0, verdict: Verdict::UNKNOWN };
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

/// An entry is a token, then one word with its verdict and the neighbours that the verdict needs.
/// Entry 0 stays empty. All is plain numbers, so a fresh table is untouched zero pages.
struct Table<const WORDS: usize> {
    slots: Box<[u16; SLOTS]>,
    entries: Box<[[u64; WORDS]; ENTRIES]>,
    last: usize,
}

impl<const WORDS: usize> Table<WORDS> {
    fn new() -> Self {
        let slots = vec![0; SLOTS].try_into().expect("the lengths are equal");
        Self { slots, entries: vec![[0; WORDS]; ENTRIES].try_into().expect("the lengths are equal"), last: 0 }
    }

    #[inline(always)]
    fn entry_at(&self, slot: usize) -> &[u64; WORDS] {
        &self.entries[usize::from(self.slots[slot % SLOTS]) % ENTRIES]
    }

    /// A token has two slots. The first to come, which is likely the commoner, keeps its first.
    #[inline(always)]
    fn get<const KEY: usize>(&self, key: &[u64; KEY]) -> Option<Verdict> {
        let hash = hash_of(key);
        let mut entries = [hash, hash >> 16].into_iter().map(|slot| self.entry_at(slot));
        entries.find(|entry| difference(key, *entry) == 0).map(|entry| Verdict(entry[KEY] as u32))
    }

    fn put<const KEY: usize>(&mut self, key: &[u64; KEY], meaning: u64) {
        if self.last + 1 == ENTRIES {
            self.clear();
        }
        self.last += 1;
        self.entries[self.last][..KEY].copy_from_slice(key);
        self.entries[self.last][KEY] = meaning;
        let hash = hash_of(key);
        let slot = if self.slots[hash % SLOTS] == 0 { hash } else { hash >> 16 };
        self.slots[slot % SLOTS] = self.last as u16;
    }

    fn clear(&mut self) {
        self.slots.fill(0);
        self.last = 0;
    }
}

pub(super) struct Cache {
    short: Table<4>,
    long: Table<9>,
    items: Vec<Item>,
}

/// The token's bytes with zeros after them. Tokens hold no zero, so this also fixes the length.
#[inline(always)]
fn key_of<const WORDS: usize>(bytes: &[u8], len: usize) -> [u64; WORDS] {
    let (bytes, mask) = (&bytes[..WORDS * 8], &KEEP[LONG - len.min(LONG)..][..WORDS * 8]);
    let word = |bytes: &[u8], index: usize| u64::from_le_bytes(bytes.as_chunks::<8>().0[index]);
    std::array::from_fn(|index| word(bytes, index) & word(mask, index))
}

#[inline(always)]
fn hash_of<const WORDS: usize>(key: &[u64; WORDS]) -> usize {
    let folded = key[1..].iter().fold(0u64, |sum, &word| sum.rotate_left(23).wrapping_add(word));
    let product = u128::from(key[0] ^ 0x9e37_79b9_7f4a_7c15) * u128::from(folded ^ 0xd6e8_feb8_6659_fd93);
    (product as u64 ^ (product >> 64) as u64) as usize
}

#[inline(always)]
fn difference(key: &[u64], slot: &[u64]) -> u64 {
    key.iter().zip(slot).fold(0, |differs, (a, b)| differs | (a ^ b))
}

impl Cache {
    pub fn new() -> Self {
        Self { short: Table::new(), long: Table::new(), items: Vec::new() }
    }

    /// Writes the tokens that are unknown, or have something to do where they stand, to `leads`.
    /// `padded` has 64 bytes to spare after every token.
    #[inline(never)]
    pub fn sieve<'a>(&mut self, tokens: &[[u32; 2]], padded: &[u8], leads: &'a mut [Lead]) -> &'a [Lead] {
        if self.items.len() > MOST_ITEMS {
            self.short.clear();
            self.long.clear();
            self.items.clear();
        }
        let mut count = 0;
        for &[start, end] in tokens {
            let len = (end - start) as usize;
            let near = &padded[start as usize..][..32];
            let key = key_of::<3>(near, len);
            let slot = self.short.entry_at(hash_of(&key));
            let is_unknown = (difference(&key, slot) != 0) | (len > SHORT);
            let before = padded.get((start as usize).wrapping_sub(1)).copied().unwrap_or(b'\n');
            let after = len.min(SHORT);
            let has_work =
                Neighbours::from_bits((slot[3] >> 32) as u32).admit(before, near[after], near[after + 1]);
            leads[count] =
                Lead { start, end, verdict: Verdict(slot[3] as u32 | 0u32.wrapping_sub(is_unknown.into())) };
            count += usize::from(is_unknown | has_work);
        }
        &leads[..count]
    }

    #[inline]
    pub fn get(&self, padded: &[u8], lead: Lead) -> Option<Verdict> {
        let (token, len) = (&padded[lead.start as usize..], (lead.end - lead.start) as usize);
        match len {
            _ if lead.verdict != Verdict::UNKNOWN => Some(lead.verdict),
            ..=SHORT => self.short.get(&key_of::<3>(token, len)),
            _ if len <= LONG => self.long.get(&key_of::<8>(token, len)),
            _ => None,
        }
    }

    pub fn put(&mut self, padded: &[u8], lead: Lead, items: &[Item], needs: Neighbours) {
        let (token, len) = (&padded[lead.start as usize..], (lead.end - lead.start) as usize);
        if len > LONG || items.len() > Verdict::LONGEST {
            return;
        }
        let meaning = u64::from(needs.bits()) << 32 | (self.items.len() << 10 | items.len()) as u64;
        self.items.extend_from_slice(items);
        if len <= SHORT {
            self.short.put(&key_of::<3>(token, len), meaning);
        } else {
            self.long.put(&key_of::<8>(token, len), meaning);
        }
    }

    #[inline]
    pub fn items(&self, verdict: Verdict) -> &[Item] {
        &self.items[verdict.0 as usize >> 10..][..verdict.0 as usize & Verdict::LONGEST]
    }
}
