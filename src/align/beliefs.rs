//! Belief propagation over a short list of candidates for each node.
//!
//! Along each link of `a` goes a message: where the sender may be in `b`, leaving out what the receiver told it. The
//! receiver counts that as evidence for the nodes beside those places. Nodes compete for a partner by bids, which are
//! the messages of a matching (Williams and Lau 2014). Evidence is in bits, against a node picked at random.

use rand::RngExt;

use super::bits::{exp2, log2};
use super::likeness::Likeness;
use super::matching::by_degree;
use crate::network::Graph;
use crate::random::Random;

/// The most candidates that a node keeps.
const WIDEST: usize = 24;
/// A place less likely than this is left out of messages and of the result.
const UNLIKELY: f32 = 0.01;
const HIGHEST_BID: f32 = 1e6;

/// The length of the lists for the nodes of `a`, which holds the messages to 128 MB.
pub fn width(a: &Graph) -> usize {
    (8_000_000 / a.edge_count().max(1)).clamp(4, WIDEST)
}

/// How much each kind of evidence counts in a sweep.
#[derive(Clone, Copy)]
pub struct Trust {
    /// The chance that a link of `a` is kept.
    pub links: f32,
    pub likeness: f32,
    /// The weight of a node's own last belief. It settles a choice between symmetric partners.
    pub habit: f32,
}

#[derive(Clone, Copy)]
struct Candidate {
    node: u32,
    chance: f32,
    /// The odds on this partner, if no other node wanted it.
    bid: f32,
}

/// Working values for a node of `b`. All but `per_link` are 0 between updates.
#[derive(Clone, Copy, Default)]
struct Target {
    per_link: f32,
    heard: f32,
    evidence: f32,
    /// Its place in `Beliefs::odds`, from 1.
    slot: u32,
}

pub struct Beliefs<'a> {
    a: &'a Graph,
    b: &'a Graph,
    likeness: &'a Likeness,
    width: usize,
    /// The nodes of `b` that messages may name. A hub costs the square of its degree, and says little.
    named: Vec<bool>,
    /// For each of the [`Graph::ends`] of `a`, the opposite one.
    opposite: Vec<u32>,
    /// For each end, `width` slots for the places that arrive there and their chances, up to a chance of 0.
    messages: Vec<(u32, f32)>,
    candidates: Vec<Vec<Candidate>>,
    /// The sum of the bids for each node of `b`.
    bids: Vec<f64>,
    /// The log of the number of nodes of `b` still free, which is the evidence for "none of my candidates".
    free: f32,
    unsettled: Vec<bool>,
    /// Simple steps taken so far.
    pub work: u64,

    // The rest is for the node in hand.
    targets: Vec<Target>,
    /// The evidence that each message gave for each node, and where each message's part ends.
    heard: Vec<(u32, f32)>,
    ends: Vec<usize>,
    touched: Vec<u32>,
    odds: Vec<(u32, f32)>,
}

impl<'a> Beliefs<'a> {
    pub fn new(a: &'a Graph, b: &'a Graph, likeness: &'a Likeness) -> Self {
        let (mut named, mut cost) = (vec![false; b.node_count()], 0);
        for v in by_degree(b, b.nodes()).into_iter().rev() {
            cost += u64::from(b.degree(v)).pow(2);
            named[v as usize] = cost <= 30_000_000;
        }
        let (mut next, mut opposite): (Vec<_>, _) = (a.nodes().map(|u| a.ends(u).start).collect(), Vec::new());
        for &w in a.nodes().flat_map(|u| a.neighbours(u)) {
            opposite.push(next[w as usize] as u32);
            next[w as usize] += 1;
        }
        let target = |v| Target { per_link: 1.0 / b.degree(v).max(1) as f32, ..Target::default() };
        Beliefs {
            a,
            b,
            likeness,
            width: width(a),
            named,
            messages: vec![(0, 0.0); opposite.len() * width(a)],
            opposite,
            candidates: vec![Vec::new(); a.node_count()],
            bids: vec![0.0; b.node_count()],
            free: 0.0,
            unsettled: vec![true; a.node_count()],
            work: 0,
            targets: b.nodes().map(target).collect(),
            heard: Vec::new(),
            ends: Vec::new(),
            touched: Vec::new(),
            odds: Vec::new(),
        }
    }

