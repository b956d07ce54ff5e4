//! The results of finished jobs, and when to forget them.

use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Answer, Job, Key};
use crate::tasks::{Listed, Value};

#[derive(Default)]
pub struct Results {
    finished: FxHashMap<Key, Finished>,
    /// The bulk that finished jobs made, for those that made any.
    made: FxHashMap<Key, Vec<Key>>,
    /// The finished jobs that are kept only while they are asked for.
    passing: Vec<Key>,
    partial: FxHashMap<Key, Value>,
    /// What [`Plan::gather`](super::Plan::gather) has put together from finished jobs.
    pub(super) gathered: RefCell<FxHashMap<Key, Rc<dyn Any>>>,
}

struct Finished {
    value: Result<Value, String>,
    inputs: Vec<Key>,
}

impl Results {
    /// Records what `job` gave, or why it failed, with the keys of the bulk that it made.
    pub fn insert(&mut self, job: &Job, value: Result<Value, String>, made: Vec<Key>) {
        self.partial.remove(&job.key);
        self.finished.insert(job.key, Finished { value, inputs: job.task.inputs() });
        self.made.extend((!made.is_empty()).then_some((job.key, made)));
        self.passing.extend((!job.kept).then_some(job.key));
    }

    /// Records the best that a running job has found so far.
    pub fn insert_partial(&mut self, key: Key, value: Value) {
        self.partial.insert(key, value);
    }

    /// Takes the best so far of `job` as its result, if it has reported any.
    pub fn settle(&mut self, job: &Job) -> bool {
        self.partial.remove(&job.key).map(|value| self.insert(job, Ok(value), Vec::new())).is_some()
    }

    /// Forgets every failure, so that those jobs are tried again.
    pub fn retry(&mut self) {
        let known = self.finished.len();
        self.finished.retain(|_, finished| finished.value.is_ok());
        if self.finished.len() < known {
            self.gathered.take();
        }
    }

    pub(super) fn get<W: Listed>(&self, key: Key) -> Answer<'_, W::Output> {
        match self.finished.get(&key).map(|finished| &finished.value) {
            Some(Ok(value)) => W::output(value).map_or(Answer::Waiting, Answer::Ready),
            Some(Err(message)) => Answer::Failed(message),
            None => Answer::Waiting,
        }
    }

    pub(super) fn so_far<W: Listed>(&self, key: Key) -> Option<Arc<W::Output>> {
        self.partial.get(&key).and_then(W::output)
    }

    /// Forgets what does not descend from `files` and the results `in_use`. Returns the bulk that is still needed.
    pub fn sweep(&mut self, files: impl IntoIterator<Item = Key>, in_use: &FxHashSet<Key>) -> FxHashSet<Key> {
        self.partial.clear();
        self.gathered.get_mut().retain(|key, _| in_use.contains(key));
        self.passing.extract_if(.., |key| !in_use.contains(key)).for_each(|key| drop(self.finished.remove(&key)));
        let mut live: FxHashSet<Key> = files.into_iter().collect();
        let stands =
            |finished: &Finished, live: &FxHashSet<Key>| finished.inputs.iter().all(|input| live.contains(input));
        loop {
            let before = live.len();
            for (maker, made) in &self.made {
                if self.finished.get(maker).is_some_and(|maker| stands(maker, &live)) {
                    live.extend(made);
                }
            }
            if live.len() == before {
                break;
            }
        }
        // Scores can be many, so they are gone through only if some bulk is lost.
        if !self.made.values().flatten().all(|key| live.contains(key)) {
            self.finished.retain(|_, finished| stands(finished, &live));
        }
        self.made.retain(|maker, _| self.finished.contains_key(maker));
        live
    }
}
