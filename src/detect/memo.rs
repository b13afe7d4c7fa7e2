//! Remembers what each record held, so that one that repeats is not searched again.
//!
//! Without their headers, half the records of a log repeat. A record is known by a 64-bit hash with
//! a random seed, in a table of fixed size. This rests on the rule that no context leaves its record.

use std::hint::black_box;
use std::num::NonZero;

use super::Finding;
use super::results::Spans;
use super::suspect::Sign;
use crate::format::{Records, Span, View};

const SLOTS: usize = 1 << 14;
/// For so many records a small table does. Most base64 strings, paths and fixtures have no more.
const FEW: usize = 1 << 8;
const MOST_NOTES: usize = 1 << 15;

/// One of a record's [`Spans`], by its offsets in the record.
enum Note {
    Finding(Finding),
    Ambiguous(Span),
    Suspect(Sign, Span),
    MaskedAddress(Span),
}

/// What a record held.
#[derive(Clone, Copy)]
enum Held {
    /// A run of [`Memo::notes`].
    Notes(u32, u32),
    /// Whatever the fresh record of this number holds. If an earlier chunk had it, that was nothing.
    Pending(u64),
}

const PENDING: u64 = 1 << 63;

impl Held {
    /// Slots are plain numbers, so that a fresh table is untouched zero pages.
    fn bits(self) -> u64 {
        match self {
            Self::Notes(start, end) => u64::from(start) << 32 | u64::from(end),
            Self::Pending(number) => number | PENDING,
        }
    }

    fn from_bits(bits: u64) -> Self {
        if bits >= PENDING {
            Self::Pending(bits - PENDING)
        } else {
            Self::Notes((bits >> 32) as u32, bits as u32)
        }
    }
}

struct Entry {
    /// Among the records of the chunk.
    place: usize,
    held: Held,
}

pub(super) struct Memo {
    /// A record's hash, and what it held.
    slots: Vec<[u64; 2]>,
    notes: Vec<Note>,
    /// The records of this chunk that have to be searched, and those that may hold something again.
    fresh: Vec<Entry>,
    repeats: Vec<Entry>,
    /// How many records of earlier chunks were fresh.
    earlier: u64,
}

impl Memo {
    pub fn new() -> Self {
        Self {
            slots: vec![[0; 2]; FEW],
            notes: Vec::new(),
            fresh: Vec::new(),
            repeats: Vec::new(),
            earlier: 0,
        }
    }

    /// Makes `view` that of the records that have not been seen. If they hold anything, [`Self::complete`] must follow.
    pub fn show_fresh(&mut self, raw: &[u8], records: &Records, view: &mut View) {
        if self.notes.len() > MOST_NOTES {
            self.notes.clear();
            self.slots.iter_mut().filter(|[_, held]| *held < PENDING).for_each(|slot| *slot = [0; 2]);
        }
        if self.slots.len() == FEW && self.earlier + records.hashes().len() as u64 > FEW as u64 {
            self.slots = vec![[0; 2]; SLOTS];
        }
        let last_slot = self.slots.len() - 1;
        let hashes = records.hashes().iter().map(|hash| hash.map(NonZero::get));
        // With no branch between them, the waits for these slots overlap.
        black_box(
            hashes.clone().fold(0, |sum, hash| sum ^ self.slots[hash.unwrap_or(0) as usize & last_slot][0]),
        );
        self.earlier += self.fresh.len() as u64;
        self.fresh.clear();
        self.repeats.clear();
        let held_nothing = PENDING..PENDING + self.earlier;
        for (place, hash) in hashes.enumerate() {
            let held = Held::Pending(self.earlier + self.fresh.len() as u64);
            match hash.map(|hash| (hash, &mut self.slots[hash as usize & last_slot])) {
                Some((hash, [known, bits])) if *known == hash => {
                    if !held_nothing.contains(bits) {
                        self.repeats.push(Entry { place, held: Held::from_bits(*bits) });
                    }
                    continue;
                }
                Some((hash, slot)) => *slot = [hash, held.bits()],
                None => {}
            }
            self.fresh.push(Entry { place, held });
        }
        view.clear_for(raw);
        view.extend(raw, records, self.fresh.iter().map(|entry| entry.place));
    }

    /// Notes the sorted `spans` of the fresh records. Then adds to `view` and `spans` the repeats that
    /// hold something.
    pub fn complete(&mut self, raw: &[u8], records: &Records, view: &mut View, spans: &mut Spans) {
        self.note(records, view, spans);
        self.repeats.retain_mut(|repeat| {
            if let Held::Pending(number) = repeat.held {
                repeat.held = self.fresh[(number - self.earlier) as usize].held;
            }
            matches!(repeat.held, Held::Notes(..))
        });
        view.extend(raw, records, self.repeats.iter().map(|entry| entry.place));
        for (repeat, record) in self.repeats.iter().zip(view.records().skip(self.fresh.len())) {
            let Held::Notes(first, end) = repeat.held else { unreachable!("the others were dropped") };
            let moved = |span: &Span| span.start + record.start..span.end + record.start;
            for note in &self.notes[first as usize..end as usize] {
                match note {
                    Note::Finding(finding) => {
                        spans.findings.push(Finding { span: moved(&finding.span), ..*finding })
                    }
                    Note::Ambiguous(span) => spans.ambiguous.push(moved(span)),
                    Note::Suspect(sign, span) => spans.suspects.push((*sign, moved(span))),
                    Note::MaskedAddress(span) => spans.masked_addresses.push(moved(span)),
                }
            }
        }
    }

    fn note(&mut self, records: &Records, view: &View, spans: &Spans) {
        let last_slot = self.slots.len() - 1;
        let (mut findings, mut ambiguous) = (&spans.findings[..], &spans.ambiguous[..]);
        let (mut suspects, mut masked) = (&spans.suspects[..], &spans.masked_addresses[..]);
        for (entry, record) in self.fresh.iter_mut().zip(view.records()) {
            let findings = take_before(&mut findings, record.end, |finding| &finding.span);
            let ambiguous = take_before(&mut ambiguous, record.end, |span| span);
            let suspects = take_before(&mut suspects, record.end, |(_, span)| span);
            let masked = take_before(&mut masked, record.end, |span| span);
            if findings.len() + ambiguous.len() + suspects.len() + masked.len() > 0
                && let Some(hash) = records.hashes()[entry.place].map(NonZero::get)
            {
                let (start, notes) = (self.notes.len() as u32, &mut self.notes);
                debug_assert!(
                    findings.iter().all(|found| found.span.end < record.end),
                    "a finding leaves its record"
                );
                let moved = |span: &Span| span.start - record.start..span.end - record.start;
                notes.extend(
                    findings
                        .iter()
                        .map(|found| Note::Finding(Finding { span: moved(&found.span), ..*found })),
                );
                notes.extend(ambiguous.iter().map(|span| Note::Ambiguous(moved(span))));
                notes.extend(suspects.iter().map(|(sign, span)| Note::Suspect(*sign, moved(span))));
                notes.extend(masked.iter().map(|span| Note::MaskedAddress(moved(span))));
                entry.held = Held::Notes(start, notes.len() as u32);
                self.slots[hash as usize & last_slot] = [hash, entry.held.bits()];
            }
        }
    }
}

/// Takes from the front of the sorted `items` those that start before `end`.
#[inline]
fn take_before<'a, T>(items: &mut &'a [T], end: usize, span_of: impl Fn(&T) -> &Span) -> &'a [T] {
    let (taken, rest) = items.split_at(items.iter().take_while(|item| span_of(item).start < end).count());
    *items = rest;
    taken
}
