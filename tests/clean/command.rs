use crate::support::Scratch;
use crate::{APISERVER, MASKER, clean};

#[test]
fn an_option_before_a_command_cleans_nothing() {
    let ran = Scratch::new().write("a.log", APISERVER).run(&["--isolated", "check", "a.log"], "");
    assert_eq!((ran.code, ran.out.as_str()), (2, ""));
    assert!(ran.err.contains("a command comes before its options"));
}

#[test]
fn the_fixture_loses_its_values_and_keeps_the_rest() {
    let ran = Scratch::new().write("a.log", APISERVER).run(&["a.log"], "");
    for gone in [
        "10.62.",
        "10.96.",
        "fd5e:",
        "avocet",
        "larkfield",
        "ledger",
        "okafor",
        "5d1c7a90",
        "vN4tq8",
        "broker-hook",
    ] {
        assert!(!ran.out.contains(gone) && !ran.err.contains(gone), "{gone}");
    }
    for (before, after) in APISERVER.lines().zip(ran.out.lines()) {
        assert_eq!(before.split(']').next(), after.split(']').next());
    }
    for stays in ["brokerworks.io", "[::]:6443", "v1.31.2", ".svc:443/validate", "%3D", "namespaces/shop/"] {
        assert_eq!(ran.out.matches(stays).count(), APISERVER.matches(stays).count(), "{stays}");
    }
    assert!(ran.err.contains("4 audit-id"), "{}", ran.err);
}

#[test]
fn several_files_are_one_run_and_agree_with_separate_ones() {
    let scratch = Scratch::new();
    scratch.write("a.log", "waiting for avocet\n").write("b.log", "node=\"avocet\"\n");
    let name = scratch.ok(&["b.log"], "").split('"').nth(1).unwrap().to_owned();
    assert_eq!(scratch.ok(&["a.log", "b.log"], ""), format!("waiting for {name}\nnode=\"{name}\"\n"));
    assert_ne!(scratch.ok(&["b.log", "--scope", "ticket"], ""), scratch.ok(&["b.log"], ""));
}

#[test]
fn a_pasted_log_gets_its_lines_back_unless_told_otherwise() {
    let (scratch, pasted) = (Scratch::new(), APISERVER.trim_end().replace('\n', " "));
    let expected = scratch.ok(&[], APISERVER);
    let ran = scratch.run(&[], &pasted);
    assert_eq!(ran.out, expected.trim_end());
    assert!(ran.err.contains("--keep-layout"));
    assert_eq!(scratch.ok(&["--keep-layout"], &pasted), expected.trim_end().replace('\n', " "));
}

#[test]
fn a_file_gives_the_same_result_however_it_was_saved() {
    let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}").encode_utf16().flat_map(unit).collect()
    };
    type Save<'a> = &'a dyn Fn(&str) -> Vec<u8>;
    let ways: [Save; 7] = [
        &|text| text.replace('\n', "\r").into(),
        &|text| text.replace(' ', "\u{a0}").into(),
        &|text| text.replace('\n', "\r\n").into(),
        &|text| format!("\u{feff}{text}").into(),
        &|text| text.lines().flat_map(|line| format!("\x1b[32m{line}\x1b[0m\n").into_bytes()).collect(),
        &|text| utf16(text, u16::to_le_bytes),
        &|text| utf16(text, u16::to_be_bytes),
    ];
    for save in ways {
        assert_eq!(MASKER.clean(&save(APISERVER)).unwrap(), save(&clean(APISERVER)));
    }
}

#[test]
fn broken_bytes_pass_and_nothing_gives_nothing() {
    let expected = [b"\xff\0", clean("10.4.5.6").as_bytes(), b"\0\xc3"].concat();
    assert_eq!(MASKER.clean(b"\xff\x0010.4.5.6\0\xc3").unwrap(), expected);
    assert_eq!(Scratch::new().ok(&[], ""), "");
}

#[test]
fn a_missing_file_is_named_and_leaves_no_output() {
    let scratch = Scratch::new();
    assert!(scratch.refused(&["absent.log", "-o", "out.log"], "").contains("absent.log"));
    assert_eq!(scratch.count_entries(), 0);
}

#[test]
fn hide_outranks_keep_and_credentials_outrank_both() {
    let args =
        ["--hide", "larkfield", "--keep", "*.larkfield.net", "--keep", "10.4.0.0/16", "--keep", "plum77"];
    let out = Scratch::new().ok(&args, "LarkfieldBilling db.larkfield.net 10.4.5.6 10.5.5.6 password=plum77");
    let word = &out[..15];
    assert!(
        out.starts_with(&format!("{word}Billing db.{word}.net 10.4.5.6 240.")) && out.ends_with("=REDACTED"),
        "{out}"
    );
}

#[test]
fn real_addresses_among_the_pseudonyms_are_warned_of_and_can_be_hidden() {
    let (scratch, log) = (Scratch::new(), "240.1.2.3 10.4.5.6");
    assert!(scratch.run(&[], log).err.contains("--hide ip="));
    assert!(!scratch.ok(&["--hide", "ip=240.1.0.0/16"], log).contains("240.1.2.3"));
}

#[test]
fn names_can_come_from_kubectl() {
    let out = Scratch::new()
        .write("names", "node/avocet\nsecret/ledger\n")
        .ok(&["--names", "names"], "avocet ledger");
    assert!(out.starts_with("host-") && out.contains(" secret-"), "{out}");
}

#[test]
fn the_strict_profile_lines_up_with_service_hosts() {
    let log = "pod=\"shop/basket\" basket.shop.svc uid=0f0e0d0c-1111-4222-8333-444455556666 node=ip-10-4-5-6 pod=ip-10-4-5-6 namespace=kube-system";
    let (scratch, strict) = (Scratch::new(), ["--profile", "strict"]);
    let out = scratch.ok(&strict, log);
    let (namespace, name) = out.split('"').nth(1).unwrap().split_once('/').unwrap();
    assert!(
        out.contains(&format!(" {name}.{namespace}.svc "))
            && out.contains("-8000-8000-")
            && out.ends_with("=kube-system"),
        "{out}"
    );
    assert_eq!(scratch.ok(&strict, &out), out);
}