    /// Forgets everything but the `certain` pairs.
    pub fn reset(&mut self, certain: &[(u32, u32)]) {
        self.candidates.iter_mut().for_each(Vec::clear);
        self.messages.iter_mut().step_by(self.width).for_each(|first| first.1 = 0.0);
        for &(u, node) in certain {
            self.candidates[u as usize].push(Candidate { node, chance: 1.0, bid: HIGHEST_BID });
            for &end in &self.opposite[self.a.ends(u)] {
                self.messages[end as usize * self.width..][..2].copy_from_slice(&[(node, 1.0), (0, 0.0)]);
            }
        }
    }

    /// Updates `nodes` in turn, until `work` reaches `limit`. Unless `all`, it skips those that have settled.
    pub fn sweep(&mut self, nodes: &[u32], trust: Trust, all: bool, limit: u64, random: &mut Random) {
        self.bids.fill(0.0);
        self.candidates.iter().flatten().for_each(|known| self.bids[known.node as usize] += f64::from(known.bid));
        self.free = log2((self.bids.iter().map(|bids| 1.0 / (1.0 + bids)).sum::<f64>() as f32).max(1.0));
        self.work += 4 * self.bids.len() as u64;
        for &u in nodes {
            if self.work < limit && (std::mem::take(&mut self.unsettled[u as usize]) || all) {
                self.listen(u, trust);
                let rest = self.shortlist(u, trust, random.random());
                self.bid(u, rest);
                self.send(u, rest);
            }
        }
    }

    /// The candidate pairs, likeliest first.
    pub fn pairs(&self) -> Vec<(u32, u32)> {
        let mut pairs = Vec::new();
        for (u, list) in self.a.nodes().zip(&self.candidates) {
            pairs.extend(list.iter().filter(|c| c.chance > 2.0 * UNLIKELY).map(|c| (!c.chance.to_bits(), u, c.node)));
        }
        pairs.sort_unstable();
        pairs.into_iter().map(|(_, u, v)| (u, v)).collect()
    }

    /// Adds up the evidence of the messages to `u`, and of its habit.
    fn listen(&mut self, u: u32, trust: Trust) {
        let Beliefs { a, b, targets, heard, ends, touched, .. } = self;
        // Neighbours that know each other repeat the same news, so each counts for less.
        let weight = (1.0 + 2.0 * a.triangles()[u as usize] as f32 / a.degree(u) as f32).sqrt().recip();
        let mut credit = |target: &mut Target, v: u32, bits: f32| {
            if target.evidence == 0.0 {
                touched.push(v);
            }
            target.evidence += bits + 1e-6;
        };
        heard.clear();
        ends.clear();
        for end in a.ends(u) {
            let (first, mut unknown) = (heard.len(), 1.0f32);
            let message = self.messages[end * self.width..][..self.width].iter().take_while(|place| place.1 > 0.0);
            for &(w, chance) in message.filter(|place| self.named[place.0 as usize]) {
                unknown -= chance;
                let share = chance * targets[w as usize].per_link;
                for &v in b.neighbours(w) {
                    let target = &mut targets[v as usize];
                    if target.heard == 0.0 {
                        heard.push((v, 0.0));
                    }
                    target.heard += share;
                }
                self.work += u64::from(b.degree(w));
            }
            // By chance, two nodes are linked in proportion to the product of their degrees over 2m.
            let surprise = 2.0 * b.edge_count() as f32 * trust.links / (1.0 - trust.links * (1.0 - unknown));
            for (v, bits) in &mut heard[first..] {
                let target = &mut targets[*v as usize];
                *bits = weight * log2(1.0 + surprise * std::mem::take(&mut target.heard) * target.per_link);
                credit(target, *v, *bits);
            }
            ends.push(heard.len());
        }
        for known in &self.candidates[u as usize] {
            credit(&mut targets[known.node as usize], known.node, trust.habit * log2(1.0 + 16.0 * known.chance));
        }
        self.likeness.nearest(u).iter().for_each(|&v| credit(&mut targets[v as usize], v, 0.0));
        self.work += 3 * touched.len() as u64 + 2 * heard.len() as u64 + 200;
    }

