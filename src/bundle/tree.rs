//! What an input holds, once every archive and compression in it has been opened.

use std::fmt;
use std::io;

use super::codec::Codec;
use super::extent::Extent;
use super::packing::{Container, Packing};
use super::steady::SteadyFile;
use crate::format::checked::Changed;

/// One entry of a directory or archive.
pub(crate) struct Member {
    /// As the container spells it, so untrusted: it may be absolute or hold `..`.
    pub path: Vec<u8>,
    pub stamp: Stamp,
    pub content: Content,
}

/// The only metadata that carries over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stamp {
    pub mode: u32,
    /// Seconds since 1970.
    pub modified: u64,
    /// Plain zip times are wall-clock times of an unknown zone.
    pub zone_known: bool,
}

impl Stamp {
    /// For what is never written.
    pub const NONE: Self = Self { mode: 0, modified: 0, zone_known: false };
}

pub(crate) enum Content {
    Directory,
    Symlink(Vec<u8>),
    HardLink(Vec<u8>),
    File(Payload),
    LeftOut(Reason),
}

/// What is inside a file.
pub(crate) struct Payload {
    /// The compressions that were taken off, outermost first.
    pub codecs: Vec<Codec>,
    pub body: Body,
    /// The file ended early, and `body` is the part that could be read.
    pub truncated: bool,
}

pub(crate) enum Body {
    Text(SteadyFile),
    /// Named by `--keep-binary`.
    Binary(Extent),
    Members(Container, Vec<Member>),
}

impl Payload {
    pub fn bare(body: Body) -> Self {
        Self { codecs: Vec::new(), body, truncated: false }
    }

    pub fn is_damaged(&self) -> bool {
        let is_damaged = |member: &Member| match &member.content {
            Content::File(payload) => payload.is_damaged(),
            Content::LeftOut(reason) => reason.is_damage(),
            _ => false,
        };
        self.truncated || matches!(&self.body, Body::Members(_, members) if members.iter().any(is_damaged))
    }

    pub fn packing(&self) -> Packing {
        let container = match self.body {
            Body::Members(container, _) => Some(container),
            Body::Text(_) | Body::Binary(_) => None,
        };
        Packing { container, codecs: self.codecs.clone() }
    }
}

/// Why a member is not in the output, or not all of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Reason {
    Truncated,
    Corrupt,
    Encrypted,
    Unsupported,
    PathTooLong,
    Changed,
    System(io::ErrorKind),
    Binary,
    Omitted,
    Special,
    LinkOutside,
    LinkToLeftOut,
}

impl Reason {
    /// Decoders may quote their input in an error, so only its class is kept.
    pub fn of(error: &io::Error) -> Self {
        let own = error.get_ref().and_then(|inner| {
            inner.downcast_ref::<Self>().copied().or(inner.is::<Changed>().then_some(Self::Changed))
        });
        match (own, error.raw_os_error(), error.kind()) {
            (Some(reason), ..) => reason,
            (None, Some(_), kind) => Self::System(kind),
            (None, None, io::ErrorKind::UnexpectedEof) => Self::Truncated,
            (None, None, _) => Self::Corrupt,
        }
    }

    /// Whether something was lost by accident, and not by policy.
    pub fn is_damage(self) -> bool {
        !matches!(
            self,
            Self::Binary | Self::Omitted | Self::Special | Self::LinkOutside | Self::LinkToLeftOut
        )
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Truncated => "truncated",
            Self::Corrupt => "corrupt",
            Self::Encrypted => "encrypted",
            Self::Unsupported => "stored in an unsupported way",
            Self::PathTooLong => "path too long",
            Self::Changed => return Changed.fmt(f),
            Self::System(kind) => return kind.fmt(f),
            Self::Binary => "binary",
            Self::Omitted => "matches an omit rule",
            Self::Special => "device, FIFO or socket",
            Self::LinkOutside => "link out of the bundle",
            Self::LinkToLeftOut => "hard link to a file that is not there",
        })
    }
}

impl std::error::Error for Reason {}

impl From<Reason> for io::Error {
    fn from(reason: Reason) -> Self {
        Self::other(reason)
    }
}
