//! Runs detection over streams, in parallel and in order.

pub(crate) mod ordered;
