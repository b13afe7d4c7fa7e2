//! What counts as a finding, and where it is said to be.

use crate::support::{
    ADDRESS, BINARY, NODE, PROSE, Scratch, TEACHING, Tar, assert_clean, compress, long_log,
};
use crate::{DIRTY, project};

#[test]
fn findings_have_a_place_and_no_value_and_need_no_key() {
    let scratch = project();
    scratch.write("a.log", format!("fine\né {DIRTY}")).write("b.log", "fine\n");
    let ran = scratch.run_without_key("check a.log b.log", 1);
    assert_eq!(ran.places(), ["a.log:2:12: ip"]);
    ran.says("1 finding in 1 of 2 files; `klogmask check --fix`");
    assert_clean(&ran.stdout);
    assert!(!scratch.path("home").exists());
    assert!(scratch.run("check --show-values a.log", 1).text().ends_with(&format!("): {ADDRESS}\n")));
}

#[test]
fn what_was_cleaned_passes() {
    let scratch = Scratch::with_bundle();
    scratch.run("check bundle", 1);
    for output in ["out", "out.tar.gz", "out.zip"] {
        scratch.run(&format!("bundle -o {output}"), 0);
        scratch.run_without_key(&format!("check {output}"), 0).says("no findings in");
    }
}

#[test]
fn one_file_teaches_another_nothing_but_a_names_file_does() {
    let scratch = project();
    scratch.write("a.log", TEACHING).write("b.txt", PROSE).write("names", format!("node/{NODE}\n"));
    assert!(!scratch.run("check a.log b.txt", 1).text().contains("b.txt"));
    scratch.run("check --names names b.txt", 1);
}

#[test]
fn placeholders_pass_unless_they_are_declared_real() {
    let scratch = project();
    scratch
        .write("a.log", "node=\"node-1\" secret=\"default/test-secret\"\n")
        .write("names", "node/node-1\n");
    scratch.run("check a.log", 0).says("2 placeholders");
    assert_eq!(scratch.run("check --names names a.log", 1).places(), ["a.log:1:7: host"]);
    assert_eq!(scratch.run("check --hide host=node-1 a.log", 1).places(), ["a.log:1:7: host"]);
}

#[test]
fn the_marker_excuses_its_own_line_and_only_for_check() {
    let scratch = project();
    scratch.write("a.log", format!("{DIRTY}peer {ADDRESS} # klogmask:allow\n{DIRTY}"));
    assert_eq!(
        scratch.run("check a.log", 1).says("1 allowed").places(),
        ["a.log:1:10: ip", "a.log:3:10: ip"]
    );
    assert_clean(scratch.run("a.log", 0).stdout);
}

#[test]
fn the_marker_ends_at_a_carriage_return() {
    project().write("a.log", format!("up klogmask:allow\rpeer {ADDRESS}\r")).run("check a.log", 1);
}

#[test]
fn a_hidden_word_is_no_placeholder() {
    let scratch = project();
    scratch.write("a.log", "user=alice\n").run("check a.log", 0);
    scratch.run("check --hide alice a.log", 1);
}

#[test]
fn a_found_config_may_keep_values() {
    let scratch = project();
    scratch.write("a.log", DIRTY).write(".klogmask.yaml", "keep: [10.20.0.0/16]\nhide: {word: [Somecorp]}\n");
    scratch.run("check", 0).says("no findings in 1 file");
    scratch.run("check --isolated", 1);
}

#[test]
fn lines_are_counted_across_chunks_on_any_number_of_threads() {
    let scratch = project();
    scratch.write("a.log", long_log(15_000));
    let expected: Vec<_> = (1..=15_000).map(|line| format!("a.log:{line}:65: ip")).collect();
    for jobs in [1, 3] {
        assert!(scratch.run(&format!("check -j{jobs} a.log"), 1).places() == expected, "{jobs} jobs");
    }
}

#[test]
fn a_pasted_log_is_one_line() {
    let scratch = project();
    let pasted = String::from_utf8(long_log(4000)).unwrap().replace('\n', " ");
    let expected: Vec<_> =
        pasted.match_indices(ADDRESS).map(|(at, _)| format!("a.log:1:{}: ip", at + 1)).collect();
    assert!(scratch.write("a.log", pasted).run("check a.log", 1).places() == expected);
}

#[test]
fn columns_count_stored_characters() {
    let scratch = project();
    let text = "\u{feff}url=a%2Fb \\\"10.20.30.40\\\"\r\n";
    scratch
        .write("8.log", text)
        .write("16.log", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert_eq!(scratch.run("check 8.log 16.log", 1).places(), ["8.log:1:13: ip", "16.log:1:13: ip"]);
}

#[test]
fn archives_are_looked_into_and_member_names_are_masked() {
    let scratch = project();
    let tar = Tar::default().file("10.20.30.40/a.log", DIRTY.as_bytes()).file("core", BINARY).finish();
    scratch.write("b.tgz", compress("gz", &tar));
    let ran = scratch.run("check b.tgz", 1);
    assert_eq!(ran.places(), ["b.tgz!***********/a.log:1:1: ip", "b.tgz!***********/a.log:1:10: ip"]);
    ran.says("1 binary file skipped").says("klogmask ARCHIVE");
}

#[test]
fn an_unreadable_file_is_an_error_and_the_others_are_checked() {
    let scratch = project();
    let packed = compress("gz", &long_log(500));
    let cut = &packed[..packed.len() / 2];
    scratch
        .write("cut.gz", cut)
        .write("in.tar", Tar::default().file("cut.gz", cut).finish())
        .write("a.log", DIRTY);
    let ran = scratch.run("check missing.log cut.gz in.tar a.log", 2);
    ran.says("missing.log: ").says("cut.gz: the archive is truncated").says("in.tar!cut.gz: truncated");
    assert_eq!(ran.places().last(), Some(&"a.log:1:10: ip"));
}

#[test]
fn stdin_is_checked_but_not_fixed() {
    let scratch = project();
    assert_eq!(scratch.pipe(DIRTY.as_bytes(), "check -", 1).places(), ["-:1:10: ip"]);
    scratch.run("check --fix -", 2).says("need a regular file");
}

#[test]
fn a_closed_pipe_still_fails_the_check() {
    let scratch = project();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let ran = scratch.write("a.log", DIRTY).command("check a.log").stdout(writer).output().unwrap();
    assert_eq!(ran.status.code(), Some(1));
}
