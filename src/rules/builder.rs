//! Gathers the built-in rules, rule files and options, checks them, and compiles one set.

use std::borrow::Cow;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use globset::{GlobBuilder, GlobSetBuilder};

use super::matcher::{ColumnMatcher, ObjectMatcher};
use super::pattern::Pattern;
use super::syntax::{self, File, RuleText, Spanned, invalid_at};
use super::{Action, Hidden, Index, Lists, Profile, Rule, RuleId, Rules, ValueSet, phrase};
use crate::error::{Error, Result};
use crate::format::encoding::Decoder;
use crate::pseudonym::Kind;

/// A file's name, its text, and the JSON that `build.rs` made of it.
macro_rules! built_in {
    ($($name:literal),*) => {
        [$([
            concat!($name, ".yaml"),
            include_str!(concat!("../../rules/", $name, ".yaml")),
            include_str!(concat!(env!("OUT_DIR"), "/", $name, ".json")),
        ]),*]
    };
}

const BUILT_IN: [[&str; 3]; 8] =
    built_in!["credentials", "addresses", "nodes", "hosts", "secrets", "identities", "strict", "lists"];
const MOST_RULES: usize = 10_000;

/// How far a rule file is obeyed.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Trust {
    Full,
    /// It was only found, so it may be a stranger's: whatever would clean less is ignored.
    OnlyAdds,
}

#[derive(Clone)]
struct Source {
    name: Arc<str>,
    text: Cow<'static, str>,
    file: Arc<File>,
    trust: Trust,
    is_built_in: bool,
}

pub(crate) struct Builder {
    sources: Vec<Source>,
    profile: Option<Profile>,
    keep: ValueSet,
    hidden: Hidden,
}

impl Builder {
    /// Starts from the built-in rules.
    pub fn new() -> Self {
        static SOURCES: LazyLock<[Source; BUILT_IN.len()]> = LazyLock::new(|| BUILT_IN.map(Source::built_in));
        Self {
            sources: SOURCES.to_vec(),
            profile: None,
            keep: ValueSet::default(),
            hidden: Hidden::default(),
        }
    }

    pub fn add_file(&mut self, path: &Path, trust: Trust) -> Result<()> {
        let name = path.display().to_string();
        let text = std::fs::File::open(path)
            .and_then(Decoder::read_text)
            .map_err(|cause| Error::io(&name, cause))?;
        self.add_text(&name, text, trust)
    }

    pub fn add_text(&mut self, name: &str, text: String, trust: Trust) -> Result<()> {
        let file = syntax::parse(&text, name)?.into();
        self.sources.push(Source { name: name.into(), text: text.into(), file, trust, is_built_in: false });
        Ok(())
    }

    /// Outranks the `profile` of any file.
    pub fn set_profile(&mut self, profile: Profile) {
        self.profile = Some(profile);
    }

    pub fn keep(&mut self, value: &str) {
        self.keep.add(value);
    }

    /// Takes `[KIND=]VALUE`, as `--hide` does.
    pub fn hide(&mut self, argument: &str) -> Result<()> {
        let typed = argument.split_once('=').and_then(|(kind, value)| Some((Kind::named(kind)?, value)));
        let (kind, value) =
            typed.filter(|(_, value)| !value.trim_matches('=').is_empty()).unwrap_or((Kind::Word, argument));
        self.hidden.add(kind, value).map_err(|reason| Error::invalid("--hide", reason))
    }

    pub fn build(self) -> Result<Arc<Rules>> {
        let Self { sources, profile, mut keep, mut hidden } = self;
        let profile =
            profile.or(sources.iter().filter_map(|source| source.file.profile).max()).unwrap_or_default();
        let mut lists = Lists::default();
        let mut compiler = Compiler {
            rules: Vec::new(),
            index: Index::default(),
            profile,
            disabled: disabled_ids(&sources)?,
        };
        for source in &sources {
            source.add_values(&mut keep, &mut hidden, &mut lists)?;
            let lines: Vec<&str> = source.text.lines().collect();
            for text in &source.file.rules {
                compiler.add(source, &lines, text)?;
            }
        }
        hidden.compile_words().map_err(|reason| Error::invalid("--hide", reason))?;
        let kinds =
            compiler.rules.iter().map(|rule| rule.kind).chain(hidden.names.iter().map(|(kind, _)| *kind));
        let mut custom_tags: Vec<_> =
            kinds.filter(|kind| matches!(kind, Kind::Custom(_))).map(Kind::name).collect();
        custom_tags.sort_unstable();
        custom_tags.dedup();
        Ok(Arc::new(Rules {
            rules: compiler.rules,
            index: compiler.index,
            lists,
            keep,
            hidden,
            custom_tags,
            omit: glob_set(&sources, |file| &file.omit)?,
            exclude: glob_set(&sources, |file| &file.exclude)?,
            files: sources
                .iter()
                .filter(|source| !source.is_built_in)
                .map(|source| source.name.to_string())
                .collect(),
        }))
    }
}

