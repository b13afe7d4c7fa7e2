//! Each line of `fixtures/marked.txt` is a case, in which «» stand round what must be replaced.

use crate::{OTHER_MASKER, clean};

const CASES: &str = include_str!("../../fixtures/marked.txt");

/// Whether `cleaned` is `case` with every marked part changed, and nothing else.
fn fault(case: &str, cleaned: &str) -> Option<String> {
    let parts: Vec<&str> = case.split(['«', '»']).collect();
    let kept: Vec<String> = parts.iter().step_by(2).map(|part| regex::escape(part)).collect();
    let form = regex::Regex::new(&format!("^{}$", kept.join(r#"([\w.:@/%\\, -]*?)"#))).unwrap();
    let Some(replacements) = form.captures(cleaned) else { return Some("other text changed".to_owned()) };
    let mut pairs = parts.iter().skip(1).step_by(2).zip(replacements.iter().skip(1).flatten());
    pairs
        .find(|(value, replacement)| replacement.as_str().contains(**value))
        .map(|(value, _)| format!("{value} is left"))
}

#[test]
fn exactly_the_marked_values_are_replaced_and_only_once() {
    let mut faults = Vec::new();
    for case in CASES.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let case = case.replace('⏎', "\n");
        let cleaned = clean(&case.replace(['«', '»'], ""));
        let is_stable = OTHER_MASKER.clean(cleaned.as_bytes()).unwrap() == cleaned.as_bytes();
        let fault =
            fault(&case, &cleaned).or((!is_stable).then(|| "a second cleaning changes it".to_owned()));
        faults.extend(fault.map(|fault| format!("{fault}:\n{case}\n{cleaned}\n")));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// Repeats are not searched again, so a matcher that looked past its record would give results by chance.
#[test]
fn no_case_depends_on_the_records_beside_it() {
    let record = |body: &str| format!("I0102 03:04:05.678901       1 a.go:1]{body}\n");
    let others = [" (a/b) ", " \"", " [truncated 9 chars]"].map(record);
    for case in CASES.lines() {
        let case = record(&format!(" {}", case.replace('⏎', "\n").replace(['«', '»'], "")));
        // A line alone could pass for a pasted log.
        let alone = clean(&(case.clone() + &record(" end"))).replace(&record(" end"), "");
        for other in &others {
            assert_eq!(clean(&format!("{other}{case}{other}")), format!("{other}{alone}{other}"));
        }
    }
}

#[test]
fn a_secret_keeps_its_context_where_a_huge_document_is_cut() {
    let item = |number: usize| {
        format!("- data:\n    pin: plum{number}\n  kind: Secret\n  note: {}\n", "a ".repeat(500))
    };
    let cleaned = clean(&(0..4500).map(item).collect::<String>());
    assert_eq!(cleaned.matches("pin: REDACTED\n").count(), 4500);
}

#[test]
fn a_hex_dump_ends_with_its_line() {
    let lines = ["00000000  41 42 43 44 45 46 47 48  |ABCDEFGH|", "[truncated 5 chars]"].repeat(2);
    let log: String = lines.iter().map(|line| format!("I0102 03:04:05.678901 1 a.go:1] {line}\n")).collect();
    assert_eq!(clean(&log), log.replace("41 42 43 44 45 46 47 48  |ABCDEFGH|", "REDACTED"));
}

#[test]
fn yaml_is_read_alike_where_an_editor_has_put_tabs_for_spaces() {
    let yaml = "items:
- apiVersion: v1
  kind: Node
  metadata:
    name: heron-w04
- apiVersion: v1
  data:
    blob: cGx1bS1vcmNoYXJk
  kind: Secret
  metadata:
    labels:
      name: billing
    name: orchard-login
- apiVersion: v1
  data:
    mode: relaxed
  kind: ConfigMap
  metadata:
    name: settings
";
    let template =
        "objects:\n".to_owned() + &yaml.lines().map(|line| format!("    {line}\n")).collect::<String>();
    for spaced in [yaml, &template] {
        let expected = clean(spaced);
        assert!(["heron", "cGx1", "orchard"].iter().all(|value| !expected.contains(value)), "{expected}");
        assert!(["billing", "relaxed", "settings"].iter().all(|word| expected.contains(word)), "{expected}");
        for width in [2, 4, 8] {
            let with_tabs = |text: &str| text.replace(&" ".repeat(width), "\t");
            assert_eq!(clean(&with_tabs(spaced)), with_tabs(&expected), "tabs of {width}");
        }
    }
}
