//! What a run did, in numbers. They hold no value, so they are safe to show.

use std::collections::BTreeMap;

use super::Cleaner;
use crate::pseudonym::Kind;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Counts {
    /// Replacements, by the kind that reports show.
    pub replaced: BTreeMap<Kind, u64>,
    /// Places where an ambiguous name was left.
    pub ambiguous: u64,
    /// Addresses that lay in the pseudonyms' range already.
    pub masked_addresses: u64,
    /// Pasted logs whose line breaks were put back.
    pub restored_logs: u64,
    pub bytes: u64,
}

impl Counts {
    pub fn of(cleaners: &[Cleaner]) -> Self {
        let mut sum = Self::default();
        cleaners.iter().for_each(|cleaner| sum.add(&cleaner.counts));
        sum
    }

    pub fn add(&mut self, other: &Self) {
        for (&kind, count) in &other.replaced {
            *self.replaced.entry(kind).or_default() += count;
        }
        self.ambiguous += other.ambiguous;
        self.masked_addresses += other.masked_addresses;
        self.restored_logs += other.restored_logs;
        self.bytes += other.bytes;
    }
}