impl Source {
    fn built_in([name, text, json]: [&'static str; 3]) -> Self {
        let file: File =
            serde_json::from_str(json).unwrap_or_else(|error| panic!("built-in {name}: {error}"));
        Self {
            name: name.into(),
            text: text.into(),
            file: file.into(),
            trust: Trust::Full,
            is_built_in: true,
        }
    }

    fn add_values(&self, keep: &mut ValueSet, hidden: &mut Hidden, lists: &mut Lists) -> Result<()> {
        for (kind, value) in
            self.file.hide.iter().flat_map(|(kind, values)| values.iter().map(move |value| (kind, value)))
        {
            let kind = Kind::named(kind).ok_or_else(|| invalid_at(&self.name, value, BAD_KIND))?;
            hidden.add(kind, &value.value).map_err(|reason| invalid_at(&self.name, value, reason))?;
        }
        if self.trust == Trust::OnlyAdds {
            return Ok(());
        }
        self.file.keep.iter().for_each(|value| keep.add(&value.value));
        match self.file.lists.iter().find(|(name, words)| !lists.extend(name, &words.value)) {
            Some((name, words)) => Err(invalid_at(&self.name, words, format!("there is no list `{name}`"))),
            None => Ok(()),
        }
    }
}

const BAD_KIND: &str = "a kind is up to 32 lower-case letters, digits and dashes";

fn disabled_ids(sources: &[Source]) -> Result<Vec<&str>> {
    let exists =
        |id: &str| sources.iter().flat_map(|source| &source.file.rules).any(|rule| rule.id.value == id);
    let mut disabled = Vec::new();
    for (source, id) in
        sources.iter().flat_map(|source| source.file.disable.iter().map(move |id| (source, id)))
    {
        if !exists(&id.value) {
            return Err(invalid_at(
                &source.name,
                id,
                format!("unknown rule id `{}`; see `klogmask rules list`", id.value),
            ));
        }
        disabled.extend((source.trust == Trust::Full).then_some(id.value.as_str()));
    }
    Ok(disabled)
}

/// As in `.gitignore`, a glob without a slash matches at any depth.
fn glob_set(sources: &[Source], globs_of: fn(&File) -> &Vec<Spanned<String>>) -> Result<globset::GlobSet> {
    let mut set = GlobSetBuilder::new();
    for (source, glob) in
        sources.iter().flat_map(|source| globs_of(&source.file).iter().map(move |glob| (source, glob)))
    {
        let text = if glob.value.contains('/') { glob.value.clone() } else { format!("**/{}", glob.value) };
        let text = text.strip_prefix("./").or(text.strip_prefix('/')).unwrap_or(&text).to_owned();
        let text = if text.ends_with('/') { text + "**" } else { text };
        let built = GlobBuilder::new(&text).literal_separator(true).build();
        set.add(
            built.map_err(|error| invalid_at(&source.name, glob, format!("bad glob: {}", error.kind())))?,
        );
    }
    set.build().map_err(|error| Error::invalid("globs", error.kind()))
}

struct Compiler<'a> {
    rules: Vec<Rule>,
    index: Index,
    profile: Profile,
    disabled: Vec<&'a str>,
}

