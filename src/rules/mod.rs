//! Rule files: their syntax, and the compiled set that detection consults.
//!
//! All knowledge of Kubernetes is in the YAML under `rules/`. Imports `format` and `pseudonym`.

mod builder;
mod edge;
mod glob;
pub(crate) mod import;
mod index;
pub(crate) mod key;
mod lists;
pub(crate) mod matcher;
pub(crate) mod pattern;
pub(crate) mod phrase;
mod phrase_set;
pub(crate) mod syntax;
mod values;

use std::sync::Arc;

pub(crate) use builder::{Builder, Trust};
pub(crate) use index::{Index, Trigger};
pub(crate) use lists::{Lists, parent_domains};
pub(crate) use syntax::{Action, Example, Only, Profile, Shape};
pub(crate) use values::{Hidden, ValueSet};

use crate::pseudonym::Kind;

/// A rule's place in [`Rules::all`], or one of the two sources that are no rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct RuleId(u16);

impl RuleId {
    /// A value from `--hide` or `hide:`.
    pub const HIDE: Self = Self(u16::MAX - 1);
    /// A name from `--names` or `--map`.
    pub const NAMES: Self = Self(u16::MAX);

    pub fn index(self) -> usize {
        self.0.into()
    }
}

pub(crate) struct Rule {
    pub id: String,
    pub description: String,
    pub kind: Kind,
    pub action: Action,
    pub learn: bool,
    pub only: Option<Only>,
    pub except: ValueSet,
    /// A value is a list with commas between its items.
    pub each: bool,
    pub examples: Vec<Example>,
    pub profile: Profile,
    /// The file it came from, or `None` if it is built in.
    pub file: Option<Arc<str>>,
    /// Its text in that file.
    pub source: String,
    /// It is neither disabled nor of another profile.
    pub is_active: bool,
}

impl Rule {
    /// Whether the `{}` of a phrase ends where its token does.
    pub fn has_token_values(&self) -> bool {
        !self.each && !matches!(self.kind, Kind::Credential | Kind::User)
    }
}

/// Everything that decides what is found. It is immutable, and shared by all workers.
pub(crate) struct Rules {
    rules: Vec<Rule>,
    pub index: Index,
    pub lists: Lists,
    pub keep: ValueSet,
    pub hidden: Hidden,
    /// The tags of the kinds that users' rules made.
    pub custom_tags: Vec<&'static str>,
    /// Globs of paths to leave out of bundles.
    pub omit: globset::GlobSet,
    /// Globs of paths that `check` skips.
    pub exclude: globset::GlobSet,
    /// The rule files in use, besides the built-in ones.
    pub files: Vec<String>,
}

impl Rules {
    pub fn all(&self) -> &[Rule] {
        &self.rules
    }

    /// Whether the user has added no rule and hidden no text.
    pub fn are_all_built_in(&self) -> bool {
        self.rules.iter().all(|rule| rule.file.is_none())
            && self.hidden.names.is_empty()
            && self.hidden.words.is_none()
    }

    pub fn get(&self, id: RuleId) -> Option<&Rule> {
        self.rules.get(id.index())
    }

    pub fn id_of(&self, name: &str) -> Option<RuleId> {
        self.rules.iter().position(|rule| rule.id == name).map(|place| RuleId(place as u16))
    }

    /// The id that users see.
    pub fn name_of(&self, id: RuleId) -> &str {
        self.get(id).map_or(if id == RuleId::HIDE { "hide" } else { "names" }, |rule| &rule.id)
    }
}
