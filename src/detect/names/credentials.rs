//! Keeps learned credentials out of private files, also where a rule took one for a name.

use foldhash::HashSet;

use super::Lessons;
use crate::pseudonym::Kind;
use crate::rules::{Action, Rules};

pub(crate) struct Credentials(HashSet<Vec<u8>>);

impl Credentials {
    /// Whatever a rule redacts counts as one.
    pub fn of(lessons: &Lessons, rules: &Rules) -> Self {
        let credentials = lessons.iter().filter(|&(kind, _, rule)| {
            kind == Kind::Credential
                || rules.get(rule).is_some_and(|rule| rule.kind == kind && rule.action == Action::Redact)
        });
        Self(credentials.map(|(_, value, _)| value.to_ascii_lowercase()).collect())
    }

    /// Whether `value` is a credential, or has one for a label or a word.
    pub fn stand_in(&self, value: &[u8]) -> bool {
        !self.0.is_empty() && {
            let lower = value.to_ascii_lowercase();
            let labels = lower.split(|byte| b".@".contains(byte));
            let words = lower.split(|byte| !byte.is_ascii_alphanumeric());
            labels.chain(words).chain([&lower[..]]).any(|part| self.0.contains(part))
        }
    }
}
