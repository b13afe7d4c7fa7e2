use base64::Engine;

use crate::support::{Scratch, between};

const MUST_GATHER_CLEAN: &str = include_str!("../../fixtures/import/must-gather-clean.yaml");
const REDACTOR: &str = include_str!("../../fixtures/import/redactor.yaml");

/// Imports `source` into `rules.yaml`, and returns its warnings.
fn import(scratch: &Scratch, source: &str) -> String {
    let ran =
        scratch.write("theirs.yaml", source).run(&["rules", "import", "theirs.yaml", "-o", "rules.yaml"], "");
    assert_eq!(ran.code, 0, "{}", ran.err);
    ran.err
}

#[test]
fn a_must_gather_clean_config_carries_over_or_is_named() {
    let scratch = Scratch::new();
    let warnings = import(&scratch, MUST_GATHER_CLEAN);
    assert_eq!(
        between(&warnings, "theirs.yaml: config.", ": "),
        [
            "randSeed",
            "obfuscate[1].replacementType",
            "obfuscate[2].target",
            "obfuscate[3].replacement",
            "obfuscate[5].regex",
            "obfuscate[6].exactReplacements",
            "obfuscate[7]",
            "obfuscate[8]",
            "omit[0].colour",
            "omit[1]",
            "omit[2]",
        ]
    );
    assert!(["Marigold", "thistle", "Fallon"].iter().all(|value| !warnings.contains(value)));
    scratch.write("in/a.log", "fernhollow.biz/team marigolds TICKET-77 O'Fallon site, no\n");
    scratch.write("in/x/audit/b.log", "omitted\n").ok(&["in", "-o", "out", "-r", "rules.yaml"], "");
    let shape =
        regex::Regex::new(r"^host-\w+\.biz/team word-\w{10}s REDACTED word-\w+, word-\w+\n$").unwrap();
    assert!(shape.is_match(&scratch.read("out/a.log")), "{}", scratch.read("out/a.log"));
    assert!(!scratch.path("out/x/audit/b.log").exists());
}

#[test]
fn a_redactor_carries_over_or_is_named() {
    let scratch = Scratch::new();
    let warnings = import(&scratch, REDACTOR);
    assert_eq!(
        between(&warnings, "theirs.yaml: ", ": "),
        [
            "document 1",
            "document 2.spec.uri",
            "document 2.spec.redactors[0].fileSelector",
            "document 2.spec.redactors[1].removals.regex[2].redactor",
            "document 2.spec.redactors[1].removals.regex[3]",
            "document 2.spec.redactors[1].removals.yamlPath[0]",
            "document 2.spec.redactors[1].removals.yamlPath[0]",
        ]
    );
    let log = r#"open.sesame open-sesame door=oak/elm gate 7 "{\"badge\":\"teal\"}"
spec:
  rooms:
  - codes:
    - word: plum
      hint: fruit
"#;
    let hidden = ["open.sesame", "oak", "elm", "7", "teal", "plum"];
    let expected = hidden.iter().fold(log.to_owned(), |log, value| log.replace(value, "REDACTED"));
    assert_eq!(scratch.ok(&["-r", "rules.yaml"], log), expected);
}

#[test]
fn a_redactor_is_found_inside_a_config_map_or_a_secret() {
    let scratch = Scratch::new();
    let spec = "{kind: Redactor, spec: {redactors: [{removals: {values: [swordfish]}}]}}";
    let encoded = base64::engine::general_purpose::STANDARD.encode(spec);
    for (kind, key, text) in
        [("ConfigMap", "data", spec), ("Secret", "stringData", spec), ("Secret", "data", &encoded)]
    {
        let rules = scratch
            .ok(&["rules", "import", "-"], &format!("kind: {kind}\n{key}:\n  redactor-spec: '{text}'\n"));
        assert_eq!(scratch.write("rules.yaml", rules).ok(&["-r", "rules.yaml"], "a swordfish"), "a REDACTED");
    }
}

#[test]
fn other_files_are_refused_and_the_source_is_never_replaced() {
    let scratch = Scratch::new();
    for text in ["", "kind: Pod\n", "config: [swordfish\n"] {
        let message = scratch.refused(&["rules", "import", "-"], text);
        assert!(message.contains("stdin") && !message.contains("swordfish"), "{message}");
    }
    scratch
        .write("theirs.yaml", REDACTOR)
        .refused(&["rules", "import", "theirs.yaml", "-o", "theirs.yaml", "--force"], "");
    assert_eq!(scratch.read("theirs.yaml"), REDACTOR);
}

#[test]
fn a_value_that_looks_like_a_number_keeps_its_spelling_or_is_named() {
    let scratch = Scratch::new();
    let values = "[0012345678, 4711, '2.50', 1.10, 0x1F2E3D, 73e12, 12e4567]";
    let warnings = import(
        &scratch,
        &format!("kind: Redactor\nspec: {{redactors: [{{removals: {{values: {values}}}}}]}}"),
    );
    assert_eq!(between(&warnings, ".values[", "]"), ["3", "4", "5", "6"]);
    assert!(!warnings.contains("12e4567"));
    assert_eq!(
        scratch.ok(&["-r", "rules.yaml"], "0012345678 4711 2.50 1.1"),
        "REDACTED REDACTED REDACTED 1.1"
    );
}
