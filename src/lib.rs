//! Makes Kubernetes logs safe to hand to a stranger.

mod error;
mod pipeline;

pub use error::Error;
