//! Grows communities from random linked nodes.

use rand::RngExt;

use super::swap::Swapper;
use crate::network::Graph;
use crate::random::{Random, pick, place};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// Breadth-first search, with neighbours in random order.
    Search,
    /// A random walk, with a chance at each step to go back to its start.
    Walk { restart: f64 },
    /// A search, and then swaps that add links inside.
    Swap,
}

/// `count` connected sets of up to `size` nodes, in a graph that has an edge.
pub fn communities(graph: &Graph, kind: Kind, count: u32, size: usize, random: &mut Random) -> Vec<Vec<u32>> {
    let linked = graph.linked_nodes();
    let mut grower = Grower { graph, size, members: Vec::new(), taken: vec![false; graph.node_count()] };
    let mut swapper = (kind == Kind::Swap).then(|| Swapper::new(graph));
    let grow = |_| {
        grower.take(pick(&linked, random));
        match kind {
            Kind::Walk { restart } => grower.walk(restart, random),
            Kind::Search | Kind::Swap => grower.search(random),
        }
        let mut members = std::mem::take(&mut grower.members);
        members.iter().for_each(|&u| grower.taken[u as usize] = false);
        if let Some(swapper) = &mut swapper {
            swapper.tighten(&mut members, random.random());
        }
        members
    };
    (0..count).map(grow).collect()
}

struct Grower<'a> {
    graph: &'a Graph,
    size: usize,
    members: Vec<u32>,
    taken: Vec<bool>,
}

impl Grower<'_> {
    fn take(&mut self, u: u32) {
        if !std::mem::replace(&mut self.taken[u as usize], true) {
            self.members.push(u);
        }
    }

    fn has_room(&self) -> bool {
        self.members.len() < self.size
    }

    fn search(&mut self, random: &mut Random) {
        let (mut next, mut fresh) = (0, Vec::new());
        while self.has_room() && next < self.members.len() {
            let around = self.graph.neighbours(self.members[next]);
            next += 1;
            // A hub alone fills the community, and most draws from it are new, so its list is never read through.
            while around.len() > 2 * self.size && self.has_room() {
                self.take(pick(around, random));
            }
            if self.has_room() {
                fresh.extend(around.iter().filter(|&&v| !self.taken[v as usize]));
            }
            while self.has_room() && !fresh.is_empty() {
                self.take(fresh.swap_remove(place(fresh.len(), random)));
            }
        }
    }

    fn walk(&mut self, restart: f64, random: &mut Random) {
        let (start, restart) = (self.members[0], (restart * f64::from(u32::MAX)) as u32);
        let mut at = start;
        for _ in 0..100 * self.size {
            let back = restart > 0 && random.random::<u32>() < restart;
            at = if back { start } else { pick(self.graph.neighbours(at), random) };
            self.take(at);
            if !self.has_room() {
                break;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::random::stream;
    use crate::testing::{graphs, seeded};

    proptest! {
        #![proptest_config(seeded(100))]
        #[test]
        fn each_member_is_new_and_linked_to_an_earlier_one(graph in graphs(40), size in 3..12usize) {
            prop_assume!(graph.edge_count() > 0);
            for kind in [Kind::Search, Kind::Walk { restart: 0.0 }, Kind::Walk { restart: 0.15 }, Kind::Swap] {
                for members in communities(&graph, kind, 5, size, &mut stream(1, "test", 0)) {
                    prop_assert!((2..=size).contains(&members.len()));
                    for (i, u) in members.iter().enumerate().skip(1) {
                        prop_assert!(!members[..i].contains(u) && members[..i].iter().any(|&v| graph.has_edge(*u, v)));
                    }
                    // A search stops short only when its component runs out.
                    let closed = members.iter().flat_map(|&u| graph.neighbours(u)).all(|v| members.contains(v));
                    prop_assert!(kind != Kind::Search || members.len() == size || closed);
                }
            }
        }
    }

    #[test]
    fn a_search_favours_no_neighbour() {
        for leaves in [8, 40] {
            let star = Graph::new(leaves + 1, &(1..=leaves as u32).map(|leaf| (0, leaf)).collect::<Vec<_>>());
            let mut seen = vec![0.0; leaves + 1];
            let grown = communities(&star, Kind::Search, 8_000, 6, &mut stream(1, "test", 0));
            grown.iter().flatten().for_each(|&u| seen[u as usize] += leaves as f64 / 40_000.0);
            crate::testing::assert_near(&seen[1..], &vec![1.0; leaves], 0.12);
        }
    }

    #[test]
    fn restarts_keep_a_walk_near_home() {
        let ring = Graph::new(500, &(0..500).map(|u| (u, (u + 1) % 500)).collect::<Vec<_>>());
        let reach =
            |restart| communities(&ring, Kind::Walk { restart }, 20, 50, &mut stream(1, "test", 0)).concat().len();
        assert!(reach(0.0) > 950 && reach(0.15) < 600);
    }
}
