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
    partial: FxHashMap<Key, Value>,
    /// What [`Plan::gather`](super::Plan::gather) has put together from finished jobs.
    pub(super) gathered: RefCell<FxHashMap<Key, Rc<dyn Any>>>,
}

struct Finished {
    value: Result<Value, String>,
    kept: bool,
    inputs: Vec<Key>,
    made: Vec<Key>,
}

impl Results {
    /// Records what `job` gave, or why it failed, with the keys of the bulk that it made.
    pub fn insert(&mut self, job: &Job, value: Result<Value, String>, made: Vec<Key>) {
        self.partial.remove(&job.key);
        self.finished.insert(job.key, Finished { value, kept: job.kept, inputs: job.task.inputs(), made });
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
        self.finished.retain(|key, finished| finished.kept || in_use.contains(key));
        let mut live: FxHashSet<Key> = files.into_iter().collect();
        let makers: Vec<&Finished> = self.finished.values().filter(|finished| !finished.made.is_empty()).collect();
        loop {
            let before = live.len();
            for maker in &makers {
                if maker.inputs.iter().all(|input| live.contains(input)) {
                    live.extend(&maker.made);
                }
            }
            if live.len() == before {
                break;
            }
        }
        self.finished.retain(|_, finished| finished.inputs.iter().all(|input| live.contains(input)));
        live
    }
}
