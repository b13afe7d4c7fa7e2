//! Builds the working objects that the shared options describe.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::args::{KeyArgs, RuleArgs, WorkArgs};
use super::{key_source, tell};
use crate::detect::Lessons;
use crate::error::{Error, Result};
use crate::format::encoding::Decoder;
use crate::pipeline::Run;
use crate::rules::{Builder, Rules, Trust};

pub(super) const CONFIG_NAME: &str = ".klogmask.yaml";

/// The rules that `args` name. A config file that was only found is obeyed as far as `found_trust`.
pub(super) fn rules(args: &RuleArgs, found_trust: Trust) -> Result<Arc<Rules>> {
    let mut builder = Builder::new();
    let is_named = |found: &PathBuf| {
        args.rule_files.iter().any(|named| named.canonicalize().ok() == found.canonicalize().ok())
    };
    if let Some(found) = found_config(args).filter(|found| !is_named(found)) {
        builder.add_file(&found, found_trust)?;
    }
    for path in &args.rule_files {
        builder.add_file(path, Trust::Full)?;
    }
    if let Some(profile) = args.profile {
        builder.set_profile(profile);
    }
    args.keep.iter().for_each(|value| builder.keep(value));
    args.hide.iter().try_for_each(|value| builder.hide(value))?;
    let rules = builder.build()?;
    if rules.hidden.seems_to_hold_glob() {
        tell(
            "klogmask: warning: a * in a hidden value is no wildcard; for that, write a rule with a pattern\n",
        );
    }
    Ok(rules)
}

/// The nearest config file from the working directory upward, by a relative path.
pub(super) fn found_config(args: &RuleArgs) -> Option<PathBuf> {
    let here = std::env::current_dir().ok().filter(|_| !args.isolated)?;
    let levels = here.ancestors().position(|directory| directory.join(CONFIG_NAME).is_file())?;
    Some(std::iter::repeat_n("..", levels).chain([CONFIG_NAME]).collect())
}

/// The names from `--names`.
pub(super) fn known_names(args: &RuleArgs, rules: &Rules) -> Result<Lessons> {
    let mut lessons = Lessons::default();
    for path in &args.names {
        lessons.add_file(&read_text(path)?, rules, &path.display().to_string())?;
    }
    Ok(lessons)
}

/// A run that cleans. The rules come first, so a bad rule file never leads to a new key.
pub(super) fn run(rule_args: &RuleArgs, key_args: &KeyArgs, work: &WorkArgs) -> Result<Run> {
    let rules = rules(rule_args, Trust::OnlyAdds)?;
    Ok(Run { jobs: work.jobs(), ..Run::new(rules, key_source::load(key_args)?) })
}

/// A small file, however its editor saved it.
pub(super) fn read_text(path: &Path) -> Result<String> {
    std::fs::File::open(path).and_then(Decoder::read_text).map_err(|cause| Error::io(path.display(), cause))
}
