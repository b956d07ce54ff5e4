//! One plan, two runners.
//!
//! An analysis is a plain function that asks a [`Plan`] for results and folds those that are known into a report.
//! What is not known yet becomes a [`Job`]. A runner does the jobs and calls the analysis again, until it asks for
//! nothing new. Results are found by a hash of what they depend on, so none is computed twice and none goes stale.

mod results;
mod store;
mod work;

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashSet;

pub use results::Results;
pub use store::Store;
pub use work::{Bulk, Done, Key, Shelf, Work, Workbench};

use crate::tasks::{Listed, Task};

#[derive(Clone, Debug)]
pub struct Job {
    pub key: Key,
    pub task: Task,
    kept: bool,
}

pub enum Answer<'a, T> {
    Ready(Arc<T>),
    Waiting,
    /// The job ended its worker, with this message.
    Failed(&'a str),
}

/// One pass of an analysis over the results so far.
pub struct Plan<'a> {
    results: &'a Results,
    extras: bool,
    in_extra: bool,
    /// How many more results this pass may gather, if it is to be brief.
    allowance: Option<usize>,
    needs: Needs,
}

/// What a pass asked for and did not get.
#[derive(Default)]
pub struct Needs {
    /// Jobs whose inputs are ready, most urgent first.
    pub jobs: Vec<Job>,
    /// The keys of `jobs`.
    pub keys: FxHashSet<Key>,
    /// Results that were asked for outright and are still unknown, whether or not their jobs are ready.
    pub waiting: usize,
    /// The same count for extras.
    pub waiting_extras: usize,
    /// Results that are kept only while they are asked for.
    pub in_use: FxHashSet<Key>,
    /// The pass ran out of its allowance, so another will get further even if no job is done.
    pub cut_short: bool,
    /// Work is held back until the results that were asked for before [`Plan::hold`] are known.
    pub holding: bool,
}

impl<'a> Plan<'a> {
    /// With `extras`, it also takes what analyses ask for through [`Plan::extra`].
    pub fn new(results: &'a Results, extras: bool) -> Self {
        Plan { results, extras, in_extra: false, allowance: None, needs: Needs::default() }
    }

    /// Keeps the pass brief however large the view: it gathers about `allowance` results beyond those that earlier
    /// passes have, and leaves the rest as unknown.
    pub fn brief(self, allowance: usize) -> Self {
        Plan { allowance: Some(allowance), ..self }
    }

    /// The result of `work` if it is known. If not, `work` becomes a job.
    pub fn ask<W: Listed>(&mut self, work: W) -> Option<Arc<W::Output>> {
        match self.answer(work) {
            Answer::Ready(output) => Some(output),
            _ => None,
        }
    }

    /// As [`Plan::ask`], for a caller that shows failures.
    pub fn answer<W: Listed>(&mut self, work: W) -> Answer<'a, W::Output> {
        let (key, kept) = (work.key(), work.is_kept());
        if !kept {
            self.needs.in_use.insert(key);
        }
        let answer = self.results.get::<W>(key);
        if matches!(answer, Answer::Waiting) {
            if self.needs.holding || (self.in_extra && self.needs.waiting > 0) {
                self.blocked(1);
            } else if self.needs.keys.insert(key) {
                self.blocked(1);
                self.needs.jobs.push(Job { key, task: work.into(), kept });
            }
        }
        answer
    }

    /// The result of `work` if it is known, without making a job of it.
    pub fn peek<W: Listed>(&self, work: &W) -> Answer<'a, W::Output> {
        self.results.get::<W>(work.key())
    }

    /// The latest that a running job has reported.
    pub fn so_far<W: Listed>(&self, work: &W) -> Option<Arc<W::Output>> {
        self.results.so_far::<W>(work.key())
    }

    /// The `count` results that `ask` gives by their places. `key` is a hash of all that they depend on.
    ///
    /// Once a brief pass has found them all, later passes get them at no cost.
    pub fn gather<T: 'static>(
        &mut self,
        key: Key,
        count: usize,
        ask: &dyn Fn(&mut Self, usize) -> Option<T>,
    ) -> Rc<Vec<Option<T>>> {
        self.needs.in_use.insert(key);
        if let Some(known) = self.results.gathered.borrow().get(&key).and_then(|known| known.clone().downcast().ok()) {
            return known;
        }
        if self.allowance == Some(0) {
            self.needs.cut_short = true;
            self.blocked(count);
            return Rc::new((0..count).map(|_| None).collect());
        }
        let found: Rc<Vec<_>> = Rc::new((0..count).map(|place| ask(self, place)).collect());
        self.allowance = self.allowance.map(|left| left.saturating_sub(count));
        if self.allowance.is_some() && found.iter().all(Option::is_some) {
            self.results.gathered.borrow_mut().insert(key, found.clone());
        }
        found
    }

    /// Counts results that will be asked for once their inputs are known.
    pub fn blocked(&mut self, count: usize) {
        *(if self.in_extra { &mut self.needs.waiting_extras } else { &mut self.needs.waiting }) += count;
    }

    /// Makes no further jobs until all that has been asked for is known, so that quick results wait for nothing.
    pub fn hold(&mut self) {
        self.needs.holding = self.needs.waiting > 0;
    }

    /// Asks for yardsticks, drawings and the like. Their jobs wait for all that was asked for outright before them.
    pub fn extra<T>(&mut self, ask: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.extras.then(|| {
            let outer = std::mem::replace(&mut self.in_extra, true);
            let found = ask(self);
            self.in_extra = outer;
            found
        })
    }

    pub fn finish(self) -> Needs {
        self.needs
    }
}
