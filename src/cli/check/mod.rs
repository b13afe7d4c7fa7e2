//! `klogmask check`: reports the values that cleaning would replace, each file judged alone.
//!
//! ```text
//! files ─► judge ─► sieve (marker, placeholder, baseline) ─► findings ─► report, fix or baseline
//! ```

mod baseline;
mod files;
mod fix;
mod judge;
mod placeholder;
mod position;
mod project;
mod search;
mod sieve;

use std::io;
use std::path::PathBuf;

use clap::Args;

use self::baseline::Baseline;
use self::judge::{Judge, Verdict};
use self::project::Project;
use super::args::{KeyArgs, RuleArgs, WorkArgs};
use super::inputs::BundleArgs;
use super::{Status, settings, tell};
use crate::error::Result;
use crate::pipeline::ordered::map_ordered;
use crate::report::findings::{Findings, Format, last_line};
use crate::report::visible::visible;
use crate::rules::{Rules, Trust};

#[derive(Args)]
#[command(
    mut_arg("keep_binary", |arg| arg.hide(true)),
    after_help = "\
Examples:
  klogmask check testdata/             list what is sensitive
  klogmask check --fix testdata/       replace it in place
  klogmask check --update-baseline     from now on, fail only on new values

A line with `klogmask:allow` passes. Exit 0: clean, 1: found or fixed, 2: error."
)]
pub(super) struct CheckArgs {
    /// Files, directories or archives; - reads stdin
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    /// Replace the findings in place
    #[arg(long)]
    fix: bool,
    /// text, json, sarif or github
    #[arg(long, value_enum, default_value = "text", hide_possible_values = true, hide_default_value = true)]
    format: Format,
    /// Print the values too
    #[arg(long)]
    show_values: bool,
    /// Accept today's findings in these paths
    #[arg(long, conflicts_with_all = ["fix", "no_baseline", "format", "show_values"])]
    update_baseline: bool,
    /// Use this, not .klogmask-baseline.json
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Report accepted findings too
    #[arg(long, conflicts_with = "baseline")]
    no_baseline: bool,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    key: KeyArgs,
    #[command(flatten)]
    bundle: BundleArgs,
    #[command(flatten)]
    work: WorkArgs,
}

pub(super) fn run(args: &CheckArgs) -> Result<Status> {
    let rules = settings::rules(&args.rules, Trust::Full)?;
    let project = Project::find(&args.rules)?;
    let mut baseline = Baseline::open(args, &project)?;
    let selection = files::select(&args.paths, &project, &rules, baseline.path());
    let mut findings =
        Findings { excluded: selection.excluded, errors: selection.errors, ..Findings::default() };

    let jobs = args.work.jobs();
    let workers = jobs.min(selection.files.len()).max(1);
    let judge = Judge::new(args, &rules, &baseline, jobs / workers)?;
    let mut accepted = Vec::new();
    map_ordered(
        &mut vec![(); workers],
        selection.files.iter().map(Ok),
        |(), file| (file, judge.judge(file)),
        |(file, verdict): (_, Verdict)| {
            if verdict.findings.errors.is_empty() {
                accepted.push((file, verdict.values));
            }
            findings.add(verdict.findings);
            Ok(())
        },
    )?;

    let last_line = if args.update_baseline {
        accepted.into_iter().for_each(|(file, values)| baseline.record(&file.absolute, values));
        baseline.save()?
    } else {
        write(&findings, &rules, args)?;
        last_line(&findings)
    };
    for error in &findings.errors {
        tell(&format!("klogmask: {}\n", visible(error.as_bytes())));
    }
    // A guard that guards nothing must not pass in silence.
    if findings.checked_files == 0 && (args.work.quiet || args.update_baseline) {
        tell("klogmask: no file was checked\n");
    }
    if !args.work.quiet {
        tell(&last_line);
    }
    Ok(match (&findings.errors[..], &findings.places[..]) {
        ([_, ..], _) => Status::Failed,
        (_, [_, ..]) => Status::Findings,
        _ => Status::Done,
    })
}

fn write(findings: &Findings, rules: &Rules, args: &CheckArgs) -> Result<()> {
    let stdout = io::stdout();
    super::unless_closed(findings.write(args.format, rules, args.work.is_coloured(&stdout), stdout.lock()))
}
