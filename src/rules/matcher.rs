//! The compiled forms of `pattern`, `fields`, `objects` and `columns`.

use std::sync::OnceLock;

use regex::bytes::{Regex, RegexBuilder};
use regex_automata::hybrid::LazyStateID;
use regex_automata::hybrid::dfa::{Cache, DFA};
use regex_automata::nfa::thompson;
use regex_automata::util::syntax;
use regex_automata::{Anchored, Input};

use super::RuleId;
use super::glob::Glob;
use super::syntax::ObjectText;
use crate::format::ascii::{contains_ignore_case, is_joiner, is_number, is_token, line_end, run_start};

pub(crate) struct Pattern {
    pub rule: RuleId,
    /// A match begins with one of these, if there are any.
    pub starts: Vec<String>,
    source: String,
    regex: OnceLock<Regex>,
    dfa: OnceLock<Option<DFA>>,
}

/// One worker's states of a pattern's automaton.
#[derive(Default)]
pub(crate) struct Automaton(Option<Cache>);

impl Pattern {
    /// A built-in pattern is compiled when first needed: most runs never need it.
    pub(super) fn lazy(rule: RuleId, source: &str) -> Self {
        Self {
            rule,
            starts: Vec::new(),
            source: format!("^(?:{source})"),
            regex: OnceLock::new(),
            dfa: OnceLock::new(),
        }
    }

    pub(super) fn checked(rule: RuleId, source: &str, is_anchored: bool) -> Result<Self, String> {
        let source = if is_anchored { format!("^(?:{source})") } else { source.to_owned() };
        let regex = build(&source).map_err(|error| {
            // The lines before the last quote the pattern, which may hold a private value.
            let cause = error.to_string().lines().last().unwrap_or_default().replace("error: ", "");
            format!("bad regex: {cause}")
        })?;
        Ok(Self { rule, starts: Vec::new(), source, regex: regex.into(), dfa: OnceLock::new() })
    }

    pub fn regex(&self) -> &Regex {
        self.regex.get_or_init(|| build(&self.source).expect("the examples compile each built-in pattern"))
    }

    /// How much of the first line of `text` decides a match at its start. A regex does not tell how far it read.
    pub fn reach(&self, automaton: &mut Automaton, text: &[u8]) -> usize {
        let walk = |(dfa, cache, mut state): Start| {
            for (index, &byte) in text.iter().enumerate() {
                if byte == b'\n' || state.is_dead() {
                    return Some(index);
                }
                state = dfa.next_state(cache, state, byte).ok().filter(|state| !state.is_quit())?;
            }
            None
        };
        self.start(automaton).and_then(walk).unwrap_or_else(|| line_end(text, 0))
    }

    /// Whether no match starts at `rest`, which is the end of a token, whatever follows that token.
    pub fn fails_at(&self, automaton: &mut Automaton, rest: &[u8]) -> bool {
        let walk = |(dfa, cache, mut state): Start| {
            let clears = cache.clear_count();
            for &byte in rest {
                state = dfa
                    .next_state(cache, state, byte)
                    .ok()
                    .filter(|state| !state.is_quit() && !state.is_match())?;
                if state.is_dead() {
                    return Some(true);
                }
            }
            // A cache that has been cleared no longer knows `state`.
            let ends = |byte| {
                cache.clear_count() == clears
                    && dfa.next_state(cache, state, byte).is_ok_and(|next| next.is_dead())
            };
            let goes_no_further =
                (0..=u8::MAX).filter(|&byte| !is_token(byte)).all(ends) && cache.clear_count() == clears;
            Some(goes_no_further && !dfa.next_eoi_state(cache, state).ok()?.is_match())
        };
        self.start(automaton).and_then(walk).unwrap_or(false)
    }

    fn start<'a>(&'a self, automaton: &'a mut Automaton) -> Option<Start<'a>> {
        let dfa = self.dfa.get_or_init(|| with_unicode_if_needed(&self.source, build_dfa).ok()).as_ref()?;
        let cache = automaton.0.get_or_insert_with(|| dfa.create_cache());
        let state = dfa.start_state_forward(cache, &Input::new("").anchored(Anchored::Yes)).ok()?;
        Some((dfa, cache, state))
    }
}

type Start<'a> = (&'a DFA, &'a mut Cache, LazyStateID);

/// Unicode makes compiling slow and `.` blind to invalid UTF-8, so it is on only where needed.
fn with_unicode_if_needed<T, E>(source: &str, build: fn(&str, bool) -> Result<T, E>) -> Result<T, E> {
    build(source, !source.is_ascii()).or_else(|_| build(source, true))
}

fn build(source: &str) -> Result<Regex, regex::Error> {
    with_unicode_if_needed(source, |source, unicode| RegexBuilder::new(source).unicode(unicode).build())
}

