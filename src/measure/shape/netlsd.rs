//! NetLSD: the heat trace of the normalised Laplacian.

use std::f64::consts::PI;

use rand::RngExt;

use super::eigenvalues::{DENSE_NODES, dense_spectrum};
use super::renumber;
use super::summarised::Summarised;
use crate::measure::{Cost, Family, Measure, Part, Score, Summary, Working};
use crate::network::Graph;
use crate::network::search::Components;
use crate::numeric::group::group;
use crate::numeric::{canberra, dense, eigen};
use crate::random::Random;

const TIMES: usize = 256;
/// Each step gives two Chebyshev moments. At time 100, the 72nd has a coefficient below 1e-11.
const STEPS: usize = 36;
/// The probe vectors that cross the edges together, filling a cache line.
const LANES: usize = 8;
type Lanes = [f64; LANES];

/// Its vector is the number of nodes, then the heat trace at each time.
static PART: Part =
    Part { id: "netlsd", name: "heat trace", summarise: |network, _, random| Ok(summarise(network.graph(), random)) };

pub static NETLSD: Measure = Measure {
    id: "netlsd",
    name: "NetLSD",
    about: "Compares how quickly heat spreads, from a node's neighbours at short times to the whole network at long.",
    citation: "Tsitsulin, Mottin, Karras, Bronstein and Müller, NetLSD: hearing the shape of a graph, KDD 2018",
    family: Family::Shape,
    cost: Cost::Moderate,
    traits: &[],
    method: &Summarised { part: &PART, score, working, signature_from: Some(1) },
};

fn times() -> impl Iterator<Item = f64> {
    (0..TIMES).map(|i| libm::pow(10.0, 4.0 * i as f64 / (TIMES - 1) as f64 - 2.0))
}

fn summarise(graph: &Graph, random: &mut Random) -> Summary {
    let (components, nodes) = (Components::of(graph), graph.node_count() as u64);
    let largest = components.iter().map(<[u32]>::len).max().unwrap_or(0) as u64;
    let size = 2 * (nodes + graph.edge_count() as u64);
    let probes = if largest * size <= 40_000_000 { largest } else { (40_000_000 / size).clamp(16, 256).min(largest) };
    // A dense network of some hundreds of nodes has its whole spectrum sooner than its probes.
    let (spectrum, estimated) =
        if nodes <= DENSE_NODES as u64 || (nodes <= 1_000 && 2 * nodes.pow(3) <= STEPS as u64 * probes * size) {
            (exact(graph), false)
        } else {
            let passes = probes.div_ceil(LANES as u64) as usize;
            (probed(graph, &components, passes, random), ((passes * LANES) as u64) < largest)
        };
    let vector = [graph.node_count() as f64].into_iter().chain(trace(&spectrum)).collect();
    Summary { vector, estimated, ..Summary::default() }
}

/// The heat trace of eigenvalues with weights.
fn trace(spectrum: &[(f64, f64)]) -> impl Iterator<Item = f64> {
    times().map(|time| eigen::rounded(spectrum.iter().map(|(value, weight)| weight * libm::exp(-time * value)).sum()))
}

/// The Laplacian's eigenvalues with their weights. O(n³).
fn exact(graph: &Graph) -> Vec<(f64, f64)> {
    let values =
        dense_spectrum(graph, &graph.linked_nodes(), &mut vec![0; graph.node_count()], |a, b| 1.0 / (a * b).sqrt());
    let isolated = (graph.node_count() - values.len()) as f64;
    values.iter().map(|value| (1.0 - value, 1.0)).chain([(0.0, isolated)]).collect()
}

/// Points and weights that give the same heat trace as the Laplacian's spectrum. O(passes × (n + m)).
///
/// Each node has a random sign in one of `passes` × [`LANES`] probe vectors, so the probes' Chebyshev moments sum to
/// those of the spectrum, but for the heat that passes between nodes of one probe. Nodes take probes in turn along a
/// breadth-first search, so there is no such error in a component with no more nodes than there are probes.
fn probed(graph: &Graph, components: &Components, passes: usize, random: &mut Random) -> Vec<(f64, f64)> {
    let probes = passes * LANES;
    // Each node's probe and value, and the passes that its component can do without.
    let (mut entry, mut spared) = (vec![(0, 0.0); graph.node_count()], vec![passes as u32; graph.node_count()]);
    // Each component has the eigenvalue 0 once, whatever weight the probes happen to give it.
    let mut at_zero = components.iter().len() as f64;
    for nodes in components.iter().filter(|nodes| nodes.len() > 1) {
        let mut overlaps = vec![0.0; probes.min(nodes.len())];
        for (place, &u) in nodes.iter().enumerate() {
            let root = f64::from(graph.degree(u)).sqrt() * if random.random() { 1.0 } else { -1.0 };
            entry[u as usize] = (place % probes, 1.0 / root);
            overlaps[place % probes] += root;
            spared[u as usize] = passes.saturating_sub(nodes.len().div_ceil(LANES)) as u32;
        }
        let volume: f64 = nodes.iter().map(|&u| f64::from(graph.degree(u))).sum();
        at_zero -= overlaps.iter().map(|overlap| overlap * overlap).sum::<f64>() / volume;
    }

    let hubs_first = renumber::hubs_first(graph, &components.order);
    let (starts, order) = group(passes + 1, || hubs_first.iter().map(|&u| (spared[u as usize], u)));
    let (graph, mut moments) = (renumber::in_order(graph, &order), [0.0; 2 * STEPS]);
    for pass in 0..passes {
        let start = order[..starts[passes - pass] as usize].iter().map(|&u| {
            let (probe, value) = entry[u as usize];
            std::array::from_fn(|lane| if probe == pass * LANES + lane { value } else { 0.0 })
        });
        add_moments(&graph, start.collect(), &mut moments);
    }
    let count = moments.len() as f64;
    let point = |place: usize| {
        let angle = PI * (place as f64 + 0.5) / count;
        let waves: f64 = (0..).zip(&moments).map(|(k, moment)| moment * libm::cos(f64::from(k) * angle)).sum();
        (1.0 - libm::cos(angle), (2.0 * waves - moments[0]) / count)
    };
    (0..moments.len()).map(point).chain([(0.0, at_zero)]).collect()
}

