//! Finds sensitive values in a chunk, as typed spans.
//!
//! A [`Learner`] collects names from the places that prove what they are. A [`Scanner`] then finds
//! those names everywhere, beside all that the rules find. Imports `rules`, `format`, `pseudonym`.

mod cache;
mod context;
mod finder;
mod fingerprint;
mod judged;
mod learner;
pub(crate) mod looks;
mod makeup;
mod memo;
mod names;
mod neighbours;
mod overlap;
mod results;
mod scanner;
mod search;
pub(crate) mod self_test;
mod shape;
mod suspect;
mod token;
mod value;

pub(crate) use learner::Learner;
pub(crate) use names::{Credentials, Lessons, Names, SavedName};
pub(crate) use scanner::{Scan, Scanner};
pub(crate) use suspect::Sign;

use crate::format::Span;
use crate::pseudonym::Kind;
use crate::rules::RuleId;

/// A value to replace.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Finding {
    /// Where it stands in the view. It holds no line break.
    pub span: Span,
    pub kind: Kind,
    pub rule: RuleId,
    /// It becomes `REDACTED`, and is never hashed or mapped.
    pub is_redacted: bool,
    /// The learned name that it spells in another way, such as with underscores for dots.
    pub alias: Option<names::NameId>,
}

impl Finding {
    /// The kind that reports count it as.
    pub fn shown_kind(&self) -> Kind {
        if self.is_redacted { Kind::Credential } else { self.kind.shown() }
    }
}
