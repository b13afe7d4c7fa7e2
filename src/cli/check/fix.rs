//! `check --fix`: cleans a file in place, but for the findings that pass.

use std::fs::Metadata;
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock};

use super::sieve::Sieve;
use crate::bundle::{self, Holds, Input, Part};
use crate::cli::args::KeyArgs;
use crate::cli::interrupt::clear_up_on_interrupt;
use crate::cli::key_source;
use crate::detect::Names;
use crate::error::{Error, Result};
use crate::format::{Chunk, ChunkOptions, Span};
use crate::lock::lock;
use crate::pipeline::{Cleaned, Cleaner, Observer, Run};
use crate::pseudonym::Key;

pub(super) struct Fixer<'a> {
    key_args: &'a KeyArgs,
    chunking: ChunkOptions,
    /// Loaded for the first file that needs it, so a clean project never makes one.
    key: OnceLock<Result<Key>>,
}

impl<'a> Fixer<'a> {
    pub fn new(key_args: &'a KeyArgs, chunking: ChunkOptions) -> Self {
        Self { key_args, chunking, key: OnceLock::new() }
    }

    /// Returns whether it did: an archive is not rewritten, since that would rename and drop members.
    pub fn fix(
        &self,
        (path, was): (&Path, &Metadata),
        input: &Input,
        names: &Arc<Names>,
        sieve: &Arc<Sieve>,
    ) -> Result<bool> {
        let [Part { holds: Holds::Text(text), .. }] = input.parts()[..] else { return Ok(false) };
        let key = self
            .key()
            .as_ref()
            .map_err(|error| Error::invalid(path.display(), format!("not fixed: {error}")))?;
        let sparing = Arc::new(Sparing { sieve: Arc::clone(sieve), output: Mutex::default() });
        let run = Run { observers: vec![sparing.clone()], ..Run::new(Arc::clone(&sieve.rules), key.clone()) };
        let mut cleaner = Cleaner::new(&run, names);
        let mut mend = |chunk: Chunk| {
            let cleaned = cleaner.clean(&chunk, b"")?;
            let spared = lock(&sparing.output).take();
            Ok(spared.map_or(cleaned, |output| chunk.encoding.encode(output)))
        };
        let failed = |cause| Error::io(path.display(), cause);
        let chunks = text.second_reading(self.chunking).map_err(failed)?;
        bundle::rewrite(path, was, &input.packing(), chunks.map(|chunk| chunk.and_then(&mut mend)))
            .map_err(failed)?;
        Ok(true)
    }

    fn key(&self) -> &Result<Key> {
        self.key.get_or_init(|| {
            clear_up_on_interrupt();
            key_source::load(self.key_args)
        })
    }
}

/// Puts the findings that pass back into a cleaned chunk.
struct Sparing {
    sieve: Arc<Sieve>,
    /// The last chunk, if it held any.
    output: Mutex<Option<Vec<u8>>>,
}

impl Observer for Sparing {
    fn observe(&self, cleaned: &Cleaned) {
        let mut spared = Vec::new();
        for sifted in self.sieve.sift(cleaned.chunk, cleaned.scan).filter(|sifted| sifted.excuse.is_some()) {
            cleaned.scan.view.for_each_source(sifted.finding.span.clone(), |source| spared.push(source));
        }
        spared.sort_unstable_by_key(|source| source.start);
        *lock(&self.output) = (!spared.is_empty()).then(|| undo_edits(cleaned, &spared));
    }
}

/// The output without the edits that end inside one of `spared`, which is sorted.
fn undo_edits(cleaned: &Cleaned, spared: &[Span]) -> Vec<u8> {
    let mut output = Vec::with_capacity(cleaned.output.len());
    let (mut rest, mut done) = (cleaned.output, cleaned.chunk.own.start);
    for edit in &cleaned.edits.list {
        let (between, text) = (edit.source.start - done, cleaned.edits.text_of(edit));
        let next = spared.get(spared.partition_point(|source| source.end < edit.source.end));
        let is_spared = next.is_some_and(|source| source.start < edit.source.end);
        output.extend_from_slice(&rest[..between]);
        output.extend_from_slice(if is_spared { &cleaned.chunk.bytes[edit.source.clone()] } else { text });
        (rest, done) = (&rest[between + text.len()..], edit.source.end);
    }
    output.extend_from_slice(rest);
    output
}
