//! Reads the `--map` file before a run, and extends it after.

use std::fs::File;
use std::path::Path;

use super::destination::{Destinations, resolved};
use super::{settings, tell};
use crate::detect::Lessons;
use crate::error::Result;
use crate::pipeline::Run;
use crate::report::map::{MOST_OF_A_KIND, Map, PairCollector};

pub(super) fn read(path: &Path) -> Result<Map> {
    Map::parse(&settings::read_text(path)?, &path.display().to_string())
}

/// An empty file, such as `mktemp` makes, is a map to begin.
fn read_or_new(path: &Path) -> Result<Map> {
    let has_content = path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
    if has_content { read(path) } else { Ok(Map::default()) }
}

/// Adds the names of the map at `path`, if there is one, to `lessons`.
pub(super) fn start_from(path: &Path, run: &Run, lessons: &mut Lessons) -> Result<()> {
    let (map, place) = (read_or_new(path)?, path.display().to_string());
    if !map.keys.is_empty() && !map.keys.contains(&run.key.fingerprint()) {
        tell(&format!(
            "klogmask: warning: {place} was made with another key or scope, so pseudonyms will differ\n"
        ));
    }
    lessons.add_saved(&map.names, &run.rules, &place)
}

/// The file is read again under a lock, so that runs side by side lose none of each other's entries.
pub(super) fn extend(
    path: &Path,
    run: &Run,
    pairs: &PairCollector,
    lessons: &Lessons,
    files: &Destinations,
) -> Result<()> {
    // The map itself is replaced by a rename, so its directory holds the lock, where the system allows.
    let directory = resolved(path).parent().and_then(|parent| File::open(parent).ok());
    let _lock = directory.filter(|directory| directory.lock().is_ok());
    let (mut map, mut lessons) = (read_or_new(path)?, lessons.clone());
    lessons.add_saved(&map.names, &run.rules, &path.display().to_string())?;
    warn_of_cut(&map.add_run(run, pairs, &lessons));
    files.write_side_file(path, &map.to_file(), true)
}

pub(super) fn warn_of_cut(kinds: &[&str]) {
    for kind in kinds {
        tell(&format!("klogmask: warning: only {MOST_OF_A_KIND} values of kind {kind} can be revealed\n"));
    }
}
