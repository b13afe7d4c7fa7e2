//! Directories and archives, through the command line.

mod bad_input;
mod formats;
mod interruption;
mod members;
mod outputs;
mod runs;
mod support;
