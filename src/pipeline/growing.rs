//! A cleaner whose names grow while it works, at a cost that does not grow with them.

use std::sync::Arc;

use super::{Cleaner, Counts, Run};
use crate::detect::{Lessons, Names};
use crate::error::Result;

/// Up to this many lessons, weighing them all afresh takes about a millisecond.
const FEW: usize = 1000;

pub(super) struct GrowingCleaner<'a> {
    run: &'a Run,
    lessons: &'a mut Lessons,
    names: Arc<Names>,
    /// How many lessons there were when all were last weighed together.
    weighed: usize,
    /// Made anew when the names change, since it caches what it has found.
    cleaner: Option<Cleaner>,
    /// Of the cleaners before this one.
    counts: Counts,
}

impl<'a> GrowingCleaner<'a> {
    pub fn new(run: &'a Run, lessons: &'a mut Lessons) -> Result<Self> {
        let names = Arc::new(Names::new(&run.rules, lessons)?);
        Ok(Self { run, weighed: lessons.len(), lessons, names, cleaner: None, counts: Counts::default() })
    }

    /// A lesson can make another's name ambiguous. Among many, that shows only once their number has doubled.
    pub fn learn(&mut self, lessons: Lessons) -> Result<()> {
        let new = self.lessons.lacking(lessons);
        if new.len() == 0 {
            return Ok(());
        }
        self.retire_cleaner();
        self.lessons.merge(new.clone());
        let is_due =
            self.lessons.len() <= FEW || self.lessons.len() >= 2 * self.weighed || self.lessons.is_overfull();
        if is_due
            || Arc::get_mut(&mut self.names).is_none_or(|names| names.add(&self.run.rules, &new).is_err())
        {
            self.names = Arc::new(Names::new(&self.run.rules, self.lessons)?);
            self.weighed = self.lessons.len();
        }
        Ok(())
    }

    pub fn get(&mut self) -> &mut Cleaner {
        self.cleaner.get_or_insert_with(|| Cleaner::new(self.run, &self.names))
    }

    pub fn into_counts(mut self) -> Counts {
        self.retire_cleaner();
        self.counts
    }

    fn retire_cleaner(&mut self) {
        self.cleaner.take().into_iter().for_each(|cleaner| self.counts.add(&cleaner.counts));
    }
}
