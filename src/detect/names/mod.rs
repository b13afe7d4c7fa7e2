//! The names of a run, and the search for them inside a token.

mod cores;
mod credentials;
mod file;
mod lessons;
mod policy;

pub(crate) use credentials::Credentials;
pub(crate) use file::SavedName;
use foldhash::{HashMap, HashSet};
pub(crate) use lessons::Lessons;

use crate::error::{Error, Result};
use crate::format::Span;
use crate::format::ascii::{
    UUID_LEN, at, before, is_joiner, is_uuid, run_end, starts_with_uuid, without_unit,
};
use crate::pseudonym::Kind;
use crate::rules::{RuleId, Rules};

/// Names with one core are tried one by one wherever it stands, so a run with more is refused.
const MOST_ALIKE: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct NameId(u32);

pub(crate) struct Name {
    pub kind: Kind,
    pub text: Box<[u8]>,
    pub rule: RuleId,
    /// It is replaced only where it stands as its kind of identifier.
    pub is_ambiguous: bool,
    /// It is the user's own domain: every name under it is a host.
    pub is_zone: bool,
    /// The part of `text` that is looked up: all of it, or one of its tokens.
    core: Span,
}

impl Name {
    pub(super) fn is_anchor(&self) -> bool {
        self.core.len() < self.text.len()
    }

    /// Where the whole value stands, if it does stand round its `core` in `text`.
    pub(super) fn around_anchor(&self, text: &[u8], core: Span) -> Option<Span> {
        let start = core.start.checked_sub(self.core.start)?;
        let span = start..start + self.text.len();
        let is_glued =
            |outside: u8, inside: u8| outside.is_ascii_alphanumeric() && inside.is_ascii_alphanumeric();
        let is_whole = !is_glued(before(text, start), self.text[0])
            && !is_glued(at(text, span.end), self.text[self.text.len() - 1]);
        let takes_any_joiner = matches!(self.kind, Kind::Node | Kind::Domain);
        let is_alike = |(a, b): (&u8, &u8)| {
            a.eq_ignore_ascii_case(b) || takes_any_joiner && is_joiner(*a) && is_joiner(*b)
        };
        (text.get(span.clone())?.iter().zip(&self.text).all(is_alike) && is_whole && !self.is_ambiguous)
            .then_some(span)
    }

    /// Whether `token[span]`, which has this name's parts, counts as the name.
    fn fits(&self, token: &[u8], span: &Span) -> bool {
        let (found, core) = (&token[span.clone()], &self.text[self.core.clone()]);
        let follows_uuid = span.start > UUID_LEN && starts_with_uuid(&token[span.start - UUID_LEN - 1..]);
        let has_more = |side: &[u8]| side.iter().any(u8::is_ascii_alphanumeric);
        // An ingress controller saves a Secret as `NAMESPACE-NAME.pem`.
        let is_whole = (before(token, span.start) != b'-'
            || follows_uuid
            || token[span.end..] == *b".pem"
            || !has_more(&token[span.start.saturating_sub(4)..span.start]))
            && (at(token, span.end) != b'-' || !at(token, span.end + 1).is_ascii_alphanumeric());
        let has_same_parts = || parts(found).map(Caseless).eq(parts(core).map(Caseless));
        match self.kind {
            Kind::Credential => found == core,
            _ if self.is_anchor() && !matches!(self.kind, Kind::Node | Kind::Domain) => {
                found.eq_ignore_ascii_case(core)
            }
            // Routes and certificates are named after their host, with dashes for its dots.
            Kind::Host if core.split(|&byte| byte == b'.').count() > 2 && !policy::is_service(core) => {
                has_same_parts()
            }
            Kind::Host if core.contains(&b'.') => found.eq_ignore_ascii_case(core),
            Kind::Secret | Kind::User | Kind::Host if self.rule != RuleId::HIDE => {
                is_whole && found.eq_ignore_ascii_case(core)
            }
            Kind::Node | Kind::Domain if !self.is_ambiguous => has_same_parts(),
            _ => found.eq_ignore_ascii_case(core),
        }
    }
}

struct Caseless<'a>(&'a [u8]);

impl PartialEq for Caseless<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.0.eq_ignore_ascii_case(other.0)
    }
}

