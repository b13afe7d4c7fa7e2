use std::process::{Command, Stdio};

use crate::support::Scratch;

fn without_key(scratch: &Scratch) -> Command {
    let mut command = scratch.command(&["-q", "a.log"]);
    command.env_remove("KLOGMASK_KEY").stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

#[test]
fn first_runs_that_race_agree_on_one_announced_key() {
    let scratch = Scratch::new();
    scratch.write("a.log", "node=avocet-3");
    let children: Vec<_> = (0..8).map(|_| without_key(&scratch).spawn().unwrap()).collect();
    let outputs: Vec<_> = children.into_iter().map(|child| child.wait_with_output().unwrap()).collect();
    assert!(
        outputs
            .iter()
            .all(|output| output.stdout.starts_with(b"node=host-") && output.stdout == outputs[0].stdout)
    );
    assert_eq!(
        outputs.iter().filter(|output| String::from_utf8_lossy(&output.stderr).contains("new key")).count(),
        1
    );
    #[cfg(unix)]
    assert_eq!(scratch.mode("home/klogmask/key"), 0o600);
}

#[test]
fn a_key_that_cannot_be_saved_is_an_error() {
    let scratch = Scratch::new();
    scratch.write("a.log", "x").write("home", "a file in the way");
    let output = without_key(&scratch).output().unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0));
}

#[test]
fn a_short_key_is_refused_unseen() {
    let error = Scratch::new().write("k", "tooshort\n").refused(&["--key-file", "k"], "");
    assert!(error.contains("k: ") && error.contains("16") && !error.contains("tooshort"), "{error}");
}

#[test]
fn a_key_file_outranks_the_variable_and_its_line_end_does_not_count() {
    let scratch = Scratch::new();
    scratch.write("plain", "sixteen bytes or more").write("saved", "\u{feff}sixteen bytes or more\r\n");
    let with = |args: &[&str]| scratch.ok(args, "node=avocet-3");
    assert_eq!(with(&["--key-file", "plain"]), with(&["--key-file", "saved"]));
    assert_ne!(with(&["--key-file", "plain"]), with(&[]));
    assert_ne!(with(&["--ephemeral"]), with(&["--ephemeral"]));
}
