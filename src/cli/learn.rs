//! `klogmask learn`: the first pass alone, saved so that separate runs agree.

use std::path::{Path, PathBuf};

use clap::Args;

use super::args::{RuleArgs, WorkArgs};
use super::destination::Destinations;
use super::inputs::{self, BundleArgs};
use super::progress::Bar;
use super::{Status, print, settings, tell};
use crate::bundle::{self, Input};
use crate::detect::Names;
use crate::error::Result;
use crate::format::ChunkOptions;
use crate::rules::Trust;

#[derive(Args)]
pub(super) struct LearnArgs {
    /// Files, directories or archives; none or - reads stdin
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Write the names here, readable only by you
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Replace an existing file
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    bundle: BundleArgs,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    work: WorkArgs,
}

pub(super) fn run(args: &LearnArgs) -> Result<Status> {
    let paths = inputs::or_stdin(&args.paths);
    let file = Some(&*args.output).filter(|path| *path != Path::new("-"));
    let destinations = Destinations::new(&paths, None, args.force)?;
    file.map_or(Ok(()), |file| destinations.check_side_file(file))?;
    let rules = settings::rules(&args.rules, Trust::OnlyAdds)?;
    let mut lessons = settings::known_names(&args.rules, &rules)?;

    let bar = Bar::new(!args.work.quiet);
    let (_, inputs) = inputs::open(&paths, &args.bundle.policy(&rules)?, &args.work, &bar);
    // A list that lacks an input would let every shard miss its names.
    if inputs.len() < paths.len() {
        return Ok(Status::Failed);
    }
    lessons.merge(bundle::learn(&inputs, &rules, args.work.jobs(), ChunkOptions::default(), &bar)?);
    drop(bar);
    // Refuses now what every run with this file would refuse.
    Names::new(&rules, &lessons)?;

    let json = lessons.to_file(&rules);
    match file {
        Some(file) => destinations.write_side_file(file, &json, true)?,
        None => print(&String::from_utf8_lossy(&json))?,
    }
    if !args.work.quiet {
        tell(&format!("klogmask: saved {} names; keep the file private\n", lessons.saved(&rules).len()));
    }
    if inputs.iter().any(Input::is_damaged) {
        tell("klogmask: part of the input was unreadable; cleaning it names the files\n");
        return Ok(Status::Incomplete);
    }
    Ok(Status::Done)
}