fn parts(name: &[u8]) -> impl Iterator<Item = &[u8]> {
    name.split(|&byte| is_joiner(byte)).filter(|part| !part.is_empty())
}

/// Extends the hash of a name's first parts by one part. Joiners and letter case do not count.
#[inline]
fn hash_on(hash: u64, part: &[u8]) -> u64 {
    const LOWER_CASE: u64 = 0x2020_2020_2020_2020;
    let (head, tail) = match (part.first_chunk(), part.last_chunk()) {
        (Some(&head), Some(&tail)) => (u64::from_le_bytes(head), u64::from_le_bytes(tail)),
        _ => (part.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)), 0),
    };
    let middle = part.get(8..part.len().saturating_sub(8)).unwrap_or_default();
    let hash = middle
        .iter()
        .fold(hash, |hash, &byte| (hash ^ u64::from(byte | 0x20)).wrapping_mul(0x0100_0000_01b3));
    let product = u128::from((head | LOWER_CASE) ^ hash ^ 0x9e37_79b9_7f4a_7c15)
        * u128::from((tail | LOWER_CASE) ^ 0xd6e8_feb8_6659_fd93 ^ part.len() as u64);
    product as u64 ^ (product >> 64) as u64
}

const LOOKS: usize = 1 << 15;

/// A number below [`LOOKS`] for the length and the ends of `part`, in any letter case.
#[inline]
fn look_of(part: &[u8]) -> usize {
    let letter = |byte: Option<&u8>| byte.map_or(0, |&byte| usize::from(byte % 32));
    (part.len() % 32) << 10 | letter(part.first()) << 5 | letter(part.last())
}

pub(super) struct Match {
    pub id: NameId,
    pub span: Span,
}

#[derive(Default)]
pub(crate) struct Names {
    /// In order of rank, among those that were added together.
    names: Vec<Name>,
    zones: Vec<NameId>,
    /// By the hash of some first parts: the names that have just those parts.
    prefixes: HashMap<u64, Vec<NameId>>,
    /// One bit for the look of each name's first part, which spares most parts the hashing.
    first_parts: Vec<u64>,
    api_groups: HashSet<Box<[u8]>>,
    ambiguous_kinds: Vec<Kind>,
    /// Some name could be a part of a UUID, or all of one.
    has_uuid_parts: bool,
    has_uuids: bool,
    /// Some name is made of numbers, perhaps with a unit.
    has_numbers: bool,
}

impl Names {
    /// The names of `lessons`, together with what the rules hide.
    pub fn new(rules: &Rules, lessons: &Lessons) -> Result<Self> {
        if lessons.is_overfull() {
            let reason = format!("more than {} names were learned; clean it in parts", lessons::MOST_NAMES);
            return Err(Error::invalid("input", reason));
        }
        let mut names = Self::default();
        names.add(rules, lessons).map(|()| names)
    }

    /// Adds the names of `lessons`, which are weighed against each other and not against those here.
    pub fn add(&mut self, rules: &Rules, lessons: &Lessons) -> Result<()> {
        let groups = lessons.iter().filter(|(kind, ..)| *kind == Kind::ApiGroup);
        self.api_groups.extend(groups.map(|(_, group, _)| group.into()));
        let mut names = policy::names(rules, lessons, self);
        cores::spread(&mut names);
        names.into_iter().try_for_each(|name| self.insert(name))
    }

