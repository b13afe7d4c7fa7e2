//! `klogmask --follow`: cleans a live stream.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use super::args::CleanArgs;
use super::inspect::Inspection;
use crate::cli::{Status, settings, tell};
use crate::error::{Error, Result};
use crate::pipeline::follow::{Event, follow, listen};
use crate::report::{Outcome, summary};

pub(super) fn run(args: &CleanArgs) -> Result<Status> {
    let mut run = settings::run(&args.rules, &args.key, &args.work)?;
    let mut lessons = settings::known_names(&args.rules, &run.rules)?;
    let source = match &args.paths[..] {
        [] => None,
        [path] => Some(path.as_path()).filter(|path| *path != Path::new("-")),
        _ => return Err(Error::invalid("--follow", "it takes one input")),
    };
    let input: Box<dyn Read + Send> = match source {
        Some(path) => Box::new(File::open(path).map_err(|cause| Error::io(path.display(), cause))?),
        None => Box::new(io::stdin()),
    };
    let inspection = Inspection::begin(args, None, &mut run, &mut lessons)?;
    let has_start = !args.rules.names.is_empty() || lessons.iter().next().is_some();
    let output = open_output(args, source)?;
    if !has_start && !args.work.quiet {
        tell(
            "klogmask: warning: --follow hides a name only once it has learned it; --names FILE gives it a start\n",
        );
    }
    let (stop, events) = listen(input);
    #[cfg(unix)]
    stop_on_kill(stop.clone());
    ctrlc::set_handler(move || drop(stop.send(Event::Interrupted)))
        .map_err(|cause| Error::invalid("Ctrl-C", cause))?;
    let name_of =
        |path: Option<&Path>, stream: &str| path.map_or(stream.to_owned(), |path| path.display().to_string());
    let places = [name_of(source, "stdin"), name_of(args.output.as_deref(), "stdout")];
    let counts = follow(&run, &mut lessons, &events, output, [&places[0], &places[1]]);
    inspection.save_map(&run, &lessons)?;
    let counts = counts?;
    if !args.work.quiet {
        tell(&summary::render(&run, &counts));
    }
    inspection.finish(&run, &Outcome { counts, ..Outcome::default() }, &lessons)
}

/// A service manager's `kill` ends the stream as Ctrl-C does, so that the map is saved.
#[cfg(unix)]
fn stop_on_kill(stop: std::sync::mpsc::SyncSender<Event>) {
    if let Ok(mut signals) = signal_hook::iterator::Signals::new([signal_hook::consts::SIGTERM]) {
        std::thread::spawn(move || {
            for _ in signals.forever() {
                let _ = stop.send(Event::Interrupted);
            }
        });
    }
}

/// The file is written in place, so that it can be watched.
fn open_output(args: &CleanArgs, input: Option<&Path>) -> Result<Box<dyn Write>> {
    let Some(path) = args.output.as_deref().filter(|path| *path != Path::new("-")) else {
        return Ok(Box::new(io::stdout()));
    };
    let resolve = |path: &Path| path.canonicalize().ok();
    if path.exists() && resolve(path) == resolve(input.unwrap_or(Path::new("/dev/stdin"))) {
        return Err(Error::invalid(path.display(), "this is the input, which is never replaced"));
    }
    // Removing it first spares any other name of the same file.
    if args.force && path.is_file() {
        std::fs::remove_file(path).map_err(|cause| Error::io(path.display(), cause))?;
    }
    match File::options().write(true).create_new(!(args.force && path.exists())).open(path) {
        Ok(file) => Ok(Box::new(file)),
        Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => {
            Err(Error::invalid(path.display(), "it exists; --force replaces it"))
        }
        Err(cause) => Err(Error::io(path.display(), cause)),
    }
}
