//! What an attempt takes over from the best matching so far.

use rand::RngExt;

use super::bits::{exp2, log2};
use super::likeness::Likeness;
use super::matching::Matching;
use crate::random::{Random, pick};

pub struct Start {
    /// The nodes that look for a partner. The others keep theirs.
    pub loose: Vec<bool>,
    /// Loose nodes to update first, in this order.
    pub front: Vec<u32>,
}

impl Start {
    pub fn afresh(best: &Matching) -> Self {
        Start { loose: vec![true; best.a.node_count()], front: Vec::new() }
    }

    /// Loosens nodes that lose links, and a random stretch of the network round them.
    pub fn repair(best: &Matching, random: &mut Random) -> Self {
        let a = best.a;
        let (zeal, reach) = (exp2(5.0 * random.random::<f32>()), 2.0 * random.random::<f32>());
        let mut draw = |u: u32, weight: f32| random.random::<f32>() * (a.degree(u) as f32) < weight;
        let mut loose: Vec<bool> = a.nodes().map(|u| draw(u, zeal * best.lost(u) as f32)).collect();
        let mut stack: Vec<u32> = a.nodes().filter(|&u| loose[u as usize]).collect();
        while let Some(u) = stack.pop() {
            let reached = |&&w: &&u32| draw(w, reach) && !std::mem::replace(&mut loose[w as usize], true);
            stack.extend(a.neighbours(u).iter().filter(reached));
        }
        Start { loose, front: Vec::new() }
    }

    /// Keeps one patch in which no link is lost, and grows from it ring by ring.
    ///
    /// In a symmetric network such as a lattice, far parts that settle apart choose mirror images that cannot be joined.
    pub fn regrow(best: &Matching, likeness: &Likeness, linked: &[u32], random: &mut Random) -> Self {
        let (a, mut start) = (best.a, Start::afresh(best));
        let trusted = |&u: &u32| (best.lost(u) == 0, (100.0 * likeness.bits(u, best.partners[u as usize])) as i32);
        let root = (0..30).map(|_| pick(linked, random)).max_by_key(trusted);
        let size = exp2(1.0 + random.random::<f32>() * log2(linked.len() as f32)) as usize;
        let (mut ring, mut next) = (Vec::from_iter(root), 0);
        ring.iter().for_each(|&u| start.loose[u as usize] = false);
        while let Some(&u) = ring.get(next).filter(|_| ring.len() < size) {
            let joins = |&&w: &&u32| best.lost(w) == 0 && std::mem::take(&mut start.loose[w as usize]);
            ring.extend(a.neighbours(u).iter().filter(joins));
            next += 1;
        }
        let mut open = start.loose.clone();
        while !ring.is_empty() {
            let beyond = ring.iter().flat_map(|&u| a.neighbours(u)).copied();
            let outer: Vec<u32> = beyond.filter(|&w| std::mem::take(&mut open[w as usize])).collect();
            // A ring is sure of itself only after hearing back from the next.
            let both = || outer.iter().chain(&ring).filter(|&&u| start.loose[u as usize]);
            start.front.extend(both().chain(both()));
            ring = outer;
        }
        start
    }
}
