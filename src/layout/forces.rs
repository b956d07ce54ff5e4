//! Springs on the links against repulsion between all nodes (Fruchterman and Reingold 1991).

use super::repulsion::Repulsion;
use super::{Point, bounds};
use crate::hot;
use crate::network::Graph;

/// Moves the nodes of a connected graph towards the balance of forces.
///
/// A node's charge grows with its degree and its springs weaken, so that a dense core opens up. A pull to the centre
/// keeps thin tails from shrinking the rest of the picture.
pub fn settle(graph: &Graph, points: &mut [Point], steps: usize) {
    let n = graph.node_count();
    let charges: Vec<f32> = graph.nodes().map(|u| (graph.degree(u) as f32).sqrt()).collect();
    let total = charges.iter().map(|&charge| f64::from(charge)).sum::<f64>();
    let (mut repulsion, mut velocities) = (Repulsion::default(), vec![[0.0f32; 2]; n]);
    let (mut pulls, mut stiffness) = (vec![[0.0f32; 2]; n], vec![0.0f32; n]);
    let springs: Vec<_> = graph
        .edges()
        .map(|(u, v)| (u as usize, v as usize, 1.0 / charges[u as usize].min(charges[v as usize])))
        .collect();
    for step in 0..steps {
        hot::call(|| {
            pulls.fill([0.0; 2]);
            stiffness.fill(0.0);
            let mut tension = 0.0;
            for &(u, v, strength) in &springs {
                let apart = [0, 1].map(|axis| points[v][axis] - points[u][axis]);
                let square = apart[0] * apart[0] + apart[1] * apart[1];
                let pull = strength * square.sqrt();
                tension += f64::from(pull * square);
                for (end, pull) in [(u, pull), (v, -pull)] {
                    pulls[end] = [0, 1].map(|axis| pulls[end][axis] + pull * apart[axis]);
                    stiffness[end] += pull.abs();
                }
            }
            let weighted = |value: &dyn Fn(&Point) -> f32| {
                (points.iter().zip(&charges).map(|(point, charge)| f64::from(value(point) * charge)).sum::<f64>()
                    / total) as f32
            };
            let centre = [0, 1].map(|axis| weighted(&|point| point[axis]));
            let spread = weighted(&|[x, y]| (x - centre[0]) * (x - centre[0]) + (y - centre[1]) * (y - centre[1]));
            // At balance the outward and inward forces do equal work, so scaling them to that holds the drawing's size.
            let push = (2.0 * tension / (total * total) / f64::from(1.0 - GRAVITY)) as f32;
            let gravity = GRAVITY * push * total as f32 / (2.0 * spread);
            let (low, size) = bounds(points);
            let side = size[0].max(size[1]);
            let left = 1.0 - step as f32 / steps as f32;
            let limit = side * (0.04 * left * left + 0.01 / (n as f32).sqrt());
            let pushes = repulsion.on_each(points, &charges, low, side);
            for u in 0..n {
                let [x, y, crowding] = pushes[u];
                let ease = 0.7 / (stiffness[u] + charges[u] * (push * crowding + gravity));
                let velocity = [(0, x), (1, y)].map(|(axis, away)| {
                    let force =
                        pulls[u][axis] + charges[u] * (push * away + gravity * (centre[axis] - points[u][axis]));
                    (0.5 + 0.45 * left.sqrt()) * velocities[u][axis] + ease * force
                });
                let speed = (velocity[0] * velocity[0] + velocity[1] * velocity[1]).sqrt();
                velocities[u] = velocity.map(|part| part * limit / speed.max(limit));
                points[u] = [0, 1].map(|axis| points[u][axis] + velocities[u][axis]);
            }
        });
    }
}

/// The share of the repulsion that the pull to the centre holds back.
const GRAVITY: f32 = 0.6;