/// Adds xᵀ D Tₖ(D⁻¹A) x to moment k for each lane x of `now`, where Tₖ is the Chebyshev polynomial.
fn add_moments(graph: &Graph, mut now: Vec<Lanes>, moments: &mut [f64; 2 * STEPS]) {
    let (mut before, mut first) = (vec![[0.0; LANES]; now.len()], None);
    for (step, moments) in moments.chunks_mut(2).enumerate() {
        let sums = advance(graph, &now, &mut before, if step == 0 { 1.0 } else { 2.0 });
        std::mem::swap(&mut now, &mut before);
        // T₂ₖ = 2 Tₖ² − T₀ and T₂ₖ₊₁ = 2 Tₖ Tₖ₊₁ − T₁.
        let first = first.get_or_insert(sums);
        (0..2).for_each(|parity| moments[parity] += 2.0 * sums[parity] - first[parity]);
    }
}

/// Turns the vector `before` into `times` × D⁻¹A × `now`, less itself. Gives the products of `now` with itself and that.
#[inline(never)]
fn advance(graph: &Graph, now: &[Lanes], before: &mut [Lanes], times: f64) -> [f64; 2] {
    let (mut square, mut cross) = ([0.0; LANES], [0.0; LANES]);
    for (u, (next, own)) in graph.nodes().zip(before.iter_mut().zip(now)) {
        let mut sum = [0.0; LANES];
        for &v in graph.neighbours(u) {
            sum.iter_mut().zip(&now[v as usize]).for_each(|(sum, x)| *sum += x);
        }
        let degree = f64::from(graph.degree(u));
        let scale = times / degree;
        for lane in 0..LANES {
            next[lane] = scale * sum[lane] - next[lane];
            square[lane] += degree * own[lane] * own[lane];
            cross[lane] += degree * own[lane] * next[lane];
        }
    }
    [square, cross].map(|lanes| lanes.iter().sum())
}

fn for_each_node(summary: &Summary) -> Vec<f64> {
    summary.vector[1..].iter().map(|heat| heat / summary.vector[0].max(1.0)).collect()
}

fn score([a, b]: [&Summary; 2]) -> Score {
    let distance = dense::distance(&a.vector[1..], &b.vector[1..]);
    let similarity = canberra::similarity(&for_each_node(a), &for_each_node(b));
    Score { distance: Some(distance), ..Score::new(similarity) }
}

fn working(both: [&Summary; 2]) -> Working {
    let (x, y) = (times().collect(), both.map(for_each_node));
    Working::Curves { x_name: "time".into(), y_name: "heat left at its source".into(), log_x: true, x, y }
}

#[cfg(test)]
mod tests {
    use super::super::examples::*;
    use super::*;
    use crate::testing::assert_near;

    fn heat(spectrum: &[(f64, f64)]) -> Vec<f64> {
        trace(spectrum).collect()
    }

    #[test]
    fn a_probe_for_each_node_is_exact() {
        for graph in awkward().iter().chain([&social(300)]) {
            let summary = summarise(graph, &mut random());
            assert_near(&summary.vector[1..], &heat(&exact(graph)), 1e-8);
            assert!(!summary.estimated);
        }
    }

    #[test]
    fn few_probes_come_near() {
        let ring_spectrum = (0..5_000).map(|k| (1.0 - libm::cos(2.0 * PI * f64::from(k) / 5_000.0), 1.0)).collect();
        for (graph, spectrum) in [(ring(5_000), ring_spectrum), (social(500), exact(&social(500)))] {
            let rough = heat(&probed(&graph, &Components::of(&graph), 8, &mut random()));
            assert!(canberra::distance(&rough, &heat(&spectrum)) < 0.005);
        }
    }
}
