//! The second pass: cleans the texts of all outputs on all threads, and writes them in order.

use std::io::{self, Read};
use std::iter;

use super::output::{Destination, Output, Writing};
use super::plan::{Event, Notice, Place, Plan, Step};
use super::progress::{Progress, Stage};
use super::tree::Reason;
use super::write::Compressors;
use crate::error::{Error, Result};
use crate::format::{Chunk, ChunkOptions};
use crate::pipeline::Cleaner;
use crate::pipeline::ordered::map_ordered;

const COPY_BLOCK_LEN: u64 = 256 << 10;

/// What went into an output that was written.
pub(crate) struct Written {
    /// Its file name, or on a stream the input's cleaned name.
    pub name: Vec<u8>,
    pub is_on_disk: bool,
    /// Text files.
    pub files: u64,
    pub notices: Vec<Notice>,
}

/// Gives one result for each output, as one that fails does not stop the others. `cleaners` has one
/// for each thread, and must not be empty.
pub(crate) fn clean(
    outputs: &[Output<'_>],
    cleaners: &mut [Cleaner],
    options: ChunkOptions,
    progress: &dyn Progress,
) -> Result<Vec<Result<Written>>> {
    let plans = outputs.iter().map(|output| {
        let place = Place { original: output.input.name.clone(), cleaned: output.name.clone() };
        Plan::new(&output.input.payload, &place, output.packing.container, &mut |path| {
            cleaners[0].clean_path(path)
        })
    });
    let plans: Vec<_> = plans.collect();
    progress.begin(Stage::Cleaning, Some(plans.iter().flat_map(Plan::text_sizes).sum()));

    let compressors = Compressors::new(cleaners.len());
    let mut sink = Sink { compressors: &compressors, current: None, results: Vec::new() };
    let jobs = outputs.iter().zip(&plans).flat_map(|(output, plan)| {
        let steps = plan.steps.iter().flat_map(move |step| jobs_of(step, options));
        iter::once(Job::Ready(Piece::Open(output, plan))).chain(steps).chain([Job::Ready(Piece::Close)])
    });
    let work = |cleaner: &mut Cleaner, job| match job {
        Job::Ready(piece) => piece,
        Job::Clean(chunk, path) => {
            progress.advance(chunk.own.len() as u64);
            cleaner.clean(&chunk, path).map_or_else(Piece::Refused, Piece::Bytes)
        }
    };
    map_ordered(cleaners, jobs.map(Ok), work, |piece| sink.take(piece))?;
    Ok(sink.results)
}

enum Job<'a> {
    Clean(Chunk, &'a [u8]),
    Ready(Piece<'a>),
}

/// What the sink is given.
enum Piece<'a> {
    Open(&'a Output<'a>, &'a Plan<'a>),
    Structure(&'a Step<'a>),
    Bytes(Vec<u8>),
    /// The file at this path could be read no further.
    Stopped(&'a [u8], Reason),
    /// What follows would not be safe, so the output is given up.
    Refused(io::Error),
    Close,
}

fn jobs_of<'a>(step: &'a Step<'a>, options: ChunkOptions) -> Box<dyn Iterator<Item = Job<'a>> + Send + 'a> {
    match step {
        Step::Text(text, place) => until_error(
            &place.cleaned,
            text.last_reading(options)
                .map(|chunks| chunks.map(|chunk| Ok(Job::Clean(chunk?, &place.original)))),
        ),
        Step::Copy(extent, place) => until_error(
            &place.cleaned,
            extent.reader().map(|reader| blocks(reader).map(|block| Ok(Job::Ready(Piece::Bytes(block?))))),
        ),
        _ => Box::new(iter::once(Job::Ready(Piece::Structure(step)))),
    }
}

/// Ends the jobs of a file at its first error, and tells the sink.
fn until_error<'a>(
    path: &'a [u8],
    jobs: io::Result<impl Iterator<Item = io::Result<Job<'a>>> + Send + 'a>,
) -> Box<dyn Iterator<Item = Job<'a>> + Send + 'a> {
    let stopped = move |error| Job::Ready(Piece::Stopped(path, Reason::of(&error)));
    let mut jobs = match jobs {
        Ok(jobs) => Some(jobs),
        Err(error) => return Box::new(iter::once(stopped(error))),
    };
    Box::new(iter::from_fn(move || {
        let job = jobs.as_mut()?.next()?;
        Some(job.inspect_err(|_| jobs = None).unwrap_or_else(stopped))
    }))
}

fn blocks(mut reader: impl Read) -> impl Iterator<Item = io::Result<Vec<u8>>> {
    iter::from_fn(move || {
        let mut block = Vec::new();
        let outcome = reader.by_ref().take(COPY_BLOCK_LEN).read_to_end(&mut block);
        outcome.map(|len| (len > 0).then_some(block)).transpose()
    })
}

struct Sink<'a> {
    compressors: &'a Compressors,
    /// `None` from a failure until the next output opens.
    current: Option<(&'a Output<'a>, Writing<'a>, Written)>,
    results: Vec<Result<Written>>,
}

impl<'a> Sink<'a> {
    fn take(&mut self, piece: Piece<'a>) -> Result<()> {
        let output = match (&piece, &self.current) {
            (Piece::Open(output, _), _) | (_, Some((output, ..))) => *output,
            (_, None) => return Ok(()),
        };
        if let Err(cause) = self.write(piece) {
            self.current = None;
            let error = Error::io(&output.destination, cause);
            // The outputs that follow would go the same way.
            if matches!(output.destination, Destination::Stdout) {
                return Err(error);
            }
            self.results.push(Err(error));
        }
        Ok(())
    }

    fn write(&mut self, piece: Piece<'a>) -> io::Result<()> {
        match (piece, &mut self.current) {
            (Piece::Open(output, plan), current) => {
                let file_name = output.destination.file_name();
                let written = Written {
                    is_on_disk: file_name.is_some(),
                    name: file_name.unwrap_or_else(|| output.name.clone()),
                    files: plan.text_sizes().count() as u64,
                    notices: plan.notices.clone(),
                };
                *current = Some((output, Writing::begin(output, self.compressors)?, written));
            }
            (Piece::Bytes(bytes), Some((_, writing, _))) => writing.packer.write(&bytes)?,
            (Piece::Structure(step), Some((_, writing, _))) => match step {
                Step::Add(entry, marker) => writing.packer.add(entry, marker)?,
                Step::Begin(entry, packing) => writing.packer.begin(entry, packing)?,
                Step::End(entry) => writing.packer.end(entry)?,
                Step::Text(..) | Step::Copy(..) => unreachable!("these arrive as bytes"),
            },
            (Piece::Stopped(path, reason), Some((.., written))) => {
                written.notices.push(Notice { path: path.to_vec(), event: Event::CutShort(reason) });
            }
            (Piece::Refused(cause), _) => return Err(cause),
            (Piece::Close, current) => {
                if let Some((output, writing, written)) = current.take() {
                    writing.finish(output)?;
                    self.results.push(Ok(written));
                }
            }
            (_, None) => {}
        }
        Ok(())
    }
}
