//! Remembers what each token means, so that most tokens cost one look-up and no branch.
//!
//! Entries lie in the order of their first use, so the common tokens share a few cache lines.
//! A full table is emptied: memory is fixed, and a hostile input can only cause misses.

use super::neighbours::Neighbours;
use super::token::Item;
use crate::format::ascii::before;

/// How many tokens are sieved at once.
pub(super) const GROUP: usize = 64;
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
    pub fn new([start, end]: [u32; 2], meaning: u64) -> Self {
        Self { start, end, verdict: Verdict(meaning as u32) }
    }
}

/// For each length, the masks of a short key, and whether the token is too long for one.
static SHORT_KEEP: [[u64; 4]; SHORT + 2] = {
    let mut masks = [[0; 4]; SHORT + 2];
    let mut len = 1;
    while len < SHORT + 2 {
        masks[len] = masks[len - 1];
        masks[len][(len - 1) / 8] |= 0xff << ((len - 1) % 8 * 8);
        len += 1;
    }
    masks
};

#[inline(always)]
fn word_at(bytes: &[u8], index: usize) -> u64 {
    u64::from_le_bytes(bytes.as_chunks::<8>().0[index])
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
    std::array::from_fn(|index| word_at(bytes, index) & word_at(mask, index))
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

    /// Looks up a group of tokens, and returns one bit for each that is unknown or has something to
    /// do where it stands. `padded` has 64 bytes to spare after every token.
    ///
    /// Each token's word of meaning goes to `meanings`: all ones if it is unknown.
    /// No store's address depends on a look-up, so the processor can overlap them all.
    #[inline(never)]
    pub fn sieve(&mut self, tokens: &[[u32; 2]], padded: &[u8], meanings: &mut [u64; GROUP]) -> u64 {
        if self.items.len() > MOST_ITEMS {
            self.short.clear();
            self.long.clear();
            self.items.clear();
        }
        let (slots, entries) = (&*self.short.slots, &*self.short.entries);
        let mut has_items = 0;
        for (&[start, end], meaning) in tokens.iter().zip(meanings.iter_mut()).rev() {
            let (start, len) = (start as usize, (end - start) as usize);
            let near = &padded[start..start + SHORT];
            let keep = &SHORT_KEEP[len.min(SHORT + 1)];
            let key: [u64; 3] = std::array::from_fn(|index| word_at(near, index) & keep[index]);
            let entry = &entries[usize::from(slots[hash_of(&key) % SLOTS]) % ENTRIES];
            *meaning = entry[3] | 0u64.wrapping_sub((difference(&key, entry) | keep[3] != 0).into());
            has_items = has_items << 1 | u64::from(*meaning != 0);
        }
        let mut leads = has_items;
        while has_items != 0 {
            let place = has_items.trailing_zeros() as usize % GROUP;
            has_items &= has_items - 1;
            let [start, end] = tokens[place].map(|border| border as usize);
            let needs = Neighbours::from_bits((meanings[place] >> 32) as u32);
            leads ^= u64::from(!needs.admit(before(padded, start), padded[end], padded[end + 1])) << place;
        }
        leads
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
        let first = if items.is_empty() { 0 } else { self.items.len() };
        let meaning = u64::from(needs.bits()) << 32 | (first << 10 | items.len()) as u64;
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
