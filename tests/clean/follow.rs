use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Stdio};

use crate::APISERVER;
use crate::support::Scratch;

/// A running `--follow` whose input stays open. Each read would hang if a record were held for good.
struct Live(Child, BufReader<ChildStdout>);

impl Live {
    fn start(scratch: &Scratch) -> Self {
        let mut child =
            scratch.command(&["-q", "-f"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        Self(child, output)
    }

    fn send(&mut self, text: &str) -> &mut Self {
        self.0.stdin.as_mut().unwrap().write_all(text.as_bytes()).unwrap();
        self
    }

    fn read_through(&mut self, last: u8) -> String {
        let mut text = Vec::new();
        self.1.read_until(last, &mut text).unwrap();
        String::from_utf8(text).unwrap()
    }

    fn finish(mut self) -> String {
        drop(self.0.stdin.take());
        let mut rest = String::new();
        self.1.read_to_string(&mut rest).unwrap();
        assert!(self.0.wait().unwrap().success());
        rest
    }
}

#[test]
fn each_record_is_written_as_it_arrives_and_teaches_the_next() {
    let scratch = Scratch::new();
    let mut live = Live::start(&scratch);
    let first = live.send("node=avocet\n").read_through(b'\n');
    assert!(first.starts_with("node=host-"));
    assert_eq!(live.send("lost avocet\n").read_through(b'\n'), first.replace("node=", "lost "));
    assert_eq!(live.finish(), "");
}

#[test]
fn a_value_that_stalls_halfway_is_redacted() {
    let scratch = Scratch::new();
    let mut live = Live::start(&scratch);
    assert_eq!(live.send("peer 10.77.").read_through(b'R'), "peer R");
    live.send("88.99 is down\n");
    assert_eq!(live.finish(), "EDACTED is down\n");
}

#[test]
fn a_stream_that_comes_at_once_is_cleaned_like_a_file() {
    let scratch = Scratch::new();
    scratch.write("a.log", APISERVER);
    assert_eq!(scratch.ok(&["-f", "a.log"], ""), scratch.ok(&["a.log"], ""));
}

#[test]
fn a_document_that_stalls_far_from_its_kind_is_still_known() {
    let scratch = Scratch::new();
    let mut live = Live::start(&scratch);
    let entries: String = (0..1000).map(|count| format!("  key{count}: {}\n", "q".repeat(50))).collect();
    live.send(&format!("kind: Secret\ndata:\n{entries}  zed: plum\n")).read_through(b'z');
    live.send("  pin: oboe\n");
    assert_eq!(live.finish(), "ed: REDACTED\n  pin: REDACTED\n");
}

#[test]
fn names_go_on_being_learned_after_thousands() {
    let scratch = Scratch::new();
    let mut live = Live::start(&scratch);
    let nodes: Vec<String> = (0..1500).map(|count| format!("node=wk{count}")).collect();
    live.send(&(nodes.join(" ") + "\n")).read_through(b'\n');
    for count in 0..20 {
        let taught = live.send(&format!("node=stint{count}.somecorp.net\n")).read_through(b'\n');
        let short_name = &taught["node=".len()..taught.find('.').unwrap()];
        assert_eq!(
            live.send(&format!("lost stint{count}\n")).read_through(b'\n'),
            format!("lost {short_name}\n")
        );
    }
    assert!(live.send("wk7 is back\n").read_through(b'\n').starts_with("host-"));
    assert_eq!(live.finish(), "");
}

#[test]
fn a_partial_record_that_stalls_after_a_space_has_lost_no_word() {
    let scratch = Scratch::new();
    let mut live = Live::start(&scratch);
    let line = "2026-03-14T09:00:00Z stdout P still waiting \n";
    assert_eq!(live.send(line).read_through(b'\n'), line);
    assert_eq!(live.finish(), "");
}