fn build_dfa(source: &str, unicode: bool) -> Result<DFA, ()> {
    DFA::builder()
        .configure(DFA::config().unicode_word_boundary(true).skip_cache_capacity_check(true))
        .syntax(syntax::Config::new().unicode(unicode).utf8(false))
        .thompson(thompson::Config::new().utf8(false))
        .build(source)
        .map_err(drop)
}

/// Writes `key` as `fields` compares it: in lower case, without dots, dashes and underscores.
pub(crate) fn plain_key(key: &[u8], out: &mut Vec<u8>) {
    out.clear();
    out.extend(key.iter().filter(|&&byte| !is_joiner(byte) && byte != b' ').map(u8::to_ascii_lowercase));
}

/// A variable's name without the ending that tells it from others of its kind, as in `DB_PASSWORD_PROD`.
pub(crate) fn without_qualifier(key: &[u8]) -> Option<&[u8]> {
    const QUALIFIERS: [&str; 22] = [
        "PROD",
        "PRODUCTION",
        "STAGE",
        "STAGING",
        "DEV",
        "TEST",
        "QA",
        "RO",
        "RW",
        "READ",
        "WRITE",
        "OLD",
        "NEW",
        "NEXT",
        "PREVIOUS",
        "PRIMARY",
        "SECONDARY",
        "ADMIN",
        "ROOT",
        "B64",
        "BASE64",
        "VALUE",
    ];
    let start = run_start(key, key.len(), |byte| byte.is_ascii_uppercase() || byte.is_ascii_digit());
    let (name, ending) = (key[..start].strip_suffix(b"_")?, &key[start..]);
    let is_qualifier =
        is_number(ending) && ending.len() <= 2 || QUALIFIERS.iter().any(|known| known.as_bytes() == ending);
    (is_qualifier && name.last()?.is_ascii_uppercase()).then_some(name)
}

/// Keys from an object down to a value. `None` is any key; lists are passed through.
pub(crate) type Path = Vec<Option<Box<[u8]>>>;

pub(crate) enum Expected {
    Text(Glob),
    /// `@RULE`: a name that the `fields` of that rule match.
    FieldOf(RuleId),
}

pub(crate) struct ObjectMatcher {
    pub rule: RuleId,
    pub when: Vec<(Path, Vec<Expected>)>,
    pub has: Vec<Path>,
    pub lacks: Vec<Path>,
    pub paths: Vec<Path>,
}

impl ObjectMatcher {
    pub(super) fn new(
        rule: RuleId,
        text: &ObjectText,
        rule_named: impl Fn(&str) -> Option<RuleId>,
    ) -> Result<Self, &'static str> {
        let path = |text: &String| -> Path {
            text.split('.').map(|key| (key != "*").then(|| key.as_bytes().into())).collect()
        };
        let expected = |value: &String| match value.strip_prefix('@') {
            Some(id) => {
                rule_named(id).map(Expected::FieldOf).ok_or("`when` names a rule that is not defined above")
            }
            None if value
                .trim_start_matches('*')
                .starts_with(|first: char| first.is_ascii_alphanumeric()) =>
            {
                Ok(Expected::Text(Glob::new(value)))
            }
            None => Err("a value under `when` must start with a letter or a digit"),
        };
        if text.when.is_empty() && text.paths.iter().any(|path| path.starts_with('*')) {
            return Err("without `when`, a path cannot start with *");
        }
        let condition = |(key, values): (&String, &Vec<String>)| {
            Ok((path(key), values.iter().map(expected).collect::<Result<_, _>>()?))
        };
        Ok(Self {
            rule,
            when: text.when.iter().map(condition).collect::<Result<_, &str>>()?,
            has: text.has.iter().map(path).collect(),
            lacks: text.lacks.iter().map(path).collect(),
            paths: text.paths.iter().map(path).collect(),
        })
    }

    /// Whether `record` has the words that a match needs. It is far cheaper to ask than to parse it.
    pub fn may_match(&self, record: &[u8]) -> bool {
        let has_value = |expected: &Expected| match expected {
            Expected::Text(glob) => contains_ignore_case(record, glob.longest_literal(), |_| true),
            Expected::FieldOf(_) => true,
        };
        let has_key = |key: &[u8]| contains_ignore_case(record, key, |byte| !byte.is_ascii_alphabetic());
        self.paths.iter().any(|path| path.iter().flatten().all(|key| has_key(key)))
            && self.when.iter().all(|(_, expected)| expected.iter().any(has_value))
    }
}

pub(crate) struct ColumnMatcher {
    pub rule: RuleId,
    pub name: String,
    pub beside: Vec<String>,
}
