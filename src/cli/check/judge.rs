//! Takes one file through both passes, with no name that another file taught.

use std::sync::Arc;
use std::{fs, io};

use foldhash::HashSet;
use globset::GlobSet;

use super::CheckArgs;
use super::baseline::{Baseline, Values};
use super::files::File;
use super::fix::Fixer;
use super::search::Search;
use super::sieve::Sieve;
use crate::bundle::{self, Holds, Input, Policy, Unpacker, path_bytes};
use crate::cli::inputs::is_stdin;
use crate::cli::progress::Bar;
use crate::cli::settings;
use crate::detect::{Learner, Lessons, Names};
use crate::error::{Error, Result};
use crate::format::ChunkOptions;
use crate::report::findings::{Findings, Located};
use crate::rules::Rules;

/// Below this size, starting threads costs more than they save.
const WORTH_THREADS: u64 = 1 << 20;

pub(super) struct Judge<'a> {
    args: &'a CheckArgs,
    rules: &'a Arc<Rules>,
    baseline: &'a Baseline,
    known: Lessons,
    real_names: Arc<HashSet<Vec<u8>>>,
    policy: Policy,
    chunking: ChunkOptions,
    /// For one file.
    jobs: usize,
    fixer: Fixer<'a>,
    no_progress: Bar,
}

#[derive(Default)]
pub(super) struct Verdict {
    pub findings: Findings,
    /// For `--update-baseline`.
    pub values: Values,
}

impl<'a> Judge<'a> {
    pub fn new(
        args: &'a CheckArgs,
        rules: &'a Arc<Rules>,
        baseline: &'a Baseline,
        jobs: usize,
    ) -> Result<Self> {
        let known = settings::known_names(&args.rules, rules)?;
        let hidden = rules.hidden.names.iter().map(|(_, name)| name.as_bytes());
        let real_names = known.iter().map(|(_, name, _)| name).chain(hidden).map(<[u8]>::to_ascii_lowercase);
        let chunking = ChunkOptions { keep_layout: true, ..ChunkOptions::default() };
        Ok(Self {
            args,
            rules,
            baseline,
            real_names: Arc::new(real_names.collect()),
            known,
            // What cleaning would leave out of an archive is committed with it all the same.
            policy: Policy { omit: GlobSet::empty(), ..args.bundle.policy(rules)? },
            chunking,
            jobs,
            fixer: Fixer::new(&args.key, chunking),
            no_progress: Bar::new(false),
        })
    }

    pub fn judge(&self, file: &File) -> Verdict {
        let mut verdict = Verdict::default();
        if let Err(error) = self.fill(&mut verdict, file) {
            verdict.findings.errors.push(error.to_string());
        }
        verdict.findings.files_with_findings = u64::from(!verdict.findings.places.is_empty());
        verdict
    }

    fn fill(&self, verdict: &mut Verdict, file: &File) -> Result<()> {
        let was = fs::metadata(&file.path).ok().filter(|was| was.is_file() && !is_stdin(&file.path));
        if was.is_none() && (self.args.fix || self.args.update_baseline) {
            return Err(Error::invalid(
                file.path.display(),
                "--fix and --update-baseline need a regular file",
            ));
        }
        let input = self.open(file)?;
        let parts = input.as_ref().map_or_else(|| vec![bundle::Part::BINARY], Input::parts);
        let sizes = parts.iter().map(|part| if let Holds::Text(text) = part.holds { text.len() } else { 0 });
        let jobs = if sizes.sum::<u64>() < WORTH_THREADS { 1 } else { self.jobs };
        let names = self.learn(file, input.as_slice(), jobs)?;
        let sieve = Arc::new(self.sieve_for(file));
        let mut search = Search::new(self.args, &sieve, &names, jobs);
        for part in &parts {
            self.search_part(&mut search, file, part, verdict);
        }
        verdict.findings.checked_files = u64::from(input.is_some());

        let found = verdict.findings.places.iter_mut().flat_map(|place| &mut place.found);
        let mut in_text = found.filter(|found| found.position.is_some()).peekable();
        if let (Some(input), Some(was)) = (&input, &was)
            && self.args.fix
            && verdict.findings.errors.is_empty()
            && in_text.peek().is_some()
            && self.fixer.fix((&file.path, was), input, &names, &sieve)?
        {
            in_text.for_each(|found| found.is_fixed = true);
            verdict.findings.fixed_files = 1;
        }
        Ok(())
    }

    /// `None` for a binary file.
    fn open(&self, file: &File) -> Result<Option<Input>> {
        let mut unpacker = Unpacker::new(&self.policy, self.jobs, &self.no_progress);
        let opened = if is_stdin(&file.path) {
            unpacker.open_stream("stdin", Vec::new(), io::stdin())
        } else {
            unpacker.open_path(&file.path)
        };
        match opened {
            Err(error) if bundle::is_binary_input(&error) => Ok(None),
            opened => opened.map(Some),
        }
    }

    fn learn(&self, file: &File, input: &[Input], jobs: usize) -> Result<Arc<Names>> {
        let mut lessons = bundle::learn(input, self.rules, jobs, self.chunking, &self.no_progress)?;
        let mut learner = Learner::new(self.rules);
        learner.learn(bundle::without_extensions(&file.name, self.rules));
        lessons.merge(learner.take_lessons());
        lessons.merge(self.known.clone());
        Names::new(self.rules, &lessons)
            .map(Arc::new)
            .map_err(|error| Error::invalid(file.path.display(), error))
    }

    fn sieve_for(&self, file: &File) -> Sieve {
        let accepted = self.baseline.values_of(&file.absolute).filter(|_| !self.args.update_baseline);
        Sieve {
            rules: Arc::clone(self.rules),
            real_names: Arc::clone(&self.real_names),
            accepted: accepted.cloned().unwrap_or_default(),
        }
    }

    fn search_part(&self, search: &mut Search, file: &File, part: &bundle::Part, verdict: &mut Verdict) {
        let (mut hits, member) = match &part.path[..] {
            [] => (search.in_name(b"", &file.name).0, None),
            member => {
                let (hits, shown) = search.in_name(&[&file.name[..], b"/"].concat(), member);
                (hits, Some(shown))
            }
        };
        let failure = match &part.holds {
            Holds::Text(text) => {
                text.second_reading(self.chunking).and_then(|chunks| search.in_text(chunks, &mut hits)).err()
            }
            Holds::Damage(reason) => Some((*reason).into()),
            Holds::Binary => {
                verdict.findings.binaries += 1;
                None
            }
            Holds::OnlyItsName => None,
        };
        let path = String::from_utf8_lossy(&path_bytes(&file.path)).into_owned();
        let place = Located { path, member, found: hits.found };
        verdict.findings.errors.extend(failure.map(|cause| format!("{}: {cause}", place.full_name())));
        verdict.findings.places.extend(Some(place).filter(|place| !place.found.is_empty()));
        verdict.findings.passed.add(hits.passed);
        verdict.values.extend(hits.values);
    }
}