    /// Fills `odds` with the likeliest partners of `u`, best first, and gives the odds on all others.
    fn shortlist(&mut self, u: u32, trust: Trust, salt: u32) -> f32 {
        let Beliefs { targets, odds, bids, .. } = self;
        for known in &self.candidates[u as usize] {
            bids[known.node as usize] = (bids[known.node as usize] - f64::from(known.bid)).max(0.0);
        }
        odds.clear();
        let mut top = self.free;
        for v in self.touched.drain(..) {
            let bits = std::mem::take(&mut targets[v as usize].evidence) - log2(1.0 + bids[v as usize] as f32);
            if bits + 14.0 * trust.likeness > top - 12.0 {
                let jitter = 0.3 * (v.wrapping_mul(salt | 1) >> 8) as f32 / (1 << 24) as f32;
                let bits = bits + trust.likeness * self.likeness.bits(u, v).max(-12.0) + jitter;
                top = if bits > top { bits } else { top };
                odds.push((v, bits));
            }
        }
        odds.retain(|&(_, bits)| bits > top - 16.0);
        odds.iter_mut().for_each(|(_, bits)| *bits = exp2(*bits - top));
        let sum = |odds: &[(u32, f32)]| odds.iter().map(|entry| f64::from(entry.1)).sum::<f64>();
        let likeliest = |&(v, odds): &(u32, f32)| u64::from(!odds.to_bits()) << 32 | u64::from(v);
        let total = sum(odds);
        if odds.len() > self.width {
            odds.select_nth_unstable_by_key(self.width, likeliest);
            odds.truncate(self.width);
        }
        odds.sort_unstable_by_key(likeliest);
        odds.iter().zip(1..).for_each(|(&(v, _), slot)| targets[v as usize].slot = slot);
        exp2(self.free - top) + (total - sum(odds)).max(0.0) as f32
    }

    /// Makes the shortlist the candidates of `u`, and unsettles its neighbours if that is news.
    fn bid(&mut self, u: u32, rest: f32) {
        let total = rest + self.odds.iter().map(|entry| entry.1).sum::<f32>();
        let candidates = &mut self.candidates[u as usize];
        let mut before = [(0.0, 0.0); WIDEST + 1];
        for known in candidates.drain(..) {
            let (chance, bid) = &mut before[self.targets[known.node as usize].slot as usize];
            (*chance, *bid) = (*chance + known.chance, known.bid);
        }
        let mut change = before[0].0;
        for (&(node, odds), &(last_chance, last_bid)) in self.odds.iter().zip(&before[1..]) {
            let (chance, bids) = (odds / total, &mut self.bids[node as usize]);
            let bid = (chance / (1.0 - chance).max(1e-5) * (1.0 + *bids as f32)).min(HIGHEST_BID);
            // A little of the last bid damps a bidding war.
            let bid = exp2(0.8 * log2(1.0 + bid) + 0.2 * log2(1.0 + last_bid)) - 1.0;
            *bids += f64::from(bid);
            change += (chance - last_chance).abs();
            candidates.push(Candidate { node, chance, bid });
        }
        self.unsettled[u as usize] = change > 0.05 || candidates.first().is_none_or(|best| best.chance < 0.9);
        if change > 0.05 {
            self.a.neighbours(u).iter().for_each(|&w| self.unsettled[w as usize] = true);
        }
    }

    /// Tells each neighbour of `u` the shortlist, less the evidence that came from that neighbour.
    fn send(&mut self, u: u32, rest: f32) {
        let mut first = 0;
        for (&end, &last) in self.opposite[self.a.ends(u)].iter().zip(&self.ends) {
            let mut slots = [0.0f32; WIDEST + 1];
            self.heard[first..last].iter().for_each(|&(v, bits)| slots[self.targets[v as usize].slot as usize] = bits);
            first = last;
            let mut total = rest;
            for (slot, &(_, odds)) in slots[1..].iter_mut().zip(&self.odds) {
                *slot = odds * exp2(-*slot);
                total += *slot;
            }
            let places = self.odds.iter().zip(&slots[1..]).map(|(&(v, _), odds)| (v, odds / total));
            let places = places.filter(|place| place.1 > UNLIKELY).chain([(0, 0.0)]);
            let message = &mut self.messages[end as usize * self.width..][..self.width];
            message.iter_mut().zip(places).for_each(|(slot, place)| *slot = place);
        }
        self.odds.iter().for_each(|&(v, _)| self.targets[v as usize].slot = 0);
        self.work += (self.ends.len() * (20 + 2 * self.odds.len())) as u64;
    }
}
