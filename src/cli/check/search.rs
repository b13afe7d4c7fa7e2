//! The second pass of `check`: finds values in names and texts, and says where they stand.

use std::io;
use std::sync::Arc;

use super::CheckArgs;
use super::baseline::{Values, digest};
use super::position::{self, Cursor};
use super::sieve::{Excuse, Sieve, Sifted};
use crate::detect::{Names, Scanner};
use crate::error::Error;
use crate::format::{Chunk, Chunker, Source};
use crate::pipeline::ordered::map_ordered;

use crate::report::findings::{Found, Passed, Position};

#[derive(Default)]
pub(super) struct Hits {
    pub found: Vec<Found>,
    pub passed: Passed,
    /// Filled only for `--update-baseline`.
    pub values: Values,
}

pub(super) struct Search<'a> {
    args: &'a CheckArgs,
    sieve: &'a Sieve,
    /// One for each thread.
    scanners: Vec<Scanner>,
}

impl<'a> Search<'a> {
    pub fn new(args: &'a CheckArgs, sieve: &'a Sieve, names: &Arc<Names>, jobs: usize) -> Self {
        Self { args, sieve, scanners: (0..jobs).map(|_| Scanner::new(&sieve.rules, names)).collect() }
    }

    /// What `name` holds when it follows `context`, and `name` as it may be shown.
    pub fn in_name(&mut self, context: &[u8], name: &[u8]) -> (Hits, String) {
        let chunk = Chunk::whole([context, name].concat());
        let scan = self.scanners[0].scan(&chunk);
        let (mut hits, mut shown) = (Hits::default(), chunk.bytes.clone());
        for sifted in self.sieve.sift(&chunk, &scan).filter(|sifted| sifted.start >= context.len()) {
            hits.add(self.args, &sifted, None);
            if !self.args.show_values {
                scan.view.for_each_source(sifted.finding.span.clone(), |source| shown[source].fill(b'*'));
            }
        }
        (hits, String::from_utf8_lossy(&shown[context.len()..]).into_owned())
    }

    pub fn in_text(&mut self, chunks: Chunker<impl Source + Send>, hits: &mut Hits) -> io::Result<()> {
        let (args, sieve, mut origin) = (self.args, self.sieve, position::START);
        let outcome = map_ordered(
            &mut self.scanners,
            chunks.map(|chunk| chunk.map_err(|cause| Error::io("reading", cause))),
            |scanner, chunk| in_chunk(args, sieve, scanner, &chunk),
            |(more, end)| {
                let moved = |found: Found| Found {
                    position: found.position.map(|within| position::after(origin, within)),
                    ..found
                };
                hits.found.extend(more.found.into_iter().map(moved));
                hits.passed.add(more.passed);
                hits.values.extend(more.values);
                origin = position::after(origin, end);
                Ok(())
            },
        );
        outcome.map_err(io::Error::other)
    }
}

/// Positions count from the start of the chunk. The second result is that of its end.
fn in_chunk(args: &CheckArgs, sieve: &Sieve, scanner: &mut Scanner, chunk: &Chunk) -> (Hits, Position) {
    let scan = scanner.scan(chunk);
    let mut own: Vec<_> =
        sieve.sift(chunk, &scan).filter(|sifted| chunk.own.contains(&sifted.start)).collect();
    // The view has framing and the rest of a partial record out of the file's order.
    own.sort_by_key(|sifted| sifted.start);
    let (mut hits, mut cursor) = (Hits::default(), Cursor::new(chunk));
    for sifted in &own {
        hits.add(args, sifted, Some(cursor.move_to(sifted.start)));
    }
    (hits, cursor.move_to(chunk.own.end))
}

impl Hits {
    fn add(&mut self, args: &CheckArgs, sifted: &Sifted, position: Option<Position>) {
        let Sifted { finding, value, excuse, .. } = *sifted;
        let kind = finding.shown_kind();
        match excuse {
            Some(Excuse::Allowed) => self.passed.allowed += 1,
            Some(Excuse::Placeholder) => self.passed.placeholders += 1,
            Some(Excuse::Baselined) => self.passed.baselined += 1,
            None if args.update_baseline => drop(self.values.insert(digest(value), kind.name().to_owned())),
            None => {
                let value = args.show_values.then(|| String::from_utf8_lossy(value).into());
                self.found.push(Found { position, kind, rule: finding.rule, value, is_fixed: false });
            }
        }
    }
}
