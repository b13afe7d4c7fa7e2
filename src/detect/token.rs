//! Works out what a token means by itself, whatever stands round it. The answer is cached.

use super::makeup::Makeup;
use super::names::{Match, NameId, Names};
use super::search::Pass;
use super::shape::{self, calico, encoded, host, ipv4};
use super::suspect::{Sign, Suspicion};
use crate::format::Span;
use crate::format::ascii::{UUID_LEN, has_shape, is_joiner, is_uuid, run_end, starts_with_uuid};
use crate::pseudonym::Kind;
use crate::rules::key::without_qualifier;
use crate::rules::pattern::Automata;
use crate::rules::{RuleId, Rules, Shape, Trigger};

/// No keyword, field name or address group is longer.
const LONGEST_KEYWORD: usize = 96;
/// A pattern is tried in advance on so much of a token.
const LONGEST_TRIAL: usize = 96;

/// A part of a token, by offsets from its start.
#[derive(Clone, Copy, Debug, Hash)]
pub(super) struct Part(u32, u32);

impl Part {
    fn of(span: Span) -> Self {
        Self(span.start as u32, span.end as u32)
    }

    pub fn within(self, token: &Span) -> Span {
        token.start + self.0 as usize..token.start + self.1 as usize
    }
}

/// Something to do wherever the token stands.
#[derive(Clone, Copy, Debug, Hash)]
pub(super) enum Item {
    Trigger(Trigger),
    /// A pattern may start at this offset.
    Pattern(u16, u32),
    /// The part has a shape, or may start one that goes on past the token.
    Shape(Shape, Part),
    /// The token ends in what may be the first group of an IPv6 or MAC address.
    HexGroup(u32),
    Host(Part, host::Evidence),
    Name(NameId, Part),
    /// The longest token of a learned value that has other characters too.
    Anchor(NameId, Part),
    /// An ambiguous name, which stays unless its context says what it is.
    Ambiguous,
    Suspect(Sign, Part),
    Kept,
}

pub(super) struct Classifier<'a> {
    pub rules: &'a Rules,
    pub names: &'a Names,
    pub pass: Pass,
    pub suspicion: Option<&'a Suspicion>,
    /// Unlike the built-in ones, these may be set off by a measure or a UUID.
    pub has_users_rules: bool,
}

#[derive(Default)]
pub(super) struct Scratch {
    pub items: Vec<Item>,
    lower: Vec<u8>,
    key: Vec<u8>,
    matches: Vec<Match>,
}

