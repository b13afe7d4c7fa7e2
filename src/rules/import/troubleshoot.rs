//! Reads a troubleshoot Redactor, bare or inside a ConfigMap or Secret.

use base64::Engine;
use serde_json::Value;

use super::draft::Draft;
use super::{Item, go_regex};
use crate::error::{Error, Result};
use crate::rules::syntax;

const SPEC_KEY: &str = "redactor-spec";
const REMOVED_GROUPS: [&str; 2] = ["mask", "drop"];
/// Each `*` of a path doubles the paths that stand for it.
const MOST_WILDCARDS: usize = 6;

/// Returns whether `root` is or holds a Redactor. `place` names its file in errors.
pub(super) fn add(root: &Item, draft: &mut Draft, place: &str) -> Result<bool> {
    let kind = root.get("kind").as_str();
    let wrapped = ["stringData", "data"].map(|key| (key, root.get(key).get(SPEC_KEY)));
    let Some((key, spec)) = wrapped.into_iter().find(|(_, spec)| spec.is_set()) else {
        return Ok(add_redactor(root, draft));
    };
    let inner_place = format!("{place}: {}", spec.path);
    let text = if kind == "Secret" && key == "data" {
        let encoded: String = spec.as_str().split_whitespace().collect();
        let bytes = base64::engine::general_purpose::STANDARD.decode(encoded).ok();
        let text = bytes.and_then(|bytes| String::from_utf8(bytes).ok());
        text.ok_or_else(|| Error::invalid(&inner_place, "this is not text in base64"))?
    } else {
        spec.as_str().to_owned()
    };
    let mut is_any_redactor = false;
    for value in &syntax::documents_from_yaml::<Value>(&text, &inner_place)? {
        if add_redactor(&Item { value, path: spec.path.clone(), source: &text }, draft) {
            is_any_redactor = true;
        } else {
            draft.warn(&spec, "a document that is no Redactor is not imported");
        }
    }
    Ok(is_any_redactor)
}

fn add_redactor(root: &Item, draft: &mut Draft) -> bool {
    if root.get("kind").as_str() != "Redactor" {
        return false;
    }
    let spec = root.get("spec");
    draft.warn_of_others(root, &["apiVersion", "kind", "metadata", "spec", "status"]);
    draft.warn_of_others(&spec, &["uri", "redactors"]);
    if spec.get("uri").is_set() {
        draft.warn(
            &spec.get("uri"),
            "not imported: klogmask fetches nothing; download that file and import it",
        );
    }
    for redactor in spec.get("redactors").items() {
        let removals = redactor.get("removals");
        draft.warn_of_others(&redactor, &["name", "fileSelector", "removals"]);
        draft.warn_of_others(&removals, &["values", "regex", "yamlPath"]);
        if redactor.get("fileSelector").is_set() {
            draft.warn(&redactor.get("fileSelector"), "not imported: the rules apply to every file");
        }
        for item in removals.get("values").items() {
            // These are often passwords, which `hide` would hash and put in the map.
            if let Some(value) = draft.line_of(&item) {
                draft.redact_pattern(&item, &regex::escape(&value));
            }
        }
        removals.get("regex").items().iter().for_each(|entry| add_regex(entry, draft));
        removals.get("yamlPath").items().iter().for_each(|path| add_path(path, draft));
    }
    true
}

fn add_regex(entry: &Item, draft: &mut Draft) {
    draft.warn_of_others(entry, &["selector", "redactor"]);
    if !entry.get("selector").as_str().is_empty() {
        return draft.warn(entry, "not imported: a pattern sees one line; write it as `objects` with `when`");
    }
    let item = entry.get("redactor");
    let Some(regex) = draft.line_of(&item).map(|source| go_regex::Regex::parse(&source)) else { return };
    if regex.group_names().any(|name| REMOVED_GROUPS.contains(&name)) {
        if regex.has_loose_text {
            draft.warn(&item, "matched text outside its groups STAYS, where troubleshoot deletes it");
        }
    } else if regex.group_names().next().is_some() {
        draft.warn(&item, "it has no `mask` group, so its whole match is redacted");
    }
    draft.redact_regex(&item, &regex, &REMOVED_GROUPS);
}

/// Paths in rules pass through lists unasked, and a `*` there may mean a list or any key.
fn add_path(item: &Item, draft: &mut Draft) {
    let Some(source) = draft.line_of(item) else { return };
    let is_index = |key: &&str| key.bytes().all(|byte| byte.is_ascii_digit());
    // A path in a rule starts at any depth.
    let keys: Vec<&str> =
        source.split('.').filter(|key| !is_index(key)).skip_while(|&key| key == "*").collect();
    let is_named =
        keys.first().is_some_and(|key| key.starts_with(|first: char| first.is_ascii_alphanumeric()));
    if !is_named || keys.iter().filter(|&&key| key == "*").count() > MOST_WILDCARDS {
        return draft.warn(item, "not imported: a path needs a key to start from, and few wildcards");
    }
    let mut paths = vec![keys[0].to_owned()];
    for key in &keys[1..] {
        let longer: Vec<String> = paths.iter().map(|path| format!("{path}.{key}")).collect();
        paths = if *key == "*" { [paths, longer].concat() } else { longer };
    }
    paths.sort_unstable();
    paths.dedup();
    if source.split('.').any(|key| is_index(&key)) {
        draft.warn(item, "its index is not imported: every item of that list is redacted");
    }
    draft.warn(item, "a single value at this path is redacted; a whole mapping or list there STAYS");
    draft.redact_paths(item, &paths);
}
