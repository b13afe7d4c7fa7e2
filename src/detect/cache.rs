//! Remembers what each token means, so that most tokens cost one look-up and no branch.
//!
//! The tables have a fixed size, and a new token pushes an old one out: a hostile input can only
//! cause misses. An entry holds its token, so a look-up waits for memory only once.

use std::num::NonZero;

use super::neighbours::Neighbours;
use super::token::Item;
use crate::format::ascii::before;

/// How many tokens are sieved at once.
pub(super) const GROUP: usize = 64;
/// The words in the key of a short and of a long token. A token is shorter than its key.
const SHORT: usize = 3;
const LONG: usize = 11;
const MOST_ITEMS: usize = 1 << 16;

/// What a token means: the [`Neighbours`] that it needs, and a run of [`Cache::items`].
#[derive(Clone, Copy, PartialEq)]
struct Meaning(u64);

impl Meaning {
    const NONE: Self = Self(0);
    const LEN_BITS: u32 = 10;

    fn new(needs: Neighbours, first: usize, len: usize) -> Self {
        let items = if len == 0 { 0 } else { first << Self::LEN_BITS | len };
        Self(u64::from(needs.bits()) << 32 | items as u64)
    }

    fn needs(self) -> Neighbours {
        Neighbours::from_bits((self.0 >> 32) as u32)
    }
}

/// Ones, then zeros: a window into it keeps the first bytes of a load.
static KEEP: [[u8; 8 * LONG]; 2] = [[0xff; 8 * LONG], [0; 8 * LONG]];

/// A token's bytes with zeros after them. Tokens hold no zero, so this also fixes the length.
struct Key<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Key<WORDS> {
    /// One of a token that is too long ends in no zero, and so equals none that is stored.
    #[inline(always)]
    fn of(padded: &[u8], [start, end]: [u32; 2]) -> Self {
        let len = (end.wrapping_sub(start) as usize).min(8 * WORDS);
        let bytes = padded[start as usize..start as usize + 8 * WORDS].as_chunks().0;
        let keep = KEEP.as_flattened()[8 * LONG - len..][..8 * WORDS].as_chunks().0;
        Self(std::array::from_fn(|index| u64::from_le_bytes(bytes[index]) & u64::from_le_bytes(keep[index])))
    }

    #[inline(always)]
    fn hash(&self) -> usize {
        let sum_from =
            |first: usize| self.0[first..].iter().step_by(2).fold(0u64, |sum, &word| sum.wrapping_add(word));
        let product = u128::from(sum_from(0)) * u128::from(sum_from(1) ^ 0xd6e8_feb8_6659_fd93);
        (product as u64 ^ (product >> 64) as u64) as usize
    }

    /// The meaning in `entry`, and whether it is this key's. An `Option` would cost a branch.
    #[inline(always)]
    fn meaning_in<const ENTRY: usize>(&self, entry: &[u64; ENTRY]) -> (Meaning, bool) {
        let difference = self.0.iter().zip(entry).fold(0, |differs, (a, b)| differs | (a ^ b));
        (Meaning(entry[WORDS]), difference == 0)
    }
}

/// An entry is a key and then its meaning. All is plain numbers, so a fresh table is untouched zero pages.
struct Table<const WORDS: usize, const ENTRY: usize, const SLOTS: usize> {
    words: Vec<u64>,
    /// The first word that starts a cache line.
    first: usize,
}

impl<const WORDS: usize, const ENTRY: usize, const SLOTS: usize> Table<WORDS, ENTRY, SLOTS> {
    fn new() -> Self {
        const WORDS_PER_LINE: usize = 8;
        let words = vec![0u64; ENTRY * SLOTS + WORDS_PER_LINE];
        Self { first: words.as_ptr().align_offset(8 * WORDS_PER_LINE).min(WORDS_PER_LINE), words }
    }

    #[inline(always)]
    fn entries(&mut self) -> &mut [[u64; ENTRY]; SLOTS] {
        self.words[self.first..].as_chunks_mut().0.first_chunk_mut().expect("there is room for all slots")
    }

