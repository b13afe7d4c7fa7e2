//! What a run tells the user beside its output. Imports the layers below `cli`.

pub(crate) mod diff;
pub(crate) mod findings;
pub(crate) mod json;
mod least;
pub(crate) mod map;
mod outcome;
pub(crate) mod page;
pub(crate) mod replacements;
mod sample;
pub(crate) mod summary;
pub(crate) mod suspects;
pub(crate) mod visible;

pub(crate) use outcome::Outcome;