impl Compiler<'_> {
    fn add(&mut self, source: &Source, lines: &[&str], text: &RuleText) -> Result<()> {
        let fault = |reason: &str| invalid_at(&source.name, &text.id, reason);
        if self.rules.iter().any(|rule| rule.id == text.id.value) {
            return Err(fault("another rule has this id"));
        }
        if self.rules.len() >= MOST_RULES || !self.index.has_room() {
            return Err(fault("there are too many rules"));
        }
        let kind = match (&text.kind, text.action) {
            (Some(kind), _) => {
                Kind::named(&kind.value).ok_or_else(|| invalid_at(&source.name, kind, BAD_KIND))?
            }
            (None, Action::Redact) => Kind::Credential,
            (None, Action::Keep) => Kind::Word,
            (None, _) => Kind::named(&text.id.value).ok_or_else(|| fault("this rule needs a `kind`"))?,
        };
        let mut except = ValueSet::default();
        text.except.iter().for_each(|value| except.add(&value.value));
        // A shape has one rule, so a second would take the built-in one's place.
        let cleans_less = text.action == Action::Keep
            || kind == Kind::ApiGroup
            || kind == Kind::Workload
            || text.shape.is_some();
        let is_active = text.profile <= self.profile
            && !self.disabled.contains(&text.id.value.as_str())
            && !(cleans_less && source.trust == Trust::OnlyAdds);
        let id = RuleId(self.rules.len() as u16);
        self.rules.push(Rule {
            id: text.id.value.clone(),
            description: text.description.clone(),
            kind,
            action: if kind == Kind::Credential && text.action == Action::Hash {
                Action::Redact
            } else {
                text.action
            },
            learn: text.learn || text.action == Action::Learn,
            only: text.only,
            except,
            each: text.each,
            examples: text.examples.clone(),
            profile: text.profile,
            file: (!source.is_built_in).then(|| source.name.clone()),
            source: syntax::rule_text(lines, &text.id),
            is_active,
        });
        match (is_active, source.is_built_in) {
            (true, _) => add_matchers(&mut self.index, &self.rules, id, source, text),
            (false, false) => add_matchers(&mut Index::default(), &self.rules, id, source, text),
            (false, true) => Ok(()),
        }
    }
}

fn add_matchers(
    index: &mut Index,
    rules: &[Rule],
    id: RuleId,
    source: &Source,
    text: &RuleText,
) -> Result<()> {
    let fault = |reason: &str| invalid_at(&source.name, &text.id, reason);
    let lists = text.fields.len() + text.phrases.len() + text.objects.len() + text.columns.len();
    if lists == 0 && text.pattern.is_none() && text.shape.is_none() {
        return Err(fault("a rule needs one of pattern, fields, phrases, objects, columns and shape"));
    }
    if !text.starts.iter().all(|start| start.starts_with(|first: char| first.is_ascii_alphanumeric())) {
        return Err(fault("each of `starts` must begin with a letter or a digit"));
    }
    let is_key = |field: &String| {
        let key = field.trim_start_matches('*');
        key.ends_with(|last: char| last.is_ascii_alphanumeric()) && key.is_ascii() && !key.contains('*')
    };
    if !text.fields.iter().all(is_key) {
        return Err(fault("a field is an ASCII key, which may start with *"));
    }
    if let Some(pattern) = &text.pattern {
        let compiled = if source.is_built_in {
            Pattern::lazy(id, &pattern.value)
        } else {
            Pattern::checked(id, &pattern.value, text.starts.len() + text.tokens.len() > 0)
                .map_err(|reason| invalid_at(&source.name, pattern, reason))?
        };
        index.add_pattern(compiled, &text.starts, &text.tokens);
    }
    for template in &text.phrases {
        let phrases =
            phrase::compile(&template.value).map_err(|reason| invalid_at(&source.name, template, reason))?;
        phrases
            .into_iter()
            .for_each(|phrase| index.add_phrase(id, phrase, rules[id.index()].has_token_values()));
    }
    let rule_named =
        |name: &str| rules.iter().position(|rule| rule.id == name).map(|place| RuleId(place as u16));
    for object in &text.objects {
        index.add_object(object, ObjectMatcher::new(id, object, rule_named).map_err(fault)?);
    }
    for column in &text.columns {
        index.add_column(ColumnMatcher {
            rule: id,
            name: column.name.clone(),
            beside: column.beside.clone(),
        });
    }
    text.fields.iter().for_each(|field| index.add_field(id, field));
    text.shape.into_iter().for_each(|shape| index.add_shape(id, shape));
    if index.has_room() { Ok(()) } else { Err(fault("there are too many rules")) }
}
