//! The jobs that summarise a network and score a pair, and how to ask for them.

use std::rc::Rc;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::measure::{Cost, MEASURES, Measure, Outcome, Pair, Reason, Trait, Working};
use crate::network::Info;
use crate::numeric::aggregate::quantile;
use crate::plan::{Answer, Bulk, Key, Plan, Work, Workbench};
use crate::random::hash;
use crate::settings::{Priors, Sampling, Settings};
use crate::tasks::Listed;

/// A measure's place in the registry, as jobs name it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Listing(u8);

impl Listing {
    fn of(measure: &Measure) -> Self {
        Listing(MEASURES.iter().position(|&listed| std::ptr::eq(listed, measure)).expect("it is registered") as u8)
    }

    fn measure(self) -> &'static Measure {
        MEASURES[self.0 as usize]
    }
}

/// The job that does a measure's work on one network. The summary is kept as bulk, under the job's key.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Summarise {
    listing: Listing,
    network: Info,
    sampling: Sampling,
}

impl Work for Summarise {
    type Output = Result<Key, Reason>;

    fn inputs(&self) -> Vec<Key> {
        vec![self.network.id]
    }

    fn run(&self, bench: &mut Workbench) -> Self::Output {
        let part = self.listing.measure().method.part().ok_or(Reason::Failed)?;
        let summary = part.run(bench.network(self.network.id), &self.sampling)?;
        Ok(bench.keep(self.key(), Bulk::Summary(summary)))
    }

    fn label(&self, name: &dyn Fn(Key) -> String) -> String {
        let part = self.listing.measure().method.part();
        format!("{} of {}", part.map_or("", |part| part.name), name(self.network.id))
    }

    fn effort(&self) -> f64 {
        let edges = f64::from(self.network.edges);
        match self.listing.measure().cost {
            Cost::Cheap => 0.1 + edges * 1e-4,
            Cost::Moderate => 1.0 + edges * 1e-3,
            Cost::Costly => 10.0 + edges * 1e-3,
        }
    }

    /// Measures that share a part share the job.
    fn key(&self) -> Key {
        let measure = self.listing.measure();
        let part = measure.method.part().map_or("", |part| part.id);
        let Sampling { seed, samples, community_size, walks, permutations: _ } = self.sampling;
        let numbers = [content(measure, &self.network), seed, samples.into(), community_size.into(), walks.into()];
        hash(hash(0, part.as_bytes()), &numbers)
    }
}

/// All of a network that `measure` can see.
fn content(measure: &Measure, network: &Info) -> u64 {
    if measure.is_labelled() { network.id } else { network.shape }
}

/// Two networks under one measure.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Matchup {
    listing: Listing,
    networks: [Info; 2],
    /// The seed with which each is summarised. They differ for a second draw.
    seeds: [u64; 2],
    settings: Settings,
    /// Known once both are summarised.
    summaries: Option<[Key; 2]>,
}

impl Matchup {
    pub fn new(measure: &Measure, networks: [&Info; 2], settings: &Settings) -> Self {
        let priors = if measure.has(Trait::Bayesian) { settings.priors } else { Priors::default() };
        Matchup {
            listing: Listing::of(measure),
            networks: networks.map(|info| *info),
            seeds: [settings.sampling.seed; 2],
            settings: Settings { priors, ..*settings },
            summaries: None,
        }
    }

    /// A network against itself under another seed.
    pub fn second_draw(measure: &Measure, network: &Info, settings: &Settings) -> Self {
        let seed = settings.sampling.seed;
        Matchup { seeds: [seed, seed.wrapping_add(1)], ..Matchup::new(measure, [network; 2], settings) }
    }

    /// The score, once it is known.
    pub fn score(mut self, plan: &mut Plan) -> Option<Outcome> {
        // A score is symmetric, so one job serves both orders. No score depends on the number of shuffles.
        let measure = self.listing.measure();
        if content(measure, &self.networks[0]) > content(measure, &self.networks[1]) {
            self.networks.reverse();
        }
        self.settings.sampling.permutations = Sampling::default().permutations;
        Some(self.ask(plan, Rate)?.and_then(|outcome| *outcome))
    }

    /// Why the score is what it is. Ask only for a pair that has a score.
    pub fn working(self, plan: &mut Plan) -> Option<Arc<Working>> {
        self.ask(plan, Explain)?.ok()
    }

    /// The `p` of the measure's permutation test, if it has one. Ask only for a pair that has a score.
    pub fn p_value(self, plan: &mut Plan) -> Option<f64> {
        self.listing.measure().method.p_value()?;
        self.ask(plan, Permute)?.ok().map(|p| *p)
    }

    fn ask<W: Listed>(mut self, plan: &mut Plan, job: fn(Matchup) -> W) -> Option<Result<Arc<W::Output>, Reason>> {
        let measure = self.listing.measure();
        if let Some(reason) = measure.abstains(&self.networks[0], &self.networks[1]) {
            return Some(Err(reason));
        }
        match plan.peek(&job(self.clone())) {
            Answer::Ready(output) => return Some(Ok(output)),
            Answer::Failed(_) => return Some(Err(Reason::Failed)),
            Answer::Waiting => {}
        }
        if measure.method.part().is_some() {
            let sampling = |side: usize| Sampling { seed: self.seeds[side], ..self.settings.sampling };
            match [0, 1].map(|side| summarise(plan, measure, &self.networks[side], &sampling(side))) {
                [Some(Ok(a)), Some(Ok(b))] => self.summaries = Some([a, b]),
                [Some(Err(reason)), _] | [_, Some(Err(reason))] => return Some(Err(reason)),
                _ => {
                    plan.blocked(1);
                    return None;
                }
            }
        }
        plan.ask(job(self)).map(Ok)
    }

