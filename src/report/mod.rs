//! What a run tells the user beside its output. Imports the layers below `cli`.

pub(crate) mod findings;
pub(crate) mod json;
mod outcome;
pub(crate) mod summary;

pub(crate) use outcome::Outcome;
pub(crate) use summary::printable;
