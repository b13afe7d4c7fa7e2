//! Keeps learned credentials out of private files, also where a rule took one for a name.

use foldhash::HashSet;

use crate::detect::Lessons;
use crate::pseudonym::Kind;

pub(super) struct Credentials(HashSet<Vec<u8>>);

impl Credentials {
    pub fn of(lessons: &Lessons) -> Self {
        let credentials = lessons.iter().filter(|(kind, ..)| *kind == Kind::Credential);
        Self(credentials.map(|(_, value, _)| value.to_ascii_lowercase()).collect())
    }

    pub fn hold(&self, value: &[u8]) -> bool {
        !self.0.is_empty() && self.0.contains(&value.to_ascii_lowercase())
    }
}
