//! The command line: one module for each command, beside the arguments, settings and files that they share.

mod args;
mod check;
mod clean;
mod completions;
mod destination;
mod help;
mod import;
mod init;
mod inputs;
mod interrupt;
mod key;
mod key_source;
mod learn;
mod lookup;
mod man;
mod map_file;
mod progress;
mod reveal;
mod rules;
mod separate;
mod settings;

use std::io::Write;
use std::process::ExitCode;

use self::args::{Cli, Command};
use crate::error::{Error, Result};

/// How a command ended. The numbers are the exit codes.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Status {
    Done = 0,
    Findings = 1,
    Failed = 2,
    /// The output is written and safe, but part of the input was unreadable.
    Incomplete = 3,
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    // A panic's own message can quote the text that it was working on.
    std::panic::set_hook(Box::new(|panic| {
        let place = panic.location().map(ToString::to_string).unwrap_or_default();
        tell(&format!("klogmask: internal error at {place}; please report it\n"));
        crate::bundle::abandon_all(|| std::process::exit(Status::Failed as i32));
    }));
    let status = match dispatch(help::parse()) {
        Ok(status) => status,
        Err(error) if error.is_closed_pipe() => Status::Done,
        Err(error) => {
            tell_error(&error);
            Status::Failed
        }
    };
    ExitCode::from(status as u8)
}

fn dispatch(cli: Cli) -> Result<Status> {
    match cli.command {
        None => clean::run(&cli.clean),
        Some(Command::Check(command)) => check::run(&command),
        Some(Command::Init) => init::run(),
        Some(Command::Completions(command)) => completions::run(&command),
        Some(Command::Man(command)) => man::run(&command),
        Some(Command::Reveal(command)) => reveal::run(&command),
        Some(Command::Lookup(command)) => lookup::run(&command),
        Some(Command::Key(command)) => key::run(&command),
        Some(Command::Learn(command)) => learn::run(&command),
        Some(Command::Rules(command)) => rules::run(&command),
    }
}

/// Writes to stderr. With stderr closed there is nobody to tell, so that is no error.
fn tell(text: &str) {
    let _ = std::io::stderr().write_all(text.as_bytes());
}

fn tell_error(error: &Error) {
    tell(&format!("klogmask: {error}\n"));
}

/// Writes a command's whole answer to stdout.
fn print(text: &str) -> Result<()> {
    let mut stdout = std::io::stdout();
    unless_closed(stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()))
}

/// The outcome of writing to stdout. A closed pipe is no error, and must not hide a command's verdict either.
fn unless_closed(written: std::io::Result<()>) -> Result<()> {
    match written {
        Err(cause) if cause.kind() != std::io::ErrorKind::BrokenPipe => Err(Error::io("stdout", cause)),
        _ => Ok(()),
    }
}