    /// Gives a function that looks only in a token's own slot.
    #[inline(always)]
    fn glancer<'a>(&'a mut self, padded: &'a [u8]) -> impl Fn([u32; 2]) -> (Meaning, bool) {
        let entries = &*self.entries();
        #[inline(always)]
        move |token| {
            let key = Key::<WORDS>::of(padded, token);
            key.meaning_in(&entries[key.hash() % SLOTS])
        }
    }

    /// A token that lost its slot waits in the next one, and takes its own back when it comes again.
    #[inline]
    fn get(&mut self, padded: &[u8], token: [u32; 2]) -> Option<Meaning> {
        let (key, entries) = (Key::<WORDS>::of(padded, token), self.entries());
        let slot = key.hash() % SLOTS;
        if key.meaning_in(&entries[slot ^ 1]).1 {
            entries.swap(slot, slot ^ 1);
        }
        let (meaning, is_own) = key.meaning_in(&entries[slot]);
        is_own.then_some(meaning)
    }

    fn put(&mut self, padded: &[u8], token: [u32; 2], meaning: Meaning) {
        let (key, entries) = (Key::<WORDS>::of(padded, token), self.entries());
        let slot = key.hash() % SLOTS;
        if entries[slot][0] != 0 {
            entries[slot ^ 1] = entries[slot];
        }
        entries[slot][..WORDS].copy_from_slice(&key.0);
        entries[slot][WORDS] = meaning.0;
    }
}

pub(super) struct Cache {
    short: Table<SHORT, { SHORT + 1 }, { 1 << 13 }>,
    long: Table<LONG, { LONG + 1 }, { 1 << 12 }>,
    items: Vec<Item>,
    /// Of the group that was sieved last. One counts only if its bit in `known` is set.
    meanings: [Meaning; GROUP],
    known: u64,
}

#[inline(always)]
fn fits([start, end]: [u32; 2], words: usize) -> bool {
    (end.wrapping_sub(start) as usize) < 8 * words
}

/// The places of the ones in `bits`.
#[inline(always)]
pub(super) fn places_of(bits: u64) -> impl Iterator<Item = usize> {
    let mut rest = bits;
    std::iter::from_fn(move || {
        let bits = NonZero::new(rest)?;
        rest &= rest - 1;
        Some(bits.trailing_zeros() as usize)
    })
}

impl Cache {
    pub fn new() -> Self {
        Self {
            short: Table::new(),
            long: Table::new(),
            items: Vec::new(),
            meanings: [Meaning::NONE; GROUP],
            known: 0,
        }
    }

    /// Looks up a group of tokens, and returns one bit for each that is unknown or has something to
    /// do where it stands. `padded` has a long key to spare after every token.
    ///
    /// No store's address depends on a look-up, so the processor can overlap them all.
    #[inline(never)]
    pub fn sieve(&mut self, tokens: &[[u32; 2]], padded: &[u8]) -> u64 {
        if self.items.len() > MOST_ITEMS {
            *self = Self::new();
        }
        let (short, long) = (self.short.glancer(padded), self.long.glancer(padded));
        let (mut unknown, mut meaningful) = (0, 0);
        for (&token, meaning) in tokens.iter().zip(&mut self.meanings).rev() {
            let (found, is_own) = short(token);
            *meaning = found;
            unknown = unknown << 1 | u64::from(!is_own);
            meaningful = meaningful << 1 | u64::from(found != Meaning::NONE);
        }
        meaningful &= !unknown;
        let is_long = |place: usize| u64::from(!fits(tokens[place], SHORT)) << place;
        for place in places_of(places_of(unknown).map(is_long).sum()) {
            let (found, is_own) = long(tokens[place]);
            self.meanings[place] = found;
            unknown ^= u64::from(is_own) << place;
            meaningful |= u64::from(found != Meaning::NONE) << place;
        }
        let mut leads = unknown;
        for place in places_of(meaningful & !unknown) {
            let [start, end] = tokens[place].map(|border| border as usize);
            let (needs, after) = (self.meanings[place].needs(), &padded[end..end + 2]);
            leads |= u64::from(needs.admit(before(padded, start), after[0], after[1])) << place;
        }
        self.known = !unknown;
        leads
    }

    /// The items of the `token` at `place` of the group that was sieved last.
    #[inline]
    pub fn get(&mut self, padded: &[u8], token: [u32; 2], place: usize) -> Option<&[Item]> {
        let meaning = match self.known >> place & 1 {
            1 => self.meanings[place],
            _ if fits(token, SHORT) => self.short.get(padded, token)?,
            _ => self.long.get(padded, token)?,
        };
        let items = meaning.0 as u32 as usize;
        Some(&self.items[items >> Meaning::LEN_BITS..][..items % (1 << Meaning::LEN_BITS)])
    }

    pub fn put(&mut self, padded: &[u8], token: [u32; 2], items: &[Item], needs: Neighbours) {
        if !fits(token, LONG) || items.len() >> Meaning::LEN_BITS > 0 {
            return;
        }
        let meaning = Meaning::new(needs, self.items.len(), items.len());
        self.items.extend_from_slice(items);
        if fits(token, SHORT) {
            self.short.put(padded, token, meaning);
        } else {
            self.long.put(padded, token, meaning);
        }
    }
}