    fn with_pair<T>(&self, bench: &Workbench, work: impl FnOnce(&Measure, &Pair) -> T) -> T {
        let measure = self.listing.measure();
        let networks = measure.is_labelled().then(|| self.networks.map(|info| bench.network(info.id)));
        let summaries = self.summaries.map(|keys| keys.map(|key| bench.summary(key)));
        work(measure, &Pair { networks, summaries, settings: &self.settings })
    }

    fn inputs(&self) -> Vec<Key> {
        let networks = self.networks.iter().filter(|_| self.listing.measure().is_labelled()).map(|info| info.id);
        networks.chain(self.summaries.into_iter().flatten()).collect()
    }

    /// Leaves out the summaries, so that a known score is found without asking for them.
    fn key(&self, kind: u64) -> Key {
        let [a, b] = self.networks.map(|info| content(self.listing.measure(), &info));
        let Settings { sampling, priors } = self.settings;
        let sizes = [sampling.samples, sampling.community_size, sampling.walks, sampling.permutations];
        let [alpha, beta, noise, floor] = [priors.alpha, priors.beta, priors.noise, priors.floor].map(f64::to_bits);
        let [few, more]: [u64; 2] = bytemuck::cast(sizes);
        let which = kind << 8 | u64::from(self.listing.0);
        hash(0, &[which, a, b, self.seeds[0], self.seeds[1], few, more, alpha, beta, noise, floor])
    }

    fn effort(&self) -> f64 {
        let measure = self.listing.measure();
        let edges: f64 = self.networks.iter().map(|info| f64::from(info.edges)).sum();
        let base = if measure.cost == Cost::Costly { 10.0 } else { 0.05 };
        base + if measure.is_labelled() { edges * 2e-5 } else { 0.0 }
    }
}

macro_rules! pair_job {
    ($(#[$about:meta])* $job:ident = $kind:literal, $slower:literal, $output:ty, $work:expr) => {
        $(#[$about])*
        #[derive(Clone, Debug, Serialize, Deserialize)]
        pub struct $job(Matchup);

        impl Work for $job {
            type Output = $output;

            fn inputs(&self) -> Vec<Key> {
                self.0.inputs()
            }

            fn run(&self, bench: &mut Workbench) -> $output {
                self.0.with_pair(bench, $work)
            }

            fn label(&self, name: &dyn Fn(Key) -> String) -> String {
                let [a, b] = self.0.networks.map(|info| name(info.id));
                format!("{} for {a} and {b}", self.0.listing.measure().name)
            }

            fn effort(&self) -> f64 {
                self.0.effort() * $slower
            }

            fn key(&self) -> Key {
                self.0.key($kind)
            }
        }
    };
}

pair_job! {
    /// The job that scores a pair.
    Rate = 1, 1.0, Outcome, |measure, pair| measure.score(pair)
}
pair_job! {
    /// The job that shows a score's working.
    Explain = 2, 20.0, Working, |measure, pair| measure.method.working(pair)
}
pair_job! {
    /// The job that runs a measure's permutation test.
    Permute = 3, 1000.0, f64, |measure, pair| measure.method.p_value().map_or(1.0, |test| test(pair))
}

/// The score of each of `pairs`, as far as it is known.
pub fn score_each(
    plan: &mut Plan,
    measure: &Measure,
    pairs: &[[&Info; 2]],
    settings: &Settings,
) -> Rc<Vec<Option<Outcome>>> {
    let Some(&first) = pairs.first() else { return Rc::default() };
    let ids: Vec<[Key; 2]> = pairs.iter().map(|pair| pair.map(|info| info.id)).collect();
    let key = hash(Matchup::new(measure, first, settings).key(0), &ids);
    plan.gather(key, pairs.len(), &|plan, place| Matchup::new(measure, pairs[place], settings).score(plan))
}

/// The key of what `measure` keeps of `network`, once it is known.
pub fn summarise(
    plan: &mut Plan,
    measure: &Measure,
    network: &Info,
    sampling: &Sampling,
) -> Option<Result<Key, Reason>> {
    match plan.answer(Summarise { listing: Listing::of(measure), network: *network, sampling: *sampling }) {
        Answer::Ready(summary) => Some(*summary),
        Answer::Failed(_) => Some(Err(Reason::Failed)),
        Answer::Waiting => None,
    }
}

/// The similarity, if it is known and the measure applies.
pub fn similarity(outcome: Option<Outcome>) -> Option<f64> {
    Some(outcome?.ok()?.similarity)
}

/// The settings of each of `repeats` seeds, starting with the user's own.
pub fn seeds(settings: &Settings, repeats: u32) -> impl Iterator<Item = Settings> {
    (0..u64::from(repeats)).map(|step| Settings {
        sampling: Sampling { seed: settings.sampling.seed.wrapping_add(step), ..settings.sampling },
        ..*settings
    })
}

/// The range that holds the middle 95% of the scores under several seeds, if every seed gave one.
pub fn interval(scores: impl Iterator<Item = Option<f64>>) -> Option<[f64; 2]> {
    let mut scores: Vec<f64> = scores.collect::<Vec<_>>().into_iter().collect::<Option<_>>()?;
    scores.sort_unstable_by(f64::total_cmp);
    (scores.len() > 1).then(|| [0.025, 0.975].map(|share| quantile(&scores, share)))
}
