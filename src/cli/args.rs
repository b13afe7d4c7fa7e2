//! The commands, and the groups of options that several of them share.

use std::io::IsTerminal;
use std::path::PathBuf;

use clap::{Args, ColorChoice, Parser, Subcommand};

use crate::rules::Profile;

/// Make Kubernetes logs safe to hand to a stranger, and just as useful to debug
#[derive(Parser)]
#[command(name = "klogmask", version, args_conflicts_with_subcommands = true, disable_help_subcommand = true)]
pub(super) struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub clean: super::clean::CleanArgs,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Report sensitive values in files, or fix them in place
    Check(super::check::CheckArgs),
    /// Turn the pseudonyms in a reply back into values
    Reveal(super::reveal::RevealArgs),
    /// Print the pseudonyms of values
    Lookup(super::lookup::LookupArgs),
    /// Save the names that the inputs teach, for --names
    Learn(super::learn::LearnArgs),
    /// List, show, test and import rules
    Rules(super::rules::RulesArgs),
    /// Show the key's source and fingerprint, or make a key
    Key(super::key::KeyCommandArgs),
    /// Write a starter .klogmask.yaml
    Init,
    /// Print a shell's completion script
    Completions(super::completions::CompletionsArgs),
    /// Print the manual page
    Man(super::man::ManArgs),
}

/// What is found.
#[derive(Args, Clone)]
#[group(skip)]
pub(super) struct RuleArgs {
    /// Add a rule file to the built-in rules
    #[arg(short = 'r', long = "rules", value_name = "FILE", global = true)]
    pub rule_files: Vec<PathBuf>,
    /// Ignore .klogmask.yaml
    #[arg(long, global = true)]
    pub isolated: bool,
    /// `strict` adds namespaces, object names and UUIDs
    #[arg(long, value_enum, global = true, hide_possible_values = true)]
    pub profile: Option<Profile>,
    /// Hide this word, or value of a kind, everywhere
    #[arg(long, value_name = "[KIND=]VALUE", global = true)]
    pub hide: Vec<String>,
    /// Leave this name, glob, address or network
    #[arg(long, value_name = "VALUE", global = true)]
    pub keep: Vec<String>,
    /// Know these names, from `learn` or kubectl
    #[arg(long, value_name = "FILE", global = true)]
    pub names: Vec<PathBuf>,
}

/// Which key makes the pseudonyms.
#[derive(Args)]
#[group(skip)]
pub(super) struct KeyArgs {
    /// Use this key, not KLOGMASK_KEY or the saved one
    #[arg(long, value_name = "FILE")]
    pub key_file: Option<PathBuf>,
    /// Use a random key once
    #[arg(long, conflicts_with = "key_file")]
    pub ephemeral: bool,
    /// Derive a subkey for one ticket or customer
    #[arg(long, value_name = "TEXT")]
    pub scope: Option<String>,
}

/// How the work is done and shown.
#[derive(Args)]
#[group(skip)]
pub(super) struct WorkArgs {
    /// Threads [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u16).range(0..=1024))]
    jobs: Option<u16>,
    /// Print no summary
    #[arg(short, long)]
    pub quiet: bool,
    /// auto, always or never
    #[arg(
        long,
        value_name = "WHEN",
        default_value = "auto",
        hide_possible_values = true,
        hide_default_value = true
    )]
    color: ColorChoice,
}

impl WorkArgs {
    pub fn jobs(&self) -> usize {
        self.jobs.filter(|&jobs| jobs > 0).map_or_else(crate::pipeline::default_jobs, usize::from)
    }

    /// Whether what is written to `stream` may be coloured.
    pub fn is_coloured(&self, stream: &impl IsTerminal) -> bool {
        match self.color {
            ColorChoice::Auto => {
                stream.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
            }
            choice => choice == ColorChoice::Always,
        }
    }
}
