//! The compiled forms of `pattern`, `fields`, `objects` and `columns`.

use std::sync::OnceLock;

use regex::bytes::{Regex, RegexBuilder};

use super::RuleId;
use super::glob::Glob;
use super::syntax::ObjectText;
use crate::format::ascii::is_joiner;

pub(crate) struct Pattern {
    pub rule: RuleId,
    /// A match begins with one of these, if there are any.
    pub starts: Vec<String>,
    source: String,
    regex: OnceLock<Regex>,
}

impl Pattern {
    /// A built-in pattern is compiled when first needed: most runs never need it.
    pub(super) fn lazy(rule: RuleId, source: &str) -> Self {
        Self { rule, starts: Vec::new(), source: format!("^(?:{source})"), regex: OnceLock::new() }
    }

    pub(super) fn checked(rule: RuleId, source: &str, is_anchored: bool) -> Result<Self, String> {
        let source = if is_anchored { format!("^(?:{source})") } else { source.to_owned() };
        let regex = build(&source).map_err(|error| {
            // The lines before the last quote the pattern, which may hold a private value.
            let cause = error.to_string().lines().last().unwrap_or_default().replace("error: ", "");
            format!("bad regex: {cause}")
        })?;
        Ok(Self { rule, starts: Vec::new(), source, regex: regex.into() })
    }

    pub fn regex(&self) -> &Regex {
        self.regex.get_or_init(|| build(&self.source).expect("the examples compile each built-in pattern"))
    }
}

/// Unicode makes compiling slow and `.` blind to invalid UTF-8, so it is on only where needed.
fn build(source: &str) -> Result<Regex, regex::Error> {
    let with_unicode = |unicode| RegexBuilder::new(source).unicode(unicode).build();
    with_unicode(!source.is_ascii()).or_else(|_| with_unicode(true))
}

/// Writes `key` as `fields` compares it: in lower case, without dots, dashes and underscores.
pub(crate) fn plain_key(key: &[u8], out: &mut Vec<u8>) {
    out.clear();
    out.extend(key.iter().filter(|&&byte| !is_joiner(byte) && byte != b' ').map(u8::to_ascii_lowercase));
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
}

pub(crate) struct ColumnMatcher {
    pub rule: RuleId,
    pub name: String,
    pub beside: Vec<String>,
}
