//! Reads a config of OpenShift's must-gather-clean, or a report, which holds one.

use super::draft::Draft;
use super::{Item, go_regex};

const OWN_PSEUDONYMS: &str = "the replacement text is not imported: klogmask writes its own pseudonyms";

/// Returns whether `root` is such a config.
pub(super) fn add(root: &Item, draft: &mut Draft) -> bool {
    let config = root.get("config");
    if !config.get("obfuscate").is_set() && !config.get("omit").is_set() {
        return false;
    }
    draft.warn_of_others(root, &["config"]);
    draft.warn_of_others(&config, &["obfuscate", "omit", "randSeed"]);
    if config.get("randSeed").is_set() {
        draft.warn(&config.get("randSeed"), "not imported: pseudonyms come from the key; see `klogmask key`");
    }
    config.get("obfuscate").items().iter().for_each(|entry| obfuscate(entry, draft));
    config.get("omit").items().iter().for_each(|entry| omit(entry, draft));
    true
}

fn obfuscate(entry: &Item, draft: &mut Draft) {
    let replacement = entry.get("replacement");
    let own_key = match entry.get("type").as_str() {
        "IP" | "MAC" => "type",
        "Domain" => {
            entry.get("domainNames").items().iter().for_each(|domain| draft.hide("domain", domain));
            "domainNames"
        }
        "Keywords" => {
            for word in replacement.value.as_object().into_iter().flat_map(|pairs| pairs.keys()) {
                draft.hide(
                    "word",
                    &Item { value: &word.as_str().into(), path: replacement.path.clone(), ..*entry },
                );
            }
            "replacement"
        }
        "Exact" => {
            let pairs = entry.get("exactReplacements");
            pairs.items().iter().for_each(|pair| draft.hide("word", &pair.get("original")));
            draft.warn(&pairs, OWN_PSEUDONYMS);
            "exactReplacements"
        }
        "Regex" => {
            if let Some(source) = draft.line_of(&entry.get("regex")) {
                draft.redact_regex(&entry.get("regex"), &go_regex::Regex::parse(&source), &[]);
            }
            "regex"
        }
        "AzureResources" => {
            let advice = "not imported: subscription IDs are built in; add Azure resource names under `hide`";
            return draft.warn(entry, advice);
        }
        _ => return draft.warn(entry, "not imported: its type is unknown"),
    };
    draft.warn_of_others(entry, &["type", "replacementType", "target", "replacement", own_key]);
    if replacement.is_set() {
        draft.warn(&replacement, OWN_PSEUDONYMS);
    }
    if entry.get("replacementType").as_str() == "Static" && own_key != "regex" {
        draft.warn(&entry.get("replacementType"), "not imported: each value gets a pseudonym of its own");
    }
    if !matches!(entry.get("target").as_str(), "" | "All") {
        draft.warn(&entry.get("target"), "not imported: both paths and contents are cleaned");
    }
}

fn omit(entry: &Item, draft: &mut Draft) {
    let is_secret = entry.get("kubernetesResource").get("kind").as_str() == "Secret";
    match entry.get("type").as_str() {
        "File" => {
            draft.warn_of_others(entry, &["type", "pattern"]);
            if let Some(pattern) = draft.line_of(&entry.get("pattern")) {
                // Go's `filepath.Match` has no alternatives in braces.
                let glob = pattern.replace('{', "[{]").replace('}', "[}]").replace("[^", "[!");
                draft.omit(&entry.get("pattern"), glob);
            }
        }
        "Kubernetes" if is_secret => {
            draft.warn(
                entry,
                "not imported: files with Secrets stay, with their names hidden and data redacted",
            );
        }
        "Kubernetes" => {
            draft.warn(
                entry,
                "not imported: files with this kind of object are cleaned and STAY; `omit` takes globs",
            );
        }
        "SymbolicLink" => draft.warn(entry, "not imported: links stay, with their targets cleaned"),
        _ => draft.warn(entry, "not imported: its type is unknown"),
    }
}
