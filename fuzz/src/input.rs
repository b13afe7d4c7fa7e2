//! Reads the fuzzer's bytes as a few choices and two pieces of noise, so that seeds stay plain text.

use std::borrow::Cow;
use std::sync::LazyLock;

/// Things that real logs say.
static STATEMENTS: LazyLock<Vec<&str>> = LazyLock::new(|| include_str!("statements.txt").lines().collect());

/// One statement for each byte, with a space, a comma or a line break after it.
fn worded(noise: &[u8]) -> Vec<u8> {
    const SEPARATORS: [&str; 4] = [" ", " ", ", ", "\n"];
    let statement = |&byte: &u8| {
        let (separator, statement) =
            (usize::from(byte) / STATEMENTS.len(), usize::from(byte) % STATEMENTS.len());
        [STATEMENTS[statement], SEPARATORS[separator % SEPARATORS.len()]]
    };
    noise.iter().take(8).flat_map(statement).collect::<String>().into()
}

/// An invented value, and a key that gives it away.
#[derive(Clone, Copy)]
pub struct Plant {
    pub key: &'static str,
    pub value: &'static str,
}

/// The IPv4 address starts too high to pass for a version, which would stay.
const PLANTS: [Plant; 8] = [
    Plant { key: "podIP", value: "192.168.77.66" },
    Plant { key: "podIP", value: "fd77:66:55::44" },
    Plant { key: "mac", value: "0a:77:66:55:44:33" },
    Plant { key: "nodeName", value: "quokka77" },
    Plant { key: "secretName", value: "wombat77-tls" },
    Plant { key: "contact", value: "numbat77@dingo66.net" },
    Plant { key: "password", value: "Kx77vQ66zR55" },
    Plant { key: "auditID", value: "77665544-3322-4111-9000-aabbccddeeff" },
];

impl Plant {
    /// As klog writes a pair.
    pub fn pair(self) -> String {
        format!("{}=\"{}\"", self.key, self.value)
    }

    /// Audit IDs are found by their key each time; any other value also where it stands alone.
    pub fn mention(self) -> String {
        if self.key == "auditID" { self.pair() } else { self.value.to_owned() }
    }
}

pub struct Input<'a> {
    choices: std::slice::Iter<'a, u8>,
    pub plant: Plant,
    pub chunk_size: usize,
    /// The noise up to the first `^`.
    pub before: Cow<'a, [u8]>,
    /// The rest of the noise.
    pub after: Cow<'a, [u8]>,
    /// The noise is whole statements, and no garbage.
    pub is_worded: bool,
}

impl<'a> Input<'a> {
    /// Nothing, if there are too few bytes or the noise spells the planted value itself.
    pub fn new(bytes: &'a [u8]) -> Option<Self> {
        let ([plant, chunk_size, choices @ ..], noise) = bytes.split_first_chunk::<6>()?;
        let is_worded = *plant >= 0x80;
        let plant = PLANTS[usize::from(*plant) % PLANTS.len()];
        let mut pieces = noise
            .splitn(2, |&byte| byte == b'^')
            .map(|piece| if is_worded { worded(piece).into() } else { piece.into() });
        (!crate::oracle::holds(noise, plant.value.as_bytes())).then(|| Self {
            choices: choices.iter(),
            plant,
            is_worded,
            chunk_size: usize::from(*chunk_size),
            before: pieces.next().unwrap_or_default(),
            after: pieces.next().unwrap_or_default(),
        })
    }

    /// A number below `count`. An input makes four choices; any later one is 0.
    pub fn below(&mut self, count: usize) -> usize {
        self.choices.next().map_or(0, |&choice| usize::from(choice) % count)
    }

    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }

    /// `text` between the two pieces of noise, with a space on each side.
    pub fn amid_noise(&self, text: &str) -> Vec<u8> {
        [&self.before[..], b" ", text.as_bytes(), b" ", &self.after].concat()
    }
}