impl Classifier<'_> {
    /// Fills `scratch.items`, and returns whether the token is likely to come again.
    pub fn classify(&self, token: &[u8], scratch: &mut Scratch, automata: &mut Automata) -> bool {
        scratch.items.clear();
        if is_uuid(token) {
            if self.has_users_rules {
                self.add_triggers(token, scratch);
                self.add_patterns(token, &Makeup::of(token), scratch, automata);
            }
            self.add_uuids(token, scratch);
            if self.pass == Pass::Find && self.names.may_be_in_uuid(token) {
                self.add_names(token, None, scratch);
            }
            self.add_kept(token, scratch);
            return false;
        }
        let makeup = Makeup::of(token);
        let has_letters = makeup.digits + makeup.dots + makeup.dashes < token.len();
        if self.rules.index.may_trigger(token) {
            self.add_triggers(token, scratch);
        }
        self.add_patterns(token, &makeup, scratch, automata);
        self.add_named_shapes(token, scratch);
        if self.pass == Pass::Find {
            self.add_number_shapes(token, &makeup, scratch);
            self.add_kept(token, scratch);
        }
        if makeup.capitals > 0 {
            self.add_encoded_shapes(token, scratch);
            without_qualifier(token).into_iter().for_each(|key| self.add_triggers(key, scratch));
        }
        let has_words = has_letters && !(makeup.dots <= 1 && is_amount(token));
        let host =
            (makeup.dots > 0 && has_words).then(|| host::find(token, self.rules, self.names)).flatten();
        if let Some(suspicion) = self.suspicion.filter(|_| has_words) {
            let add = |sign, span| scratch.items.push(Item::Suspect(sign, Part::of(span)));
            suspicion.judge(token, host.as_ref(), (self.rules, self.names), add);
        }
        if host.is_some() || self.names.may_start_at_any(makeup.parts(token).map(|part| &token[part])) {
            self.add_names(token, host, scratch);
        }
        true
    }

    /// Whether no token that is a UUID can mean anything in this pass.
    pub fn ignores_uuids(&self) -> bool {
        !self.has_users_rules
            && !self.wants_shape(Shape::Uuid)
            && !self.rules.keep.has_names()
            && !self.names.has_hex_names()
    }

    /// Whether no token that is a measure can mean anything in this pass.
    pub fn ignores_measures(&self) -> bool {
        !self.has_users_rules && !self.rules.keep.has_names() && !self.names.may_be_in_measure()
    }

    fn wants(&self, rule: RuleId) -> bool {
        self.rules.get(rule).is_some_and(|rule| self.pass.wants(rule, self.names))
    }

    fn wants_shape(&self, shape: Shape) -> bool {
        self.rules.index.shape(shape).is_some_and(|rule| self.wants(rule))
    }

    fn add_triggers(&self, token: &[u8], scratch: &mut Scratch) {
        let Scratch { items, lower, key, .. } = scratch;
        lower.clear();
        lower.extend(token[token.len().saturating_sub(LONGEST_KEYWORD)..].iter().map(u8::to_ascii_lowercase));
        self.rules.index.for_each_trigger(lower, key, |trigger| {
            let is_new = !items.iter().any(|item| matches!(item, Item::Trigger(known) if *known == trigger));
            if is_new && self.rules.index.serves(trigger, |rule| self.wants(rule)) {
                items.push(Item::Trigger(trigger));
            }
        });
    }

    fn add_patterns(&self, token: &[u8], makeup: &Makeup, scratch: &mut Scratch, automata: &mut Automata) {
        let index = &self.rules.index;
        let is_wanted = |&pattern: &u16| self.wants(index.patterns[usize::from(pattern)].rule);
        for pattern in index.patterns_for(token, makeup.dots).filter(is_wanted) {
            scratch.items.push(Item::Pattern(pattern, 0));
        }
        for offset in makeup.parts(token).map(|part| part.start) {
            let rest = &token[offset..];
            if !index.may_start_pattern(rest) {
                continue;
            }
            for pattern in index.patterns_starting(rest).filter(is_wanted) {
                let automaton = automata.entry(pattern).or_default();
                if rest.len() > LONGEST_TRIAL
                    || !index.patterns[usize::from(pattern)].fails_at(automaton, rest)
                {
                    scratch.items.push(Item::Pattern(pattern, offset as u32));
                }
            }
        }
    }

    fn add_named_shapes(&self, token: &[u8], scratch: &mut Scratch) {
        let shape = match token {
            b"127.0.0.1" => Shape::HostsFile,
            _ if token.ends_with(calico::INTERFACE) => Shape::CalicoEndpoint,
            _ => return,
        };
        scratch.items.extend(self.wants_shape(shape).then(|| Item::Shape(shape, Part::of(0..token.len()))));
    }

    fn add_number_shapes(&self, token: &[u8], makeup: &Makeup, scratch: &mut Scratch) {
        let items = &mut scratch.items;
        let mut add =
            |shape, span| items.extend(self.wants_shape(shape).then(|| Item::Shape(shape, Part::of(span))));
        if makeup.digits >= 2 && makeup.dots.max(makeup.dashes) >= 3 {
            ipv4::for_each(token, |span| {
                if !ipv4::is_inert(&token[span.clone()], self.rules) {
                    add(Shape::Ipv4, span);
                }
            });
            shape::ipv6::for_each_in_token(token, |span| add(Shape::Ipv6, span));
            shape::mac::dashed(token).into_iter().for_each(|span| add(Shape::Mac, span));
        }
        if token.len() == 8 && has_shape(token, b"fffffff0") {
            add(Shape::HexDump, 0..8);
        }
        if matches!(token, b"uint8" | b"byte")
            || token.ends_with(b"IP")
            || token.ends_with(b"IPv4")
            || token.ends_with(b"IPv6")
        {
            add(Shape::ByteArray, 0..token.len());
        }
        let group =
            token.len() - token.iter().rev().take(5).take_while(|byte| byte.is_ascii_hexdigit()).count();
        if matches!(token.len() - group, 2 | 4) && (group == 0 || is_joiner(token[group - 1])) {
            items.push(Item::HexGroup(group as u32));
        }
        if makeup.dashes >= 4 {
            self.add_uuids(token, scratch);
        }
    }

    fn add_uuids(&self, token: &[u8], scratch: &mut Scratch) {
        if self.wants_shape(Shape::Uuid) {
            let starts = (0..token.len()).filter(|&start| starts_with_uuid(&token[start..]));
            scratch
                .items
                .extend(starts.map(|start| Item::Shape(Shape::Uuid, Part::of(start..start + UUID_LEN))));
        }
    }

    fn add_encoded_shapes(&self, token: &[u8], scratch: &mut Scratch) {
        if token.ends_with(b"---BEGIN") && self.rules.index.shape(Shape::Pem).is_some() {
            scratch.items.push(Item::Shape(Shape::Pem, Part::of(0..token.len())));
        }
        if let Some(start) = encoded::base64_start(token).filter(|_| self.wants_shape(Shape::Encoded)) {
            scratch.items.push(Item::Shape(Shape::Encoded, Part::of(start..token.len())));
        }
    }

    fn add_kept(&self, token: &[u8], scratch: &mut Scratch) {
        let keep = &self.rules.keep;
        if keep.has_names() && keep.holds_name(token.strip_suffix(b".").unwrap_or(token)) {
            scratch.items.push(Item::Kept);
        }
    }

    /// Adds the learned names in `token`, and the `host` that it is by its shape.
    fn add_names(&self, token: &[u8], mut host: Option<(Span, host::Evidence)>, scratch: &mut Scratch) {
        let Scratch { items, matches, .. } = scratch;
        self.names.find_in(token, matches);
        // These are the same in every cluster: a name in them is a coincidence.
        let is_stock = !matches.is_empty()
            && (token.ends_with(b".go") || token.contains(&b'.') && self.rules.lists.is_public(token));
        for found in matches.iter() {
            let name = self.names.get(found.id);
            let is_dotted = token[found.span.clone()].contains(&b'.');
            if name.is_anchor() {
                items.push(Item::Anchor(found.id, Part::of(found.span.clone())));
            } else if name.is_zone && is_dotted {
                let start = host::start_of(token, found.span.end);
                let end = host.as_ref().map_or(0, |(span, _)| span.end).max(found.span.end);
                host = Some((start..end, host::Evidence::Own(name.rule)));
            } else if is_stock && !is_dotted && name.rule != RuleId::HIDE {
                continue;
            } else if !name.is_ambiguous
                || name.kind == Kind::Node && self.is_derived_from_node(token, &found.span)
            {
                items.push(Item::Name(found.id, Part::of(found.span.clone())));
            } else if found.span.len() == token.len() && !matches!(name.kind, Kind::Host | Kind::Domain) {
                items.push(Item::Ambiguous);
            }
        }
        let Some((span, evidence)) = host else { return };
        // `etcd-NODE` is a pod, although it ends like a host.
        let first_dot = run_end(token, span.start, |byte| byte != b'.');
        let is_named_after_node = matches.iter().any(|found| {
            let name = self.names.get(found.id);
            let is_in_first_label = (span.start + 1..=first_dot).contains(&found.span.start);
            name.kind == Kind::Node && !name.is_ambiguous && found.span.end == span.end && is_in_first_label
        });
        if !is_named_after_node {
            items.push(Item::Host(Part::of(span), evidence));
        }
    }

    /// Whether the name at `span` stands as a node's in a static pod, an event or a leader's identity.
    fn is_derived_from_node(&self, token: &[u8], span: &Span) -> bool {
        let (head, tail) =
            (&token[span.start.saturating_sub(LONGEST_KEYWORD)..span.start], &token[span.end..]);
        let has_stamp =
            has_shape(tail, b".ffffffffffffffff") || tail.starts_with(b"_") && starts_with_uuid(&tail[1..]);
        let pod = head.rsplit(|&byte| byte == b'_').next().and_then(|pod| pod.strip_suffix(b"-"));
        match pod {
            Some(pod) => {
                self.rules.lists.per_node_pods.has(pod)
                    && (has_stamp || matches!(tail, [] | [b'.'] | [b'_', ..]))
            }
            None => head.is_empty() && has_stamp,
        }
    }
}

/// As `546.54ms`, of which a log has ever new ones. No such token is a host.
fn is_amount(token: &[u8]) -> bool {
    let number = run_end(token, 0, |byte| byte.is_ascii_digit() || byte == b'.');
    let unit = &token[number..];
    token.len() > 5 && unit.len() <= 2 && token[number - 1] != b'.' && unit.iter().all(u8::is_ascii_lowercase)
}
