//! The state of one chunk's search: matchers offer values here, and it judges and records them.

use super::names::{NameId, Names};
use super::results::Results;
use super::value::{self, Proof};
use super::{Finding, looks};
use crate::format::ascii::{
    at, before, ends_with_ignore_case, has_shape, is_quote, is_token, line_end, run_end, run_start,
    starts_with_uuid,
};
use crate::format::object::without_spewed_type;
use crate::format::{Span, View};
use crate::pseudonym::{Kind, address, recognise, spelling};
use crate::rules::{Action, Only, Rule, RuleId, Rules};

/// Of a longer value only the start is learned. Where that stands, it is redacted with the rest of its word.
fn longest_learned(kind: Kind) -> usize {
    if matches!(kind, Kind::Credential | Kind::Custom(_)) { 4096 } else { 512 }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pass {
    Learn,
    Find,
}

impl Pass {
    /// Whether `rule` has anything to do in this pass.
    #[inline]
    pub fn wants(self, rule: &Rule, names: &Names) -> bool {
        match self {
            Self::Learn => rule.learn && rule.only != Some(Only::Known) || rule.action == Action::Keep,
            // Names that are not ambiguous are found wherever they stand.
            Self::Find if rule.only == Some(Only::Known) => names.has_ambiguous(rule.kind),
            Self::Find => rule.action != Action::Learn,
        }
    }
}

pub(super) struct Search<'a> {
    pub rules: &'a Rules,
    pub names: &'a Names,
    pub pass: Pass,
    pub view: &'a View,
    pub text: &'a [u8],
    pub results: &'a mut Results,
}

