//! Remembers what each token means, so that most tokens cost one look-up and no branch.
//!
//! The table has a fixed size, and a new token pushes an old one out: a hostile input can only
//! cause misses. A token is known by its fingerprint, so one look-up in 2^48 that should miss hits.

use std::collections::HashMap;
use std::hash::BuildHasher;
use std::hint::black_box;

use foldhash::quality::RandomState;

use super::fingerprint::{Fingerprinter, STEP};
use super::neighbours::Neighbours;
use super::token::Item;
use crate::format::ascii::before;
use crate::format::places_of;

/// How many tokens are sieved at once.
pub(super) const GROUP: usize = 64;
const SLOTS: usize = 1 << 15;
const MEANINGS: usize = 1 << 16;
const MOST_ITEMS: usize = 1 << 17;
/// A token with more is worked out anew each time.
const MOST_ITEMS_OF_ONE: usize = 1 << 10;

/// Places among [`Cache::meanings`].
const NOTHING: usize = 0;
const UNKNOWN: usize = 1;

/// What a token means: the [`Neighbours`] that it needs, and a run of [`Cache::items`].
#[derive(Clone, Copy)]
struct Meaning {
    needs: Neighbours,
    items: [u32; 2],
}

pub(super) struct Cache {
    fingerprinter: Fingerprinter,
    /// A fingerprint XOR the place of its meaning. A fresh table is untouched zero pages.
    slots: Box<[u64; SLOTS]>,
    meanings: Vec<Meaning>,
    items: Vec<Item>,
    /// Of the meanings, by their hashes.
    places: HashMap<u64, usize, RandomState>,
    /// Of the group that was sieved last.
    fingerprints: [u64; GROUP],
}

#[inline(always)]
fn meaning_in(entry: u64, fingerprint: u64) -> usize {
    let rest = entry ^ fingerprint;
    std::hint::select_unpredictable(rest < MEANINGS as u64, rest as usize, UNKNOWN)
}

impl Cache {
    pub fn new() -> Self {
        Self {
            fingerprinter: Fingerprinter::new(),
            slots: vec![0; SLOTS].try_into().expect("the length is the array's"),
            meanings: [Neighbours::default(), Neighbours::ANY]
                .map(|needs| Meaning { needs, items: [0; 2] })
                .into(),
            items: Vec::new(),
            places: HashMap::default(),
            fingerprints: [0; GROUP],
        }
    }

    /// Reading and writing a chunk push the table out of the processor's cache. Before a long text,
    /// fetching it back in order is faster than missing it slot by slot.
    pub fn prepare_for(&self, text_len: usize) {
        const SLOTS_PER_CACHE_LINE: usize = 8;
        if text_len >= SLOTS {
            black_box(self.slots.iter().step_by(SLOTS_PER_CACHE_LINE).fold(0, |sum, slot| sum ^ slot));
        }
    }

    /// Looks up a group of tokens, and returns one bit for each that is unknown or has something to
    /// do where it stands. `padded` has a [`STEP`] to spare after every token.
    ///
    /// Each loop is short and free of branches, so the processor can overlap its waits for memory.
    #[inline(never)]
    pub fn sieve(&mut self, tokens: &[[u32; 2]], padded: &[u8]) -> u64 {
        if self.items.len() > MOST_ITEMS || self.meanings.len() > MEANINGS - GROUP {
            *self = Self::new();
        }
        let fingerprints = &mut self.fingerprints[..tokens.len()];
        let mut long = 0;
        for (&[start, end], fingerprint) in tokens.iter().zip(&mut *fingerprints).rev() {
            let len = end.wrapping_sub(start) as usize;
            *fingerprint = self.fingerprinter.of_short(padded, start as usize, len);
            long = long * 2 + u64::from(len > STEP);
        }
        for place in places_of(long) {
            let [start, end] = tokens[place];
            fingerprints[place] = self.fingerprinter.of_long(&padded[start as usize..end as usize]);
        }
        let entry_of = |fingerprint: u64| self.slots[fingerprint as usize % SLOTS];
        let may_mean_something = fingerprints
            .iter()
            .rfold(0, |bits, &fingerprint| bits * 2 + u64::from(entry_of(fingerprint) != fingerprint));
        let mut leads = 0;
        for place in places_of(may_mean_something) {
            let ([start, end], fingerprint) =
                (tokens[place].map(|border| border as usize), fingerprints[place]);
            let (meaning, after) = (meaning_in(entry_of(fingerprint), fingerprint), &padded[end..end + 2]);
            leads |= u64::from(self.meanings[meaning].needs.admit(before(padded, start), after[0], after[1]))
                << place;
        }
        leads
    }

    /// The items of the token at `place` of the group that was sieved last.
    ///
    /// A token that lost its slot waits in the next one, and takes its own back when it comes again.
    #[inline]
    pub fn get(&mut self, place: usize) -> Option<&[Item]> {
        let fingerprint = self.fingerprints[place];
        let slot = fingerprint as usize % SLOTS;
        let mut meaning = meaning_in(self.slots[slot], fingerprint);
        if meaning == UNKNOWN {
            meaning = meaning_in(self.slots[slot ^ 1], fingerprint);
            if meaning == UNKNOWN {
                return None;
            }
            self.slots.swap(slot, slot ^ 1);
        }
        let [first, end] = self.meanings[meaning].items;
        Some(&self.items[first as usize..end as usize])
    }

    /// Notes what the token at `place` of that group means.
    #[inline]
    pub fn put(&mut self, place: usize, items: &[Item], needs: Neighbours) {
        if items.len() > MOST_ITEMS_OF_ONE {
            return;
        }
        let meaning = if items.is_empty() { NOTHING } else { self.place_of(items, needs) };
        let fingerprint = self.fingerprints[place];
        let slot = fingerprint as usize % SLOTS;
        if self.slots[slot] != 0 {
            self.slots[slot ^ 1] = self.slots[slot];
        }
        self.slots[slot] = fingerprint ^ meaning as u64;
    }

    /// Many tokens mean the same. They share a meaning, so that few have to be fetched from memory.
    fn place_of(&mut self, items: &[Item], needs: Neighbours) -> usize {
        *self.places.entry(self.places.hasher().hash_one((needs, items))).or_insert_with(|| {
            let first = self.items.len() as u32;
            self.items.extend_from_slice(items);
            self.meanings.push(Meaning { needs, items: [first, self.items.len() as u32] });
            self.meanings.len() - 1
        })
    }
}
