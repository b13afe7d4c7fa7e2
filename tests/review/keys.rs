use crate::support::{NODE_LINE, Scratch, between, finish};

#[test]
fn lookup_agrees_with_cleaning_for_each_kind_that_fits() {
    let scratch = Scratch::new();
    let cleaned = scratch.ok(&["--scope", "t1"], "node=osprey7 secretName=osprey7 10.9.8.7");
    let lines = scratch.ok(&["lookup", "--scope", "t1", "osprey7", "10.9.8.7", "127.0.0.1"], "");
    let [host, secret, address] =
        ["osprey7\thost\t", "osprey7\tsecret\t", "10.9.8.7\tip\t"].map(|row| between(&lines, row, "\n")[0]);
    assert!(cleaned.starts_with(&format!("node={host} ")) && cleaned.ends_with(address), "{cleaned}");
    assert_eq!(scratch.ok(&["--scope", "t1"], "secretName=osprey7"), format!("secretName={secret}"));
    assert!(lines.ends_with("127.0.0.1\tip\t127.0.0.1\n"));
    for value in ["ip=osprey7", "credential=osprey7", "host="] {
        assert!(!scratch.refused(&["lookup", value], "").contains("osprey7"));
    }
}

#[test]
fn a_generated_key_is_private_and_known_by_its_fingerprint() {
    let scratch = Scratch::new();
    scratch.ok(&["key", "generate", "team.key"], "");
    let secret = scratch.read("team.key");
    #[cfg(unix)]
    assert_eq!(scratch.mode("team.key"), 0o600);
    let shown = scratch.ok(&["key", "--key-file", "team.key"], "");
    assert!(shown.contains("--key-file team.key") && !shown.contains(secret.trim()));
    let fingerprint = between(&shown, "fingerprint: ", "\n")[0];
    let ran = scratch.run(&["--key-file", "team.key", "--report", "report.json"], NODE_LINE);
    assert!(ran.err.contains(fingerprint) && scratch.read("report.json").contains(fingerprint));
    let other = scratch.ok(&["key"], "");
    assert!(other.contains("KLOGMASK_KEY") && !other.contains(fingerprint));

    scratch.refused(&["key", "generate", "team.key"], "");
    assert_eq!(scratch.read("team.key"), secret);
    let printed = scratch.ok(&["key", "generate"], "");
    assert!(printed.len() == secret.len() && printed != secret);
}

#[test]
fn asking_and_revealing_make_no_key() {
    let scratch = Scratch::new();
    scratch.write("a.log", NODE_LINE);
    let without_key = |args: &[&str]| {
        let mut command = scratch.command(args);
        command.env_remove("KLOGMASK_KEY");
        finish(command, "")
    };
    assert!(without_key(&["key"]).out.contains("none yet"));
    assert_eq!(without_key(&["reveal", "--from", "a.log"]).code, 2);
    assert_eq!(scratch.count_entries(), 1);
}

#[cfg(unix)]
#[test]
fn no_command_replaces_the_saved_key() {
    let (scratch, key) = (Scratch::new(), "a saved key that must stay\n");
    scratch.write("home/klogmask/key", key).write("a.log", NODE_LINE);
    for command in [&["a.log"][..], &["learn", "a.log"]] {
        let error = scratch.refused(&[command, &["--force", "-o", "home/klogmask/key"]].concat(), "");
        assert!(error.contains("holds the key"), "{error}");
    }
    assert_eq!(scratch.read("home/klogmask/key"), key);
}
