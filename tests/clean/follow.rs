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