impl<'a> Search<'a> {
    pub fn rule(&self, id: RuleId) -> &'a Rule {
        self.rules.get(id).expect("matchers belong to rules")
    }

    /// Takes the place where a context matcher expects a value, and cuts the value out of it.
    pub fn offer(&mut self, id: RuleId, place: Span, proof: Proof) {
        if place.is_empty() {
            return;
        }
        let rule = self.rule(id);
        let is_remembered = rule.kind.is_name() && !matches!(rule.only, Some(Only::WithPort | Only::Leader));
        let (subject, offered) = (id.index() * Proof::COUNT + proof as usize, &self.text[place.clone()]);
        if is_remembered && let Some(value) = self.results.values.get(subject, offered) {
            return value
                .into_iter()
                .for_each(|value| self.accept(id, place.start + value.start..place.start + value.end));
        }
        let mut start = place.start;
        while start < place.end {
            let rest = &self.text[start..place.end];
            let len = if rule.each {
                memchr::memchr3(b'\n', b',', b' ', rest)
            } else {
                memchr::memchr(b'\n', rest)
            };
            let item = start..start + len.unwrap_or(rest.len());
            // In a list, `.corp.net` is a domain. Elsewhere it is as likely a JSONPath.
            let dot = usize::from(rule.each && rule.kind == Kind::Domain && rest[0] == b'.');
            let value = value::narrow(rule.kind, self.text, self.trimmed(start + dot..item.end))
                .filter(|span| self.is_plausible(rule, span, proof));
            if is_remembered && item == place {
                self.results.values.note(
                    subject,
                    offered,
                    value.clone().map(|span| span.start - start..span.end - start),
                );
            }
            value.into_iter().for_each(|value| self.accept(id, value));
            start = item.end + 1;
        }
    }

    fn trimmed(&self, span: Span) -> Span {
        let start = run_end(&self.text[..span.end], span.start, |byte| byte.is_ascii_whitespace());
        start..start + self.text[start..span.end].trim_ascii_end().len()
    }

    fn is_plausible(&self, rule: &Rule, span: &Span, proof: Proof) -> bool {
        let value = &self.text[span.clone()];
        if proof == Proof::Certain {
            return true;
        }
        if self.rules.lists.placeholders.has(value)
            || rule.kind == Kind::Credential && looks::is_stand_in(value)
        {
            return false;
        }
        let is_distinctive = || match rule.kind {
            Kind::Credential => {
                looks::is_generated(value)
                    || looks::is_distinctive(value) && looks::is_peculiar(value) && !value.contains(&b'/')
            }
            Kind::Custom(_) | Kind::MachineId | Kind::AuditId => value.iter().any(u8::is_ascii_digit),
            _ => {
                looks::is_distinctive(value) && !self.rules.lists.common_words.has(value)
                    || self.has_domain(value)
            }
        };
        match rule.only {
            Some(Only::Known) => self.names.knows(rule.kind, value),
            Some(Only::Generated) => looks::is_generated(value),
            Some(Only::Dotted) => self.has_domain(value),
            Some(Only::WithPort) => has_shape(&self.text[span.end..], b":99"),
            Some(Only::Leader) => {
                at(self.text, span.end) == b'_'
                    && starts_with_uuid(&self.text[span.end + 1..])
                    && !looks::is_pod(value)
            }
            None if proof == Proof::Stated => true,
            _ => is_distinctive() || self.names.knows(rule.kind, value),
        }
    }

    fn has_domain(&self, name: &[u8]) -> bool {
        super::shape::host::has_real_suffix(name, &self.rules.lists)
    }

    /// Takes a value whose borders are known. One that spans lines is taken line by line.
    pub fn accept_lines(&mut self, id: RuleId, span: Span) {
        let mut start = span.start;
        while start < span.end {
            let end = line_end(&self.text[..span.end], start);
            let line = self.trimmed(start..end);
            if !line.is_empty() {
                self.accept(id, line);
            }
            start = end + 1;
        }
    }

    /// Takes a value within one line, unless it is harmless, kept or cleaned already.
    pub fn accept(&mut self, id: RuleId, span: Span) {
        let rule = self.rule(id);
        let value = &self.text[span.clone()];
        if rule.action == Action::Keep {
            return self.results.kept.push(span);
        }
        if self.pass == Pass::Learn {
            let finding = Finding { span, kind: rule.kind, rule: id, is_redacted: false, alias: None };
            return self.results.teaching.extend(rule.learn.then_some(finding));
        }
        if rule.action != Action::Learn && !self.is_known_harmless(id, value) {
            self.report(Finding {
                span,
                kind: rule.kind,
                rule: id,
                is_redacted: rule.action == Action::Redact,
                alias: None,
            });
        }
    }

    /// Takes text that is past a limit, and may hold a value of this rule.
    pub fn redact(&mut self, id: RuleId, span: Span) {
        let rule = self.rule(id);
        if self.pass == Pass::Find && !span.is_empty() && matches!(rule.action, Action::Hash | Action::Redact)
        {
            self.report(Finding { span, kind: Kind::Credential, rule: id, is_redacted: true, alias: None });
        }
    }

    /// Ends the first pass over a chunk.
    pub fn learn_what_was_found(&mut self) {
        let mut teaching = std::mem::take(&mut self.results.teaching);
        if !self.results.kept.is_empty() {
            teaching.sort_unstable_by_key(|finding| finding.span.start);
            super::overlap::drop_kept(&mut teaching, &mut self.results.kept);
        }
        for Finding { span, kind, rule, .. } in teaching.drain(..) {
            let value = &self.text[span];
            if self.results.harmless.get(rule.index(), value).is_none() && !self.judge_harmless(rule, value) {
                self.learn(rule, kind, value);
            }
        }
        self.results.teaching = teaching;
    }

    fn is_known_harmless(&mut self, id: RuleId, value: &[u8]) -> bool {
        let rule = self.rule(id);
        if !rule.kind.is_name() {
            return self.is_harmless(rule, value);
        }
        self.results.harmless.get(id.index(), value).unwrap_or_else(|| self.judge_harmless(id, value))
    }

    fn judge_harmless(&mut self, id: RuleId, value: &[u8]) -> bool {
        let is_harmless = self.is_harmless(self.rule(id), value);
        self.results.harmless.note(id.index(), value, is_harmless)
    }

    fn is_harmless(&self, rule: &Rule, value: &[u8]) -> bool {
        rule.kind.is_host() && self.is_public(rule.kind, value)
            || rule.except.has_names() && rule.except.holds_name(value)
            || recognise::is_masked(rule.kind, value)
    }

    /// A node under a well-known domain is still somebody's machine.
    fn is_public(&self, kind: Kind, host: &[u8]) -> bool {
        let lists = &self.rules.lists;
        let is_listed = if kind == Kind::Node { lists.public_hosts.has(host) } else { lists.is_public(host) };
        is_listed || super::shape::host::is_reserved(host)
    }

    pub fn learn(&mut self, id: RuleId, kind: Kind, value: &[u8]) {
        if self.rules.keep.holds_name(value) && kind != Kind::Credential {
            return;
        }
        let (kind, value) = match kind {
            Kind::Credential if !looks::is_peculiar(value) => return,
            Kind::Email | Kind::User => {
                (Kind::User, &value[..memchr::memrchr(b'@', value).unwrap_or(value.len())])
            }
            _ => (kind, value),
        };
        let end = run_end(value, longest_learned(kind).min(value.len()), |byte| byte.is_ascii_alphanumeric());
        self.results.lessons.add(kind, &value[..end], id);
    }

    /// Takes an address in any spelling, with the `/24` after it if there is one.
    pub fn accept_address(&mut self, id: RuleId, mut span: Span) {
        let Some(mut spelled) = spelling::parse(&self.text[span.clone()]) else { return };
        if at(self.text, span.end) == b'/' {
            let end = run_end(self.text, span.end + 1, |byte| byte.is_ascii_alphanumeric());
            let is_address_next = at(self.text, end) == b'.' && at(self.text, end + 1).is_ascii_digit();
            if let Some(network) = spelling::parse(&self.text[span.start..end]).filter(|_| !is_address_next) {
                (spelled, span.end) = (network, end);
            }
        }
        let is_hidden = self.rules.hidden.addresses.holds_address(spelled.address);
        if !is_hidden && address::stays(spelled.address, spelled.prefix_len) {
            self.results
                .spans
                .masked_addresses
                .extend(address::is_in_pseudonym_range(spelled.address).then_some(span));
        } else if is_hidden
            || !self.rules.keep.holds_address(spelled.address)
                && !self.rule(id).except.holds_address(spelled.address)
        {
            let rule = if is_hidden { RuleId::HIDE } else { id };
            self.report(Finding { span, kind: Kind::Ip, rule, is_redacted: false, alias: None });
        }
    }

    /// Takes a learned name that the text at `span` spells.
    pub fn accept_name(&mut self, id: NameId, mut span: Span) {
        let name = self.names.get(id);
        let alias = (!self.text[span.clone()].eq_ignore_ascii_case(&name.text)).then_some(id);
        let is_only_start = name.text.len() >= longest_learned(name.kind);
        if is_only_start {
            span.end = self.results.long_word_end.max(span.end);
            let has_any_sign = matches!(name.kind, Kind::Credential | Kind::Custom(_));
            let is_word =
                |byte: u8| is_token(byte) || has_any_sign && !byte.is_ascii_whitespace() && !is_quote(byte);
            span.end = run_end(self.text, span.end, is_word);
            self.results.long_word_end = span.end;
        }
        let is_redacted = is_only_start
            || name.kind == Kind::Credential
            || self
                .rules
                .get(name.rule)
                .is_some_and(|rule| rule.kind == name.kind && rule.action == Action::Redact);
        self.report(Finding { span, kind: name.kind, rule: name.rule, is_redacted, alias });
    }

    pub fn report(&mut self, finding: Finding) {
        let is_keepable =
            finding.kind != Kind::Credential && finding.rule != RuleId::HIDE && self.rules.keep.has_names();
        if is_keepable && self.rules.keep.holds_name(&self.text[finding.span.clone()]) {
            self.results.kept.push(finding.span);
        } else {
            self.results.spans.findings.push(finding);
        }
    }

    /// The text that ends at most a few separators before `index`.
    #[inline]
    fn before_separators(&self, index: usize) -> &'a [u8] {
        let is_separator = |byte| matches!(byte, b' ' | b'\t' | b'"' | b'\'' | b':' | b'=');
        let trimmed = |text: &'a [u8]| &text[..run_start(text, text.len(), is_separator)];
        let near = trimmed(&self.text[index.saturating_sub(96)..index]);
        without_spewed_type(near).map_or(near, trimmed)
    }

    /// The word that ends at most a few separators before `index`.
    pub fn word_before(&self, index: usize) -> &'a [u8] {
        let near = self.before_separators(index);
        &near[run_start(near, near.len(), is_token)..]
    }

    /// Whether [`Self::word_before`] is `word`, in any letter case.
    #[inline]
    pub fn follows_word(&self, index: usize, word: &[u8]) -> bool {
        let near = self.before_separators(index);
        // A diff puts its dash right before a key.
        let starts_word = |start: usize| {
            !is_token(before(near, start)) || near[start - 1] == b'-' && before(near, start - 1) == b'\n'
        };
        ends_with_ignore_case(near, word) && starts_word(near.len() - word.len())
    }
}
