//! Remembers a judgement of each value. Judging a name takes long, and a log has the same few again and again.

use foldhash::HashMap;

const MOST_OF_A_SUBJECT: usize = 1 << 13;
const LONGEST_VALUE: usize = 256;

/// Judgements by value, apart for each subject, such as a rule. It forgets rather than grows.
pub(super) struct Judged<T>(Vec<HashMap<Box<[u8]>, T>>);

impl<T> Default for Judged<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Clone> Judged<T> {
    #[inline]
    pub fn get(&self, subject: usize, value: &[u8]) -> Option<T> {
        self.0.get(subject)?.get(value).cloned()
    }

    /// Returns `judgement`.
    pub fn note(&mut self, subject: usize, value: &[u8], judgement: T) -> T {
        if value.len() <= LONGEST_VALUE {
            self.0.resize_with(self.0.len().max(subject + 1), HashMap::default);
            if self.0[subject].len() >= MOST_OF_A_SUBJECT {
                self.0[subject].clear();
            }
            self.0[subject].insert(value.into(), judgement.clone());
        }
        judgement
    }
}
