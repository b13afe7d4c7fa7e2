//! The first pass: shows every path and every text of the inputs to the learners.

use std::sync::Arc;

use super::input::Input;
use super::paths;
use super::progress::{Progress, Stage};
use super::steady::SteadyFile;
use super::tree::{Body, Content, Payload};
use crate::detect::{Learner, Lessons};
use crate::error::Result;
use crate::format::{ChunkOptions, Chunker};
use crate::pipeline;
use crate::rules::Rules;

pub(crate) fn learn(
    inputs: &[Input],
    rules: &Arc<Rules>,
    jobs: usize,
    options: ChunkOptions,
    progress: &dyn Progress,
) -> Result<Lessons> {
    let (mut path_learner, mut texts) = (Learner::new(rules), Vec::new());
    for input in inputs {
        path_learner.learn_path(&input.name);
        survey(&input.payload, &input.name, &mut path_learner, &mut texts);
    }
    progress.begin(Stage::Learning, Some(texts.iter().map(|text| text.len()).sum()));
    // The second pass stops where this one did, and reports it with the cleaned path.
    let readers = texts.into_iter().filter_map(|text| text.first_reading().ok());
    let chunks = readers.flat_map(|reader| Chunker::new(reader, options).map_while(std::result::Result::ok));
    let chunks = chunks.inspect(|chunk| progress.advance(chunk.own.len() as u64));
    let mut lessons = pipeline::learn(rules, jobs, chunks.map(Ok))?;
    lessons.merge(path_learner.take_lessons());
    Ok(lessons)
}

/// Learns from the paths in `payload`, and collects its texts.
fn survey<'a>(payload: &'a Payload, path: &[u8], learner: &mut Learner, texts: &mut Vec<&'a SteadyFile>) {
    let members = match &payload.body {
        Body::Text(text) => return texts.push(text),
        Body::Binary(_) => return,
        Body::Members(_, members) => members,
    };
    for member in members.iter().filter(|member| !paths::is_too_long(&member.path)) {
        let path = paths::joined(path, &paths::normalised(&member.path));
        match &member.content {
            Content::Directory => learner.learn_path(&[&path[..], b"/"].concat()),
            _ => learner.learn_path(&path),
        }
        match &member.content {
            Content::File(payload) => survey(payload, &path, learner, texts),
            Content::Symlink(target) if !paths::is_too_long(target) => learner.learn_path(target),
            _ => {}
        }
    }
}
