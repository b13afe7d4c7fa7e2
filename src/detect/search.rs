//! The state of one chunk's search: matchers offer values here, and it judges and records them.

use foldhash::HashMap;

use super::names::{Lessons, NameId, Names};
use super::value::{self, Proof};
use super::{Finding, looks};
use crate::format::ascii::{at, has_shape, line_end, run_end, run_start, starts_with_uuid};
use crate::format::{Span, View};
use crate::pseudonym::{Kind, address, recognise, spelling};
use crate::rules::{Action, Only, Rule, RuleId, Rules};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pass {
    Learn,
    Find,
}

/// What a search leaves behind.
#[derive(Default)]
pub(super) struct Results {
    pub findings: Vec<Finding>,
    pub kept: Vec<Span>,
    /// Ambiguous names that stand alone.
    pub ambiguous: Vec<Span>,
    pub suspects: Vec<(super::Sign, Span)>,
    /// Addresses that lie where pseudonyms do.
    pub masked_addresses: Vec<Span>,
    /// Encoded text to look into, and what it decodes to.
    pub encoded: Vec<(Span, Vec<u8>)>,
    /// Places to learn from, unless a rule keeps them.
    pub teaching: Vec<Finding>,
    pub lessons: Lessons,
    harmless: HashMap<RuleId, HashMap<Box<[u8]>, bool>>,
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
        let rule = self.rule(id);
        let mut start = place.start;
        while start < place.end {
            let is_end = |byte| byte == b'\n' || rule.each && matches!(byte, b',' | b' ');
            let end = run_end(&self.text[..place.end], start, |byte| !is_end(byte));
            let item = self.trimmed(start..end);
            if let Some(span) =
                value::narrow(rule.kind, self.text, item).filter(|span| self.is_plausible(rule, span, proof))
            {
                self.accept(id, span);
            }
            start = end + 1;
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

    /// Ends the first pass over a chunk.
    pub fn learn_what_was_found(&mut self) {
        let mut teaching = std::mem::take(&mut self.results.teaching);
        if !self.results.kept.is_empty() {
            teaching.sort_unstable_by_key(|finding| finding.span.start);
            super::overlap::drop_kept(&mut teaching, &mut self.results.kept);
        }
        for Finding { span, kind, rule, .. } in teaching.drain(..) {
            let value = &self.text[span];
            if !self.results.lessons.has_met(rule, value) && !self.is_harmless(self.rule(rule), value) {
                self.learn(rule, kind, value);
            }
        }
        self.results.teaching = teaching;
    }

    /// Judging a host takes long, and a log names the same few again and again.
    fn is_known_harmless(&mut self, id: RuleId, value: &[u8]) -> bool {
        const MOST_REMEMBERED: usize = 1 << 12;
        let rule = self.rule(id);
        if !rule.kind.is_host() || value.len() > 256 {
            return self.is_harmless(rule, value);
        }
        if let Some(&is_harmless) = self.results.harmless.get(&id).and_then(|judged| judged.get(value)) {
            return is_harmless;
        }
        let is_harmless = self.is_harmless(rule, value);
        let judged = self.results.harmless.entry(id).or_default();
        if judged.len() >= MOST_REMEMBERED {
            judged.clear();
        }
        judged.insert(value.into(), is_harmless);
        is_harmless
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
        match kind {
            Kind::Credential if !looks::is_peculiar(value) => {}
            Kind::Email | Kind::User => {
                let user = &value[..memchr::memrchr(b'@', value).unwrap_or(value.len())];
                self.results.lessons.add(Kind::User, user, id);
            }
            _ => self.results.lessons.add(kind, value, id),
        }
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
    pub fn accept_name(&mut self, id: NameId, span: Span) {
        let name = self.names.get(id);
        let alias = (!self.text[span.clone()].eq_ignore_ascii_case(&name.text)).then_some(id);
        let is_redacted = name.kind == Kind::Credential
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
            self.results.findings.push(finding);
        }
    }

    /// The word that ends at most a few separators before `index`.
    pub fn word_before(&self, index: usize) -> &'a [u8] {
        let from = index.saturating_sub(96);
        let near = &self.text[from..index];
        let end = run_start(near, near.len(), |byte| b" \t\"':=".contains(&byte));
        &near[run_start(near, end, crate::format::ascii::is_token)..end]
    }
}
