//! What a run did, as the summary and the report tell it. It holds no original value.

use crate::bundle::{Notice, Written};
use crate::pipeline::Counts;

#[derive(Default)]
pub(crate) struct Outcome {
    pub counts: Counts,
    pub outputs: Vec<Written>,
    /// The user did not name the outputs, and needs to hear what they are called.
    pub names_were_chosen: bool,
    /// Inputs that got no output.
    pub failures: usize,
}

impl Outcome {
    pub fn notices(&self) -> impl Iterator<Item = &Notice> {
        self.outputs.iter().flat_map(|output| &output.notices)
    }

    /// Whether an output lacks something that could not be read.
    pub fn is_damaged(&self) -> bool {
        self.notices().any(|notice| notice.event.is_damage())
    }

    /// How many text files were cleaned.
    pub fn files(&self) -> u64 {
        self.outputs.iter().map(|output| output.files).sum()
    }
}
