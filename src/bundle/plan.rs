//! Decides what an output holds, under which names, before any of it is written.

use super::extent::Extent;
use super::packing::{Container, Packing};
use super::paths;
use super::renamer::{CleanPath, NodeId, Renamer, Role};
use super::steady::SteadyFile;
use super::tree::{Body, Content, Member, Payload, Reason};
use super::write::{Entry, Marker};

/// One thing to do to the output.
pub(super) enum Step<'a> {
    Add(Entry, Marker),
    Begin(Entry, Packing),
    Text(&'a SteadyFile, Place),
    Copy(&'a Extent, Place),
    End(Entry),
}

/// Something that the user should know about one member.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Notice {
    /// Cleaned, from the top of the input and through any archives on the way.
    pub path: Vec<u8>,
    pub event: Event,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Event {
    LeftOut(Reason),
    /// Cleaned as far as it could be read.
    CutShort(Reason),
    /// Named by `--keep-binary`.
    NotCleaned,
    /// Its path led out of the bundle, or met another.
    Renamed,
}

impl Event {
    pub fn is_damage(self) -> bool {
        matches!(self, Self::LeftOut(reason) | Self::CutShort(reason) if reason.is_damage())
    }
}

#[derive(Default)]
pub(super) struct Plan<'a> {
    pub steps: Vec<Step<'a>>,
    pub notices: Vec<Notice>,
}

/// A file's path from the top of the input, in both spellings.
#[derive(Clone)]
pub(super) struct Place {
    pub original: Vec<u8>,
    pub cleaned: Vec<u8>,
}

impl<'a> Plan<'a> {
    /// `container` is what the output is, which need not be what `payload` came in.
    pub fn new(
        payload: &'a Payload,
        place: &Place,
        container: Option<Container>,
        clean: &mut CleanPath<'_>,
    ) -> Self {
        let mut plan = Self::default();
        plan.add_payload(payload, place, container, clean);
        plan
    }

    pub fn text_sizes(&self) -> impl Iterator<Item = u64> {
        self.steps
            .iter()
            .filter_map(|step| if let Step::Text(text, _) = step { Some(text.len()) } else { None })
    }

    fn add_payload(
        &mut self,
        payload: &'a Payload,
        place: &Place,
        container: Option<Container>,
        clean: &mut CleanPath<'_>,
    ) {
        if payload.truncated {
            self.note(place, Event::CutShort(Reason::Truncated));
        }
        match &payload.body {
            Body::Text(text) => self.steps.push(Step::Text(text, place.clone())),
            Body::Binary(extent) => {
                self.note(place, Event::NotCleaned);
                self.steps.push(Step::Copy(extent, place.clone()));
            }
            Body::Members(_, members) => self.add_members(members, place, container, clean),
        }
    }

    fn add_members(
        &mut self,
        members: &'a [Member],
        parent: &Place,
        container: Option<Container>,
        clean: &mut CleanPath<'_>,
    ) {
        let mut renamer = Renamer::new(&parent.original);
        // A link may come before its target, so all are named first.
        let fates: Vec<_> = members.iter().map(|member| name(member, &mut renamer, clean)).collect();
        for (member, (node, fate)) in members.iter().zip(fates) {
            let node = node.unwrap_or_else(|| renamer.add_absent(&member.path, clean));
            let path = renamer.path(node);
            let place = Place {
                original: paths::joined(&parent.original, &paths::normalised(&member.path)),
                cleaned: paths::joined(&parent.cleaned, &path),
            };
            let entry = Entry { path, stamp: member.stamp };
            match fate {
                Fate::LeftOut(reason) => {
                    self.note(&place, Event::LeftOut(reason));
                    continue;
                }
                // This is the `./` with which many archives start.
                Fate::Marker(Marker::Directory) if entry.path.is_empty() => continue,
                Fate::Marker(Marker::Symlink(target)) => {
                    let target = renamer.link_target(node, &target, clean);
                    // On disk it could lead to an original, for `zip -r` or `scp -r` to pick up.
                    if target.leads_outside && container == Some(Container::Directory) {
                        self.note(&place, Event::LeftOut(Reason::LinkOutside));
                        continue;
                    }
                    self.steps.push(Step::Add(entry, Marker::Symlink(target.path)));
                }
                Fate::Marker(marker) => self.steps.push(Step::Add(entry, marker)),
                Fate::File(payload) => {
                    self.steps.push(Step::Begin(entry.clone(), payload.packing()));
                    self.add_payload(payload, &place, payload.packing().container, clean);
                    self.steps.push(Step::End(entry));
                }
            }
            if paths::escapes(&member.path) || renamer.has_suffix(node) {
                self.note(&place, Event::Renamed);
            }
        }
    }

    fn note(&mut self, place: &Place, event: Event) {
        self.notices.push(Notice { path: place.cleaned.clone(), event });
    }
}

/// What becomes of a member.
enum Fate<'a> {
    File(&'a Payload),
    /// A symbolic link still has its original target here.
    Marker(Marker),
    LeftOut(Reason),
}

/// Names the member unless it is left out, so that those never take a name from one that stays.
fn name<'a>(
    member: &'a Member,
    renamer: &mut Renamer,
    clean: &mut CleanPath<'_>,
) -> (Option<NodeId>, Fate<'a>) {
    let fate = match &member.content {
        _ if paths::is_too_long(&member.path) => Fate::LeftOut(Reason::PathTooLong),
        Content::File(payload) => Fate::File(payload),
        Content::LeftOut(reason) => Fate::LeftOut(*reason),
        Content::Directory => Fate::Marker(Marker::Directory),
        Content::Symlink(target) if paths::is_too_long(target) => Fate::LeftOut(Reason::PathTooLong),
        Content::Symlink(target) => Fate::Marker(Marker::Symlink(target.clone())),
        Content::HardLink(target) => match renamer.find(target) {
            Some((_, Role::Symlink(target))) => Fate::Marker(Marker::Symlink(target.clone())),
            Some((file, _)) => Fate::Marker(Marker::HardLink(renamer.path(file))),
            None => Fate::LeftOut(Reason::LinkToLeftOut),
        },
    };
    let role = match &fate {
        Fate::File(_) | Fate::Marker(Marker::HardLink(_)) => Role::File,
        Fate::Marker(Marker::Directory) => Role::Directory,
        Fate::Marker(Marker::Symlink(target)) => Role::Symlink(target.clone()),
        Fate::LeftOut(_) => return (None, fate),
    };
    (Some(renamer.add(&member.path, role, clean)), fate)
}
