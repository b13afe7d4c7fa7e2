//! What a run tells the user beside its output. Imports the layers below `cli`.

pub(crate) mod summary;
