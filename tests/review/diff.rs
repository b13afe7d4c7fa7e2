use crate::support::{NODE_LINE, Scratch};

#[test]
fn changed_lines_are_numbered_across_chunks() {
    let scratch = Scratch::new();
    let log =
        format!("to 10.9.8.7\r\n{}password=Tr0ub4dor-9 at 10.9.8.7", "nothing to hide here\n".repeat(30_000));
    let address = scratch.ok(&[], "10.9.8.7");
    assert_eq!(
        scratch.ok(&["--diff"], &log),
        format!(
            "=== stdin\n-     1 to 10.9.8.7\n+     1 to {address}\n\
             - 30002 password=<credential> at 10.9.8.7\n+ 30002 password=REDACTED at {address}\n"
        )
    );
}

#[test]
fn spans_are_coloured_and_the_logs_own_codes_are_only_shown() {
    let diff = Scratch::new().ok(&["--diff", "--color", "always"], "\x1b]0;title\x07 10.9.8.7\r\x1b[2J\n");
    assert!(diff.contains("\\x1b]0;title\\x07 \x1b[1;31m10.9.8.7\x1b[0m\\r\\x1b[2J\n"), "{diff:?}");
}

#[test]
fn a_bundle_is_shown_with_its_paths_and_nothing_is_written() {
    let scratch = Scratch::new();
    scratch.write("in/heron-w01/a.log", NODE_LINE).write("in/heron-w01/b.log", "unchanged\n");
    let diff = scratch.ok(&["--diff", "in"], "");
    let old: Vec<&str> = diff.lines().filter(|line| !line.starts_with('+')).collect();
    assert_eq!(
        old,
        ["-  path in/heron-w01/", "=== in/heron-w01/a.log", &format!("-     1 {}", NODE_LINE.trim())]
    );
    scratch.refused(&["--diff", "in", "-o", "out"], "");
    assert_eq!(scratch.count_entries(), 1);
}
