//! The scope and the side files that `--separate` gives each input.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::inputs::{STDIN_NAME, is_stdin};
use crate::bundle;

/// Each input's file name or, where two share one, its path: their outputs must not be linkable.
pub(super) fn scopes(paths: &[PathBuf]) -> Vec<String> {
    let name = |path: &PathBuf| match bundle::input_name(path) {
        _ if is_stdin(path) => STDIN_NAME.to_owned(),
        name => String::from_utf8_lossy(&name.unwrap_or_default()).into_owned(),
    };
    let names: Vec<_> = paths.iter().map(name).collect();
    let scope = |(path, name): (&PathBuf, &String)| {
        let is_shared = names.iter().filter(|other| *other == name).count() > 1;
        if is_shared { path.display().to_string() } else { name.clone() }
    };
    paths.iter().zip(&names).map(scope).collect()
}

/// `report.json` becomes `report.NAME.json`.
pub(super) fn side_file(path: &Path, output_name: &[u8]) -> PathBuf {
    let mut name = path.file_stem().map(OsString::from).unwrap_or_default();
    for part in [Some(&*bundle::os_string(output_name)), path.extension()].into_iter().flatten() {
        name.push(".");
        name.push(part);
    }
    path.with_file_name(name)
}
