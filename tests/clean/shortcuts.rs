//! What spares work must not spare a value.

use crate::support::Scratch;
use crate::{APISERVER, MASKER, clean};

#[test]
fn records_kept_between_the_passes_give_what_a_second_reading_gives() {
    let split = "2026-03-14T09:00:00Z stdout P to 10.7.\n2026-03-14T09:00:00Z stdout F 8.9 down\n";
    let far = format!(
        "2026-03-14T09:00:00Z stdout P password=pla\n{}2026-03-14T09:00:00Z stdout F typus\n",
        "2026-03-14T09:00:00Z stderr F waiting\n".repeat(20_000)
    );
    // So many short records outgrow the room that the first pass has for them.
    let short = "I0314 09:00:00.000001 1 a.go:1] a\n".repeat(400_000);
    let log = [APISERVER, split, &far, &short, APISERVER, split, &far].concat();
    let expected = clean(&log);
    assert!(!expected.contains("typus") && !expected.contains("10.7."));
    // The command keeps records, and the library does not.
    let scratch = Scratch::new();
    let mut command = scratch.write("a.log", &log).command(&["a.log", "-j2"]);
    command.env("KLOGMASK_KEY", crate::SECRET);
    assert!(crate::support::finish(command, "").out == expected);
}

#[test]
fn a_docker_line_is_joined_whatever_its_stream_is_called() {
    let part = |text: &str| format!("{{\"log\":\"{text}\",\"stream\":\"out\",\"time\":\"t\"}}\n");
    let log = (part("peer 10.77.") + &part("88.99 is down\\n")).repeat(20);
    let expected = clean(&log);
    assert!(!expected.contains("10.77") && !expected.contains("88.99"));
    for size in [1, 60, 200] {
        assert_eq!(MASKER.clone().chunk_size(size).clean(log.as_bytes()).unwrap(), expected.as_bytes());
    }
}

#[test]
fn what_looks_like_a_measure_is_replaced_if_it_is_something_else() {
    let scratch = Scratch::new();
    for (options, log) in [
        (&["--profile", "strict"][..], "pulling 654321.ms/123456/app:v1\n"),
        (&["--hide", "123456"], "took 123456.789s\n"),
        (&["--hide", "host=123456.789"], "dial 123456.789 failed\n"),
    ] {
        assert!(!scratch.ok(options, log).contains("123456"), "{log}");
    }
    assert_eq!(scratch.ok(&[], "took 123456.789s\n"), "took 123456.789s\n");
}

#[test]
fn an_address_that_stays_by_default_can_be_hidden() {
    let (scratch, log) = (Scratch::new(), "dial 127.0.0.1:80 and 0.0.0.0:80\n");
    assert_eq!(scratch.ok(&[], log), log);
    let cleaned = scratch.ok(&["--hide", "ip=127.0.0.1"], log);
    assert!(!cleaned.contains("127.0.0.1") && cleaned.ends_with(":80 and 0.0.0.0:80\n"), "{cleaned}");
}

#[test]
fn a_phrase_is_found_with_any_blanks_between_its_words() {
    let gaps = [" ", "\t", "  ", " \t ", "    ", "                  "];
    for phrase in ["nodes \"platypus\" not found", "Accepted publickey for platypus from 127.0.0.1"] {
        let words: Vec<&str> = phrase.split(' ').collect();
        for (gap, place) in gaps.iter().flat_map(|gap| (1..words.len()).map(move |place| (gap, place))) {
            let one_gap = [words[..place].join(" "), words[place..].join(" ")].join(gap);
            for line in [one_gap, words.join(gap)] {
                assert!(!clean(&line).contains("platypus"), "{line:?}");
            }
        }
    }
}
