//! The inputs of `benches/hostile.sh`, small and untimed, and what happens past each limit.

use std::sync::LazyLock;

use klogmask::{Key, Masker};

static MASKER: LazyLock<Masker> =
    LazyLock::new(|| Masker::new(Key::new(b"a key for these tests alone").unwrap()).unwrap().jobs(1));

fn clean(log: &str) -> String {
    String::from_utf8(MASKER.clean(log.as_bytes()).unwrap()).unwrap()
}

fn unescape(field: &str) -> String {
    field.replace("\\n", "\n").replace("\\t", "\t").replace("\\\\", "\\")
}

#[test]
fn what_follows_a_hostile_input_is_still_cleaned() {
    for row in include_str!("../benches/hostile.txt").lines().filter(|row| !row.starts_with('#')) {
        let fields: Vec<String> = row.split('|').map(unescape).collect();
        let [name, head, unit, tail] = &fields[..] else { panic!("{row} has not four fields") };
        for unit in [unit.clone(), format!("{unit}\n")] {
            let log = format!("{head}{}{tail}\n\npeer 172.20.30.40\n", unit.repeat(5000 / unit.len()));
            let cleaned = clean(&log);
            assert!(cleaned.lines().last().unwrap().starts_with("peer 241."), "{name}");
            assert_eq!(cleaned.lines().count(), log.lines().count(), "{name}");
        }
    }
}

#[test]
fn a_secret_is_found_under_any_number_of_brackets() {
    let log = r#"{"a":["#.repeat(30_000) + r#"{"kind":"Secret","data":{"a":"platypus"}}"#;
    assert!(clean(&log).ends_with(r#"{"a":"REDACTED"}}"#));
}

#[test]
fn a_secret_is_gone_under_any_number_of_quotes() {
    let mut log = r#"{"kind":"Secret","data":{"a":"platypus"}}"#.to_owned();
    for depth in 1..10 {
        log = format!("{{\"body\":{log:?}}}");
        let cleaned = clean(&log);
        assert!(!cleaned.contains("platypus"), "{depth}");
        assert!(serde_json::from_str::<serde_json::Value>(&cleaned).is_ok(), "{depth}");
    }
}

#[test]
fn a_long_credential_is_gone_to_its_end() {
    let cookies = |count| format!("Cookie: {}last=platypus", "a_cookie_with_a_long_name=1; ".repeat(count));
    let logs = [
        cookies(30),
        cookies(3000),
        format!("https://tanaka:{}platypus@db7/", "x".repeat(5000)),
        format!("token=map[{}platypus]", "x".repeat(5000)),
    ];
    for log in logs {
        assert!(!clean(&log).contains("platypus"), "{}", &log[..20]);
    }
}

#[test]
fn passwords_that_share_a_word_are_each_found_elsewhere() {
    let log: String =
        (0..2000).map(|count| format!("password=Tr0ub4dor!{count} is Tr0ub4dor!{count}\n")).collect();
    assert_eq!(clean(&log), "password=REDACTED is REDACTED\n".repeat(2000));
}

#[test]
fn too_many_names_of_the_same_words_are_refused() {
    let signs = |count: u32| format!("{count:b}").replace('0', "!").replace('1', "?");
    let log: String = (0..1001).map(|count| format!("password=Tr0ub4dor{}\n", signs(count))).collect();
    assert!(MASKER.clean(log.as_bytes()).is_err_and(|error| error.to_string().contains("more than 1000")));
}

#[test]
fn a_credential_that_outruns_the_context_of_a_cut_is_refused() {
    let log = format!("password=\"{}\"\n", format!("{} ", "q".repeat(999)).repeat(4300));
    assert!(MASKER.clean(log.as_bytes()).is_err_and(|error| error.to_string().contains("over 1 MiB")));
}