    fn insert(&mut self, name: Name) -> Result<()> {
        let core = &name.text[name.core.clone()];
        let look = look_of(parts(core).next().unwrap_or_default());
        self.first_parts.resize(LOOKS / 64, 0);
        self.first_parts[look / 64] |= 1 << (look % 64);
        let hash = parts(core).fold(0, |hash, part| {
            let hash = hash_on(hash, part);
            self.prefixes.entry(hash).or_default();
            hash
        });
        let (id, alike) = (NameId(self.names.len() as u32), self.prefixes.entry(hash).or_default());
        let is_same =
            |known: &Name| (known.kind, known.is_zone, &known.text) == (name.kind, name.is_zone, &name.text);
        if alike.iter().any(|id| is_same(&self.names[id.0 as usize])) {
            return Ok(());
        }
        if alike.len() == MOST_ALIKE {
            let reason = format!("more than {MOST_ALIKE} learned names are made of the same words");
            return Err(Error::invalid("input", reason));
        }
        alike.push(id);
        self.zones.extend(name.is_zone.then_some(id));
        let is_uuid = is_uuid(core);
        let fits_uuid =
            |part: &[u8]| matches!(part.len(), 4 | 8 | 12) && part.iter().all(u8::is_ascii_hexdigit);
        self.has_uuids |= is_uuid;
        // A UUID that holds a short name by chance is no mention of it, but users may hide any text.
        self.has_uuid_parts |=
            !is_uuid && parts(core).all(fits_uuid) && (core.len() > 4 || name.rule == RuleId::HIDE);
        self.has_numbers |= parts(core).all(|part| without_unit(part).iter().all(u8::is_ascii_digit));
        if name.is_ambiguous && !self.ambiguous_kinds.contains(&name.kind) {
            self.ambiguous_kinds.push(name.kind);
        }
        self.names.push(name);
        Ok(())
    }

    pub fn get(&self, id: NameId) -> &Name {
        &self.names[id.0 as usize]
    }

    /// The user's own domains.
    pub fn zones(&self) -> impl Iterator<Item = &[u8]> {
        self.zones.iter().map(|&id| &self.get(id).text[..])
    }

    pub fn is_api_group(&self, name: &[u8]) -> bool {
        self.api_groups.contains(name)
    }

    pub(super) fn has_hex_names(&self) -> bool {
        self.has_uuids || self.has_uuid_parts
    }

    /// A quick test for a token that is a UUID, of which a log has millions.
    pub(super) fn may_be_in_uuid(&self, uuid: &[u8]) -> bool {
        self.has_uuid_parts || self.has_uuids && self.prefixes.contains_key(&hash_on(0, &uuid[..8]))
    }

    pub(super) fn may_be_in_measure(&self) -> bool {
        self.has_numbers
    }

    pub(super) fn has_ambiguous(&self, kind: Kind) -> bool {
        self.ambiguous_kinds.contains(&kind)
    }

    /// Whether `value` has been learned as a `kind`.
    pub(super) fn knows(&self, kind: Kind, value: &[u8]) -> bool {
        let ids = self.prefixes.get(&parts(value).fold(0, hash_on)).into_iter().flatten();
        ids.map(|&id| self.get(id)).any(|name| name.kind == kind && name.text.eq_ignore_ascii_case(value))
    }

    /// Whether a name may start at one of `parts`. It is far cheaper to ask than which.
    #[inline]
    pub(super) fn may_start_at_any<'a>(&self, parts: impl Iterator<Item = &'a [u8]>) -> bool {
        !self.names.is_empty() && parts.fold(false, |may, part| may | self.may_start_at(part))
    }

    #[inline]
    fn may_start_at(&self, part: &[u8]) -> bool {
        let look = look_of(part);
        self.first_parts[look / 64] >> (look % 64) & 1 == 1
    }

    /// Fills `matches` with every name in `token`, overlapping ones too.
    pub(super) fn find_in(&self, token: &[u8], matches: &mut Vec<Match>) {
        matches.clear();
        let part_end = |start| run_end(token, start, |byte| !is_joiner(byte));
        let mut start = if self.names.is_empty() { token.len() } else { run_end(token, 0, is_joiner) };
        while start < token.len() {
            let first_end = part_end(start);
            let may_start_name = self.may_start_at(&token[start..first_end]);
            let (mut part, mut hash) = (if may_start_name { start..first_end } else { 0..0 }, 0);
            while !part.is_empty() {
                hash = hash_on(hash, &token[part.clone()]);
                let Some(ids) = self.prefixes.get(&hash) else { break };
                let span = start..part.end;
                matches.extend(
                    ids.iter()
                        .filter(|&&id| self.get(id).fits(token, &span))
                        .map(|&id| Match { id, span: span.clone() }),
                );
                // Calico doubles the dashes of a name; a longer run of joiners parts two names.
                let next = run_end(token, part.end, is_joiner);
                part = if next - part.end > 2 { 0..0 } else { next..part_end(next) };
            }
            start = run_end(token, first_end, is_joiner);
        }
    }
}
