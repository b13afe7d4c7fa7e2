//! Translates other tools' rule files, and names whatever does not carry over.
//!
//! Warnings give a setting's place in the source and never its value.

mod draft;
mod go_regex;
mod must_gather_clean;
mod troubleshoot;

use serde_json::Value;

use self::draft::Draft;
use super::syntax;
use crate::error::{Error, Result};

pub(crate) struct Imported {
    /// A rule file. It repeats the warnings as comments.
    pub yaml: String,
    pub warnings: Vec<String>,
}

/// Reads `text`, whose format is told by its content. `place` names it in errors.
pub(crate) fn import(text: &str, place: &str) -> Result<Imported> {
    let documents: Vec<Value> = syntax::documents_from_yaml(text, place)?;
    let mut draft = Draft::default();
    let mut is_any_known = false;
    for (index, document) in documents.iter().enumerate() {
        let label = if documents.len() > 1 { format!("document {}", index + 1) } else { String::new() };
        let root = Item { value: document, path: label, source: text };
        if must_gather_clean::add(&root, &mut draft) || troubleshoot::add(&root, &mut draft, place)? {
            is_any_known = true;
        } else {
            draft.warn(&root, "not imported: it is no Redactor and no must-gather-clean config");
        }
    }
    if !is_any_known {
        return Err(Error::invalid(
            place,
            "this is no must-gather-clean config and no troubleshoot Redactor",
        ));
    }
    Ok(draft.finish())
}

/// A value in the source, and the way to it. A missing one is null.
struct Item<'a> {
    value: &'a Value,
    path: String,
    /// The YAML that it was read from.
    source: &'a str,
}

impl<'a> Item<'a> {
    fn get(&self, key: &str) -> Self {
        let dot = if self.path.is_empty() { "" } else { "." };
        Self { value: &self.value[key], path: format!("{}{dot}{key}", self.path), ..*self }
    }

    fn is_set(&self) -> bool {
        !self.value.is_null()
    }

    fn as_str(&self) -> &'a str {
        self.value.as_str().unwrap_or_default()
    }

    /// The items of a list. Anything else counts as a list of one.
    fn items(&self) -> Vec<Self> {
        let item = |(index, value)| Self { value, path: format!("{}[{index}]", self.path), ..*self };
        match self.value {
            Value::Array(values) => values.iter().enumerate().map(item).collect(),
            Value::Null => Vec::new(),
            value => vec![Self { value, path: self.path.clone(), ..*self }],
        }
    }
}
