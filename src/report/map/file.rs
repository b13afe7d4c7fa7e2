//! The map on disk: JSON with one name or entry on a line. Every later klogmask must read it.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Entry, Map};
use crate::detect::SavedName;
use crate::error::{Error, Result};

const FORMAT: &str = "klogmask-map";
const VERSION: u32 = 1;

/// Read first, since a later version may shape the rest differently.
#[derive(Deserialize)]
struct Header {
    format: String,
    version: u32,
}

#[derive(Deserialize)]
struct Body {
    keys: BTreeSet<String>,
    names: Vec<SavedName>,
    entries: BTreeSet<Entry>,
}

impl Map {
    /// `place` names the file in errors.
    pub fn parse(text: &str, place: &str) -> Result<Self> {
        const NO_MAP: &str = "this is not a klogmask map, or it is damaged";
        // serde's own message could quote a value.
        let unreadable = |error: serde_json::Error| {
            Error::invalid(format!("{place}:{}:{}", error.line(), error.column()), NO_MAP)
        };
        let header: Header = serde_json::from_str(text).map_err(unreadable)?;
        if header.format != FORMAT {
            return Err(Error::invalid(place, NO_MAP));
        }
        if header.version > VERSION {
            return Err(Error::invalid(place, "a later klogmask wrote this map"));
        }
        let Body { keys, names, entries } = serde_json::from_str(text).map_err(unreadable)?;
        Ok(Self { keys, names, entries })
    }

    pub fn to_file(&self) -> Vec<u8> {
        let mut json = format!("{{\n  \"format\": \"{FORMAT}\",\n  \"version\": {VERSION}").into_bytes();
        push_list(&mut json, "keys", &self.keys);
        push_list(&mut json, "names", &self.names);
        push_list(&mut json, "entries", &self.entries);
        json.extend_from_slice(b"\n}\n");
        json
    }
}

fn push_list(json: &mut Vec<u8>, key: &str, items: impl IntoIterator<Item = impl Serialize>) {
    json.extend(format!(",\n  \"{key}\": [").bytes());
    for (index, item) in items.into_iter().enumerate() {
        json.extend_from_slice(if index == 0 { b"\n    " } else { b",\n    " });
        serde_json::to_writer(&mut *json, &item).expect("strings serialise");
    }
    json.extend_from_slice(b"\n  ]");
}
