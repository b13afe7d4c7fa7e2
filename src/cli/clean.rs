//! `klogmask PATH...`: cleans files and stdin to stdout.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;

use super::args::{KeyArgs, RuleArgs, WorkArgs};
use super::{Status, settings, tell};
use crate::detect::Names;
use crate::error::{Error, Result};
use crate::pipeline::Counts;
use crate::report::summary;

#[derive(Args)]
pub(super) struct CleanArgs {
    /// Files to clean; none or - reads stdin
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Write here
    #[arg(short, long, value_name = "OUT", requires = "follow")]
    pub output: Option<PathBuf>,
    /// Replace an existing output
    #[arg(long)]
    pub force: bool,
    /// Write each record as it arrives
    #[arg(short, long)]
    pub follow: bool,
    /// Leave a pasted one-line log on one line
    #[arg(long)]
    pub keep_layout: bool,
    #[command(flatten)]
    pub rules: RuleArgs,
    #[command(flatten)]
    pub key: KeyArgs,
    #[command(flatten)]
    pub work: WorkArgs,
}

pub(super) fn run(args: &CleanArgs) -> Result<Status> {
    let mut run = settings::run(&args.rules, &args.key, &args.work)?;
    run.chunking.keep_layout = args.keep_layout;
    let mut lessons = settings::known_names(&args.rules, &run.rules)?;
    let stdin = [PathBuf::from("-")];
    let mut inputs = Vec::new();
    for path in if args.paths.is_empty() { &stdin[..] } else { &args.paths } {
        let place = path.display().to_string();
        let failed = |cause| Error::io(&place, cause);
        let mut file = open(path).map_err(failed)?;
        lessons.merge(run.learn(&mut file, &place)?);
        let learned_len = file.stream_position().map_err(failed)?;
        file.rewind().map_err(failed)?;
        inputs.push((file.take(learned_len), place));
    }
    let names = Arc::new(Names::new(&run.rules, &lessons)?);
    let mut counts = Counts::default();
    for (file, place) in inputs {
        counts.add(&run.clean(&names, file, io::stdout(), [&place, "stdout"])?);
    }
    if !args.work.quiet {
        tell(&summary::render(&run, &counts));
    }
    Ok(Status::Done)
}

/// Stdin is spooled to an unlinked file, since it is read twice.
fn open(path: &Path) -> io::Result<File> {
    if path != Path::new("-") {
        return File::open(path);
    }
    let mut spool = tempfile::tempfile()?;
    io::copy(&mut io::stdin(), &mut spool)?;
    spool.rewind()?;
    Ok(spool)
}
