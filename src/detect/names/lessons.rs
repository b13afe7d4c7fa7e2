//! What the first pass has seen, as a set that merges to the same result in any order.

use foldhash::{HashMap, HashSet};

use crate::pseudonym::Kind;
use crate::rules::RuleId;

/// A run that learns more names is refused, so memory has a ceiling.
pub(super) const MOST_NAMES: usize = 1_000_000;
const MOST_MET: usize = 1 << 14;

#[derive(Clone, Default)]
pub(crate) struct Lessons {
    /// For each name, the first rule in the set that taught it.
    names: HashMap<(Kind, Box<[u8]>), RuleId>,
    /// Values that have been judged already, whether they were learned or not.
    met: HashMap<RuleId, HashSet<Box<[u8]>>>,
}

impl Lessons {
    pub fn add(&mut self, kind: Kind, value: &[u8], rule: RuleId) {
        let is_case_sensitive = matches!(kind, Kind::Credential | Kind::Custom(_));
        let value = if is_case_sensitive { value.to_vec() } else { value.to_ascii_lowercase() };
        self.insert((kind, value.into()), rule);
    }

    /// Returns whether `other` held a name that is new here.
    pub fn merge(&mut self, other: Self) -> bool {
        let before = self.names.len();
        other.names.into_iter().for_each(|(name, rule)| self.insert(name, rule));
        self.names.len() > before
    }

    /// In no particular order. Credentials are among them, and must never be written.
    pub fn iter(&self) -> impl Iterator<Item = (Kind, &[u8], RuleId)> {
        self.names.iter().map(|((kind, value), rule)| (*kind, &value[..], *rule))
    }

    pub(super) fn is_overfull(&self) -> bool {
        self.names.len() > MOST_NAMES
    }

    /// Notes that `rule` found `value`, and returns whether it had before.
    pub(in crate::detect) fn has_met(&mut self, rule: RuleId, value: &[u8]) -> bool {
        let met = self.met.entry(rule).or_default();
        if met.len() > MOST_MET {
            met.clear();
        }
        met.contains(value) || value.len() <= 256 && !met.insert(value.into())
    }

    fn insert(&mut self, name: (Kind, Box<[u8]>), rule: RuleId) {
        if !self.is_overfull() {
            self.names.entry(name).and_modify(|first| *first = rule.min(*first)).or_insert(rule);
        }
    }
}
