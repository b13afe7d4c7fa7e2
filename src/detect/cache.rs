//! Remembers what each token means, so that most tokens cost one look-up and no branch.
//!
//! Entries lie in the order of their first use, so the common tokens share a few cache lines.
//! A full table is emptied: memory is fixed, and a hostile input can only cause misses.

use super::neighbours::Neighbours;
use super::token::Item;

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
    pub const UNKNOWN: Self = Self(u32::MAX);
    const LONGEST: usize = (1 << 10) - 1;
}

/// A token that needs a closer look.
#[derive(Clone, Copy)]
pub(super) struct Lead {
    pub start: u32,
    pub end: u32,
    pub verdict: Verdict,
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

    /// Looks up a group of tokens, and returns one bit for each that is unknown or has something to
    /// do where it stands. `padded` has 64 bytes to spare after every token.
    ///
    /// No store's address depends on a look-up, so the processor can overlap them all.
    #[inline(never)]
    pub fn sieve(&mut self, tokens: &[[u32; 2]], padded: &[u8], verdicts: &mut [Verdict; GROUP]) -> u64 {
        if self.items.len() > MOST_ITEMS {
            self.short.clear();
            self.long.clear();
            self.items.clear();
        }
        let (slots, entries) = (&*self.short.slots, &*self.short.entries);
        let mut leads = 0;
        for (&[start, end], verdict) in tokens.iter().zip(verdicts).rev() {
            let (start, len) = (start as usize, (end - start) as usize);
            let near = &padded[start..start + 32];
            let kept = len.min(SHORT);
            let key = key_of::<3>(near, kept);
            let entry = &entries[usize::from(slots[hash_of(&key) % SLOTS]) % ENTRIES];
            let is_unknown = (difference(&key, entry) != 0) | (len > SHORT);
            let before = padded.get(start.wrapping_sub(1)).copied().unwrap_or(b'\n');
            let has_work =
                Neighbours::from_bits((entry[3] >> 32) as u32).admit(before, near[kept], near[kept + 1]);
            *verdict = Verdict(entry[3] as u32 | 0u32.wrapping_sub(is_unknown.into()));
            leads = leads << 1 | u64::from(is_unknown | has_work);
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
