//! Breadth-first searches.

use super::Graph;
use crate::numeric::group::runs;

/// The connected components, each in the order of a breadth-first search. O(n + m).
pub struct Components {
    /// Every node, one component after another.
    pub order: Vec<u32>,
    starts: Vec<u32>,
}

impl Components {
    #[inline(never)]
    pub fn of(graph: &Graph) -> Self {
        let (mut order, mut starts, mut seen) = (Vec::new(), vec![0], vec![false; graph.node_count()]);
        for root in graph.nodes() {
            if std::mem::replace(&mut seen[root as usize], true) {
                continue;
            }
            let mut done = order.len();
            order.push(root);
            while let Some(&u) = order.get(done) {
                order.extend(graph.neighbours(u).iter().filter(|&&v| !std::mem::replace(&mut seen[v as usize], true)));
                done += 1;
            }
            starts.push(done as u32);
        }
        Components { order, starts }
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[u32]> {
        runs(&self.starts, &self.order)
    }

    /// The number of nodes in the largest.
    pub fn most_nodes(&self) -> usize {
        self.iter().map(<[u32]>::len).max().unwrap_or(0)
    }
}

/// The fewest links from `root` to each node, or `u32::MAX` where there is no path.
pub fn hops_from(graph: &Graph, root: u32) -> Vec<u32> {
    let mut hops = vec![u32::MAX; graph.node_count()];
    hops[root as usize] = 0;
    let (mut reached, mut next) = (vec![root], 0);
    while let Some(&u) = reached.get(next) {
        for &v in graph.neighbours(u) {
            if hops[v as usize] == u32::MAX {
                hops[v as usize] = hops[u as usize] + 1;
                reached.push(v);
            }
        }
        next += 1;
    }
    hops
}

/// Finds the distances between pairs of nodes by searching from both ends, which on a small-world network
/// reaches about the square root of the nodes that a search from one end does.
pub struct Distances<'a> {
    graph: &'a Graph,
    /// Which end's search has reached each node: 1, 2, or 0 for neither.
    side: Vec<u8>,
}

impl<'a> Distances<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        Distances { graph, side: vec![0; graph.node_count()] }
    }

    /// The fewest links from `u` to `v`, if a path joins them.
    pub fn between(&mut self, u: u32, v: u32) -> Option<u32> {
        if u == v {
            return Some(0);
        }
        (self.side[u as usize], self.side[v as usize]) = (1, 2);
        let mut reached = [vec![u], vec![v]];
        let distance = self.meet(&mut reached);
        reached.iter().flatten().for_each(|&w| self.side[w as usize] = 0);
        distance
    }

    /// Grows the search whose frontier has fewer links by a level, until the two touch.
    fn meet(&mut self, reached: &mut [Vec<u32>; 2]) -> Option<u32> {
        let mut frontiers = [0..1, 0..1];
        let mut links = reached.each_ref().map(|nodes| self.graph.degree(nodes[0]));
        let mut distance = 1;
        while links[0].min(links[1]) > 0 {
            let end = usize::from(links[1] < links[0]);
            let (nodes, own) = (&mut reached[end], end as u8 + 1);
            for place in frontiers[end].clone() {
                for &w in self.graph.neighbours(nodes[place]) {
                    if self.side[w as usize] == 0 {
                        self.side[w as usize] = own;
                        nodes.push(w);
                    } else if self.side[w as usize] != own {
                        return Some(distance);
                    }
                }
            }
            frontiers[end] = frontiers[end].end..nodes.len();
            links[end] = nodes[frontiers[end].clone()].iter().map(|&w| self.graph.degree(w)).sum();
            distance += 1;
        }
        None
    }
}

/// The bits of the one search numbered `lane`.
pub fn one_bit<const WORDS: usize>(lane: usize) -> [u64; WORDS] {
    std::array::from_fn(|word| u64::from(word == lane / 64) << (lane % 64))
}

/// Which of 64 × `WORDS` searches have reached each node, a bit for each, with a list of the nodes reached.
pub struct Reached<const WORDS: usize> {
    bits: Vec<[u64; WORDS]>,
    listed: Vec<bool>,
    nodes: Vec<u32>,
    count: usize,
}

impl<const WORDS: usize> Reached<WORDS> {
    pub fn new(nodes: usize) -> Self {
        Reached { bits: vec![[0; WORDS]; nodes], listed: vec![false; nodes], nodes: vec![0; nodes + 1], count: 0 }
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// Records that the searches in `bits` have reached `nodes`.
    #[inline]
    pub fn add(&mut self, nodes: &[u32], bits: [u64; WORDS]) {
        let (held, list, mut count) = (&mut self.bits[..], &mut self.nodes[..], self.count);
        let listed = &mut self.listed[..held.len()];
        for &v in nodes {
            // Always written and only sometimes kept, since a branch here would be mispredicted.
            list[count] = v;
            count += usize::from(!std::mem::replace(&mut listed[v as usize], true));
            held[v as usize] = std::array::from_fn(|word| held[v as usize][word] | bits[word]);
        }
        self.count = count;
    }

    /// As [`Reached::add`], but leaves the listing to [`Reached::list_all`]. That is quicker when most nodes are reached.
    #[inline]
    pub fn add_unlisted(&mut self, nodes: &[u32], bits: [u64; WORDS]) {
        let held = &mut self.bits[..];
        nodes.iter().for_each(|&v| held[v as usize] = std::array::from_fn(|word| held[v as usize][word] | bits[word]));
    }

    pub fn list_all(&mut self) {
        self.count = self.bits.len();
        self.nodes.iter_mut().zip(0..).for_each(|(slot, v)| *slot = v);
    }

    pub fn listed(&self) -> &[u32] {
        &self.nodes[..self.count]
    }

    /// Hands over each reached node with its bits, and forgets it.
    #[inline]
    pub fn drain(&mut self, mut each: impl FnMut(u32, [u64; WORDS])) {
        for &v in &self.nodes[..std::mem::take(&mut self.count)] {
            self.listed[v as usize] = false;
            each(v, std::mem::replace(&mut self.bits[v as usize], [0; WORDS]));
        }
    }
}

#[cfg(test)]
mod tests {
    use petgraph::algo::{connected_components, dijkstra};
    use petgraph::graph::UnGraph;
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(100))]
        #[test]
        fn distances_and_components_match_petgraph(mut edges in prop::collection::vec((0..30u32, 0..30u32), 0..60)) {
            edges.push((29, 29));
            let (graph, peer) = (Graph::new(30, &edges), UnGraph::<(), ()>::from_edges(&edges));
            let (mut distances, components) = (Distances::new(&graph), Components::of(&graph));
            prop_assert_eq!(components.iter().len(), connected_components(&peer));
            for (component, &u) in components.iter().flat_map(|nodes| nodes.iter().map(move |u| (nodes, u))) {
                let expected = dijkstra(&peer, u.into(), None, |_| 1);
                prop_assert_eq!(component.len(), expected.len());
                for v in graph.nodes() {
                    prop_assert_eq!(distances.between(u, v), expected.get(&petgraph::graph::NodeIndex::from(v)).copied());
                }
            }
        }
    }
}
