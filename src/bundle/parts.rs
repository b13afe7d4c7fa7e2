//! Lists what an input holds, for a reader that writes no output.

use super::input::Input;
use super::paths;
use super::steady::SteadyFile;
use super::tree::{Body, Content, Payload, Reason};

pub(crate) struct Part<'a> {
    /// Inside the input, through any archives on the way. It is empty for the input itself.
    pub path: Vec<u8>,
    pub holds: Holds<'a>,
}

pub(crate) enum Holds<'a> {
    Text(&'a SteadyFile),
    Binary,
    Damage(Reason),
    OnlyItsName,
}

impl Part<'_> {
    /// All that there is to an input that was refused as binary.
    pub const BINARY: Self = Self { path: Vec::new(), holds: Holds::Binary };
}

impl Input {
    pub fn parts(&self) -> Vec<Part<'_>> {
        let mut parts = Vec::new();
        add_payload(&self.payload, Vec::new(), &mut parts);
        parts
    }
}

fn add_payload<'a>(payload: &'a Payload, path: Vec<u8>, parts: &mut Vec<Part<'a>>) {
    if payload.truncated {
        parts.push(Part { path: path.clone(), holds: Holds::Damage(Reason::Truncated) });
    }
    let members = match &payload.body {
        Body::Text(text) => return parts.push(Part { path, holds: Holds::Text(text) }),
        Body::Binary(_) => return parts.push(Part { path, holds: Holds::Binary }),
        Body::Members(_, members) => members,
    };
    parts.push(Part { path: path.clone(), holds: Holds::OnlyItsName });
    for member in members {
        let path = paths::joined(&path, &paths::normalised(&member.path));
        let (path, holds) = match &member.content {
            Content::File(payload) => {
                add_payload(payload, path, parts);
                continue;
            }
            Content::Directory => ([&path[..], b"/"].concat(), Holds::OnlyItsName),
            Content::Symlink(target) => ([&path[..], b" -> ", target].concat(), Holds::OnlyItsName),
            Content::LeftOut(Reason::Binary) => (path, Holds::Binary),
            Content::LeftOut(reason) if reason.is_damage() => (path, Holds::Damage(*reason)),
            Content::LeftOut(_) | Content::HardLink(_) => (path, Holds::OnlyItsName),
        };
        parts.push(Part { path, holds });
    }
}
