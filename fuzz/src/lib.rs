//! What the fuzz targets share: how an input is read, and what must hold for every log.

mod input;
pub mod oracle;

pub use input::{Input, Plant};
