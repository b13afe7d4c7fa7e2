//! `klogmask reveal`: turns the pseudonyms in a reply back into the values they stand for.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;

use super::args::{KeyArgs, RuleArgs, WorkArgs};
use super::inputs::{self, BundleArgs, is_stdin};
use super::progress::Bar;
use super::separate;
use super::{Status, key_source, map_file, settings, tell};
use crate::bundle::{self, Output};
use crate::detect::Names;
use crate::error::{Error, Result};
use crate::pipeline::Run;
use crate::report::map::{Map, PairCollector, Revealed, Revealer};

#[derive(Args)]
#[command(group = clap::ArgGroup::new("source").required(true).args(["map", "from"]))]
pub(super) struct RevealArgs {
    /// The text with pseudonyms in it; none or - reads stdin
    #[arg(value_name = "FILE", default_value = "-", hide_default_value = true)]
    text: PathBuf,
    /// The map that cleaning wrote
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    /// What was cleaned; needs the same key, scope and rules. Repeatable
    #[arg(long, value_name = "ORIGINAL")]
    from: Vec<PathBuf>,
    /// The originals were cleaned with --separate
    #[arg(long, conflicts_with = "map")]
    separate: bool,
    #[command(flatten)]
    bundle: BundleArgs,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    key: KeyArgs,
    #[command(flatten)]
    work: WorkArgs,
}

pub(super) fn run(args: &RevealArgs) -> Result<Status> {
    let (input, place) = open(args)?;
    let map = match &args.map {
        Some(path) => Some(map_file::read(path)?),
        None => map_of_originals(args)?,
    };
    let Some(map) = map else { return Ok(Status::Failed) };
    let revealed = Revealer::new(&map).reveal(input, io::stdout(), [&place, "stdout"])?;
    if !args.work.quiet {
        tell(&summary(&map, &revealed));
    }
    Ok(Status::Done)
}

fn open(args: &RevealArgs) -> Result<(Box<dyn Read>, String)> {
    let place = args.text.display().to_string();
    if !is_stdin(&args.text) {
        return Ok((Box::new(File::open(&args.text).map_err(|cause| Error::io(&place, cause))?), place));
    }
    if args.from.iter().any(|path| is_stdin(path)) {
        return Err(Error::invalid("--from", "stdin cannot be both the original and the text to reveal"));
    }
    Ok((Box::new(io::stdin()), "stdin".to_owned()))
}

/// Cleans the originals again, to nowhere. `None` if one could not be opened, which has been told.
fn map_of_originals(args: &RevealArgs) -> Result<Option<Map>> {
    key_source::require_existing(&args.key)?;
    let (run, mut map) = (settings::run(&args.rules, &args.key, &args.work)?, Map::default());
    let mut runs = vec![(run.clone(), &args.from[..])];
    if args.separate {
        let scoped = |scope: &String| Run { key: run.key.scoped(scope), ..run.clone() };
        runs = separate::scopes(&args.from).iter().map(scoped).zip(args.from.chunks(1)).collect();
    }
    for (run, paths) in runs {
        if !add_originals(args, run, paths, &mut map)? {
            return Ok(None);
        }
    }
    Ok(Some(map))
}

/// Adds the pairs of one run to `map`, and returns whether all its inputs could be opened.
fn add_originals(args: &RevealArgs, mut run: Run, paths: &[PathBuf], map: &mut Map) -> Result<bool> {
    let pairs = Arc::new(PairCollector::default());
    run.observers.push(pairs.clone());
    let mut lessons = settings::known_names(&args.rules, &run.rules)?;
    let bar = Bar::new(!args.work.quiet);
    let (opened, inputs): (Vec<&Path>, _) =
        inputs::open(paths, &args.bundle.policy(&run.rules)?, &args.work, &bar);
    if opened.len() < paths.len() {
        return Ok(false);
    }
    lessons.merge(bundle::learn(&inputs, &run.rules, run.jobs, run.chunking, &bar)?);
    let mut cleaners = run.cleaners(&Arc::new(Names::new(&run.rules, &lessons)?));
    let outputs: Vec<_> =
        inputs.iter().map(|input| Output::nowhere(input, &mut |path| cleaners[0].clean_path(path))).collect();
    bundle::clean(&outputs, &mut cleaners, run.chunking, &bar)?
        .into_iter()
        .try_for_each(|written| written.map(drop))?;
    bar.hide();
    map_file::warn_of_cut(&map.add_run(&run, &pairs, &lessons));
    Ok(true)
}

fn summary(map: &Map, revealed: &Revealed) -> String {
    let keys: Vec<&str> = map.keys.iter().map(String::as_str).collect();
    let mut text = format!("klogmask: revealed {} (key {})\n", revealed.count, keys.join(", "));
    if revealed.uncertain > 0 {
        text += &format!("  places with several candidates, written {{a|b}}: {}\n", revealed.uncertain);
    }
    if revealed.unknown > 0 {
        text += &format!("  pseudonyms left, from another input, key or scope: {}\n", revealed.unknown);
    }
    text
}
