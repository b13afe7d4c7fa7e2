//! Where outputs go, and what they may replace.

use crate::support::*;

#[test]
fn nothing_is_replaced_without_force() {
    let scratch = Scratch::with_bundle();
    scratch.write("bundle.masked/old", "old").write("out.zip", "old");
    scratch.run("bundle", 2).says("--force");
    scratch.run("bundle -o out.zip", 2).says("--force");
    assert_eq!([scratch.read("bundle.masked/old"), scratch.read("out.zip")], [b"old"; 2]);

    scratch.run("bundle --force", 0);
    scratch.run("bundle -o out.zip --force", 0);
    assert_eq!(scratch.files("bundle.masked").len(), fixture().len());
    assert_eq!(unzip(&scratch.read("out.zip")).len(), fixture().len());
    assert_eq!(scratch.names(), ["bundle", "bundle.masked", "out.zip"]);
}

#[test]
fn an_empty_directory_may_be_filled() {
    let scratch = Scratch::with_bundle();
    std::fs::create_dir(scratch.path("out")).unwrap();
    Ran::expect(scratch.command("../bundle -o .").current_dir(scratch.path("out")).output().unwrap(), 0);
    assert_eq!(std::fs::read_dir(scratch.path("out")).unwrap().count(), 3);
    assert_eq!(scratch.files("out").len(), fixture().len());
}

#[test]
fn not_even_force_touches_an_input() {
    let scratch = Scratch::with_bundle();
    for arguments in [
        "bundle -o bundle",
        "bundle -o bundle/kubectl/../out.tar",
        "bundle -o bundle/new/out",
        "bundle/nodes -o bundle",
        "bundle/notes.txt -o bundle/notes.txt",
        "bundle/notes.txt -o bundle",
        "bundle -o out --report bundle/notes.txt",
    ] {
        scratch.run(&format!("{arguments} --force"), 2).says("input");
    }
    assert_eq!(scratch.files("bundle"), fixture());
    assert_eq!(scratch.names(), ["bundle"]);
}

#[test]
fn the_working_directory_gets_a_sibling() {
    let scratch = Scratch::with_bundle();
    Ran::expect(scratch.command(".").current_dir(scratch.path("bundle")).output().unwrap(), 0);
    assert_eq!(scratch.files("bundle.masked").len(), fixture().len());
}

#[test]
fn several_inputs_go_into_a_directory_and_share_their_names() {
    let scratch = Scratch::new();
    scratch
        .write("a/x.log", PROSE)
        .write("b/x.log", PROSE)
        .write("c.zip", zip(&files([("k.log", TEACHING)])));
    scratch.run("a/x.log b/x.log c.zip -o out", 0);
    let cleaned = scratch.files("out");
    assert_eq!(paths(&cleaned), ["c.zip", "x.log", "x.log~2"]);
    assert_all_clean(&cleaned);
}

#[test]
fn several_inputs_can_be_packed_into_one_archive() {
    let scratch = Scratch::new();
    scratch.write("notes.txt", PROSE).write("logs/k.log", TEACHING).run("notes.txt logs -o out.zip", 0);
    let cleaned = unzip(&scratch.read("out.zip"));
    assert_eq!(paths(&cleaned), ["logs/k.log", "notes.txt"]);
    assert_all_clean(&cleaned);
}

#[test]
fn several_files_on_stdout_are_plain_text() {
    let scratch = Scratch::new();
    scratch.write("0.log.gz", compress("gz", TEACHING)).write("1.log", PROSE);
    assert_eq!(
        scratch.run("0.log.gz 1.log", 0).stdout,
        scratch.pipe(&[TEACHING, PROSE].concat(), "", 0).stdout
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_report_sent_to_stdout_follows_the_text() {
    let scratch = Scratch::new();
    let stdout = std::fs::File::create(scratch.write("k.log", TEACHING).path("both")).unwrap();
    Ran::expect(scratch.command("k.log --report /dev/stdout").stdout(stdout).output().unwrap(), 0);
    let both = scratch.read("both");
    assert!(both.starts_with(b"I0314") && contains(&both, "\"complete\": true"));
}
