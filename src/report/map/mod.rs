//! The private table from pseudonyms back to values. It never holds a credential.

mod file;
mod reveal;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;

use foldhash::HashSet;
pub(crate) use reveal::{Revealed, Revealer};
use serde::{Deserialize, Serialize};

use super::least::Least;
use crate::detect::{Credentials, Lessons, SavedName};
use crate::lock::lock;
use crate::pipeline::{Cleaned, Observer, Run};

/// Each kind has its own ceiling, so that audit IDs, which never repeat, crowd out no host.
pub(crate) const MOST_OF_A_KIND: usize = 1_000_000;

/// Both sides as they were written, escapes and all.
#[derive(Serialize, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    kind: String,
    pseudonym: String,
    value: String,
}

#[derive(Default)]
pub(crate) struct Map {
    /// The fingerprints of the keys that made its pseudonyms.
    pub keys: BTreeSet<String>,
    pub names: Vec<SavedName>,
    entries: BTreeSet<Entry>,
}

impl Map {
    /// Adds what a run replaced and learned. Returns the kinds that had too many values to keep.
    pub fn add_run(&mut self, run: &Run, collector: &PairCollector, lessons: &Lessons) -> Vec<&'static str> {
        let kinds = std::mem::take(&mut *lock(&collector.0));
        let cut = kinds.iter().filter(|(_, pairs)| pairs.is_cut()).map(|(&kind, _)| kind).collect();
        for (kind, pairs) in kinds {
            let entry = |(pseudonym, value)| Entry { kind: kind.to_owned(), pseudonym, value };
            self.entries.extend(pairs.into_entries().into_keys().map(entry));
        }
        let credentials = Credentials::of(lessons, &run.rules);
        self.entries.retain(|entry| !credentials.hold(entry.value.as_bytes()));
        self.names = lessons.saved(&run.rules);
        self.keys.insert(run.key.fingerprint());
        cut
    }
}

type Pairs = Least<(String, String), ()>;

#[derive(Default)]
pub(crate) struct PairCollector(Mutex<BTreeMap<&'static str, Pairs>>);

impl Observer for PairCollector {
    fn observe(&self, cleaned: &Cleaned) {
        let (view, mut seen) = (cleaned.scan.view, HashSet::default());
        for edit in &cleaned.edits.list {
            let finding = edit.finding.map(|index| &cleaned.scan.findings[index]);
            let Some(finding) = finding.filter(|finding| !finding.is_redacted) else { continue };
            let (written, found) =
                (&cleaned.chunk.bytes[edit.source.clone()], &view.text()[finding.span.clone()]);
            // The edit of a value that is split over records covers only its first part.
            let value = if written.len() < found.len() { found } else { written };
            seen.insert((finding.kind.shown(), cleaned.edits.text_of(edit), value));
        }
        let mut kinds = lock(&self.0);
        for (kind, pseudonym, value) in seen {
            // A JSON number's pseudonym comes in quotes.
            let pseudonym = String::from_utf8_lossy(pseudonym).trim_matches(['\\', '"']).to_owned();
            let pairs = kinds.entry(kind.name()).or_insert_with(|| Least::new(MOST_OF_A_KIND));
            pairs.entry((pseudonym, String::from_utf8_lossy(value).into_owned()), || ());
        }
    }
}
