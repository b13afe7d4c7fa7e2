//! What the first pass has seen, as a set that merges to the same result in any order.

use foldhash::HashMap;

use crate::pseudonym::Kind;
use crate::rules::RuleId;

/// A run that learns more names is refused, so memory has a ceiling.
pub(super) const MOST_NAMES: usize = 1_000_000;

#[derive(Clone, Default)]
pub(crate) struct Lessons {
    /// For each name, the first rule in the set that taught it.
    names: HashMap<(Kind, Box<[u8]>), RuleId>,
}

impl Lessons {
    pub fn add(&mut self, kind: Kind, value: &[u8], rule: RuleId) {
        let is_case_sensitive = matches!(kind, Kind::Credential | Kind::Custom(_));
        let value = if is_case_sensitive { value.to_vec() } else { value.to_ascii_lowercase() };
        self.insert((kind, value.into()), rule);
    }

    pub fn merge(&mut self, other: Self) {
        other.names.into_iter().for_each(|(name, rule)| self.insert(name, rule));
    }

    /// Those of `others` that are not here.
    pub fn lacking(&self, mut others: Self) -> Self {
        others.names.retain(|name, _| !self.names.contains_key(name));
        others
    }

    pub fn len(&self) -> usize {
        self.names.len()
    }

    /// In no particular order. Credentials are among them, and must never be written.
    pub fn iter(&self) -> impl Iterator<Item = (Kind, &[u8], RuleId)> {
        self.names.iter().map(|((kind, value), rule)| (*kind, &value[..], *rule))
    }

    pub fn is_overfull(&self) -> bool {
        self.names.len() > MOST_NAMES
    }

    fn insert(&mut self, name: (Kind, Box<[u8]>), rule: RuleId) {
        if !self.is_overfull() {
            self.names.entry(name).and_modify(|first| *first = rule.min(*first)).or_insert(rule);
        }
    }
}
