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

#[test]
fn a_side_file_neither_enters_nor_replaces_an_output_of_any_name() {
    let scratch = Scratch::with_bundle();
    scratch
        .write("b.tar", Tar::of(&fixture()))
        .write("a.log", TEACHING)
        .write("c.log", PROSE)
        .run("bundle", 0);
    let cleaned = scratch.files("bundle.masked");
    for option in ["--review", "--map"] {
        scratch.run(&format!("bundle --force {option} bundle.masked/private"), 2).says("is private");
        assert_eq!(scratch.files("bundle.masked"), cleaned);
        scratch.run(&format!("b.tar {option} b.masked.tar"), 2).says("two purposes");
        assert!(!scratch.path("b.masked.tar").exists());
    }
    scratch.write("out/old", "").run("a.log c.log -o out --force --report out/a.log", 2).says("two purposes");
}

#[test]
fn the_key_is_neither_replaced_nor_handed_out() {
    let (scratch, key) = (Scratch::with_bundle(), "7c1e09b4d2a85f36".repeat(4) + "\n");
    scratch.write("bundle/team.key", &key).write("keys/team.key", &key);
    for options in ["-o keys", "-o keys/team.key", "--report keys/team.key", "--map keys/team.key"] {
        scratch.run(&format!("bundle --key-file keys/team.key --force {options}"), 2).says("holds the key");
    }
    scratch.run("-f --key-file keys/team.key --force -o keys/team.key", 2).says("holds the key");
    assert_eq!(scratch.read("keys/team.key"), key.as_bytes());
    scratch.run("bundle --key-file bundle/team.key", 0);
    assert_eq!(scratch.read("bundle.masked/team.key"), b"REDACTED\n");
}

#[cfg(unix)]
#[test]
fn a_descriptor_is_written_to_even_if_it_leads_to_a_file() {
    let scratch = Scratch::new();
    let cleaned = scratch.write("a.log", TEACHING).run("a.log", 0).stdout;
    for (descriptor, redirection) in [("/dev/fd/1", ">out"), ("/dev/stderr", "2>out")] {
        let script = format!("{} -q a.log -o {descriptor} {redirection}", env!("CARGO_BIN_EXE_klogmask"));
        assert!(scratch.program("sh").args(["-c", &script]).status().unwrap().success());
        assert_eq!(scratch.read("out"), cleaned);
    }
}
