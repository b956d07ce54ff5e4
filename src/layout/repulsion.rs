//! The repulsion on every node in O(n log n), with far nodes taken in groups (Barnes and Hut 1986).

use std::ops::Range;

use wide::f32x4;

use super::Point;

/// The most nodes in a leaf. They share one list of what repels them.
const LEAF: usize = 24;

#[derive(Default)]
pub struct Repulsion {
    /// Each node's place along a Z-shaped curve, above its number, in ascending order.
    keys: Vec<u64>,
    /// The position and charge of each, in that order.
    bodies: Vec<[f32; 3]>,
    /// Each cell comes before its parts.
    cells: Vec<Cell>,
    pushes: Vec<[f32; 3]>,
}

#[derive(Default)]
struct Cell {
    /// Its centre of charge, and its charge.
    body: [f32; 3],
    radius: f32,
    bodies: Range<usize>,
    /// The first cell that is no part of it.
    after: usize,
}

impl Repulsion {
    /// For each point, the sums over the others of charge × offset / distance², on each axis, and of charge / distance².
    ///
    /// The points lie in the square with the corner `low` and the given `side`.
    #[inline(never)]
    pub fn on_each(&mut self, points: &[Point], charges: &[f32], low: Point, side: f32) -> &[[f32; 3]] {
        let key = |(point, node): (&Point, u64)| {
            let [x, y] = [0, 1].map(|axis| spaced(((point[axis] - low[axis]) / side * 65_535.0) as u16));
            (x << 1 | y) << 32 | node
        };
        self.keys = points.iter().zip(0..).map(key).collect();
        self.keys.sort_unstable();
        let nodes = self.keys.iter().map(|&key| key as u32 as usize);
        self.bodies = nodes.map(|u| [points[u][0], points[u][1], charges[u]]).collect();
        self.cells.clear();
        self.split(0..points.len());
        self.pushes.resize(points.len(), [0.0; 3]);

        let softening = 1e-4 * side * side / points.len() as f32;
        let (mut sources, mut lanes) = (Vec::new(), Vec::new());
        for leaf in self.cells.iter().filter(|cell| cell.bodies.len() <= LEAF) {
            sources.clear();
            let mut next = 0;
            while let Some(cell) = self.cells.get(next) {
                let reach = leaf.radius + 1.5 * cell.radius;
                if square_apart(&cell.body, &leaf.body) > reach * reach {
                    sources.push(cell.body);
                } else if cell.bodies.len() <= LEAF {
                    sources.extend_from_slice(&self.bodies[cell.bodies.clone()]);
                } else {
                    next += 1;
                    continue;
                }
                next = cell.after;
            }
            sources.resize(sources.len().next_multiple_of(4), [0.0; 3]);
            lanes.clear();
            lanes.extend(
                sources
                    .as_chunks::<4>()
                    .0
                    .iter()
                    .map(|four| [0, 1, 2].map(|part| f32x4::from_array(four.map(|body| body[part])))),
            );
            for place in leaf.bodies.clone() {
                let ([x, y, _], soft) = (self.bodies[place].map(f32x4::splat), f32x4::splat(softening));
                let mut sums = [f32x4::ZERO; 3];
                for &[u, v, charge] in &lanes {
                    let (across, down) = (x - u, y - v);
                    let square = across * across + down * down;
                    // The mask leaves out the node itself.
                    let weight = (charge / (square + soft)) & square.simd_gt(f32x4::ZERO);
                    sums = [sums[0] + weight * across, sums[1] + weight * down, sums[2] + weight];
                }
                self.pushes[self.keys[place] as u32 as usize] = sums.map(|sum| sum.to_array().iter().sum());
            }
        }
        &self.pushes
    }

    /// Adds the cell of `bodies` and its parts, halved at the highest bit in which their keys differ.
    fn split(&mut self, bodies: Range<usize>) -> ([f32; 3], f32) {
        let cell = self.cells.len();
        self.cells.push(Cell::default());
        let (body, radius) = if bodies.len() <= LEAF {
            merged(self.bodies[bodies.clone()].iter().map(|&body| (body, 0.0)))
        } else {
            let keys = &self.keys[bodies.clone()];
            let bit = 1 << (keys[0] ^ keys[keys.len() - 1]).ilog2();
            let middle = bodies.start + keys.partition_point(|key| key & bit == 0);
            merged([self.split(bodies.start..middle), self.split(middle..bodies.end)].into_iter())
        };
        self.cells[cell] = Cell { body, radius, bodies, after: self.cells.len() };
        (body, radius)
    }
}

/// One body for several, each with its radius, and the radius that covers them all.
fn merged(parts: impl Iterator<Item = ([f32; 3], f32)> + Clone) -> ([f32; 3], f32) {
    let [x, y, charge] =
        parts.clone().fold([0.0; 3], |sum, ([x, y, q], _)| [sum[0] + q * x, sum[1] + q * y, sum[2] + q]);
    let body = [x / charge, y / charge, charge];
    (body, parts.map(|(part, radius)| square_apart(&part, &body).sqrt() + radius).fold(0.0, f32::max))
}

fn square_apart(a: &[f32; 3], b: &[f32; 3]) -> f32 {
    (a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1])
}

/// The bits of `x`, with a 0 between each two.
fn spaced(x: u16) -> u64 {
    let masks = [(8, 0x00ff_00ff), (4, 0x0f0f_0f0f), (2, 0x3333_3333), (1, 0x5555_5555)];
    masks.iter().fold(u64::from(x), |x, (shift, mask)| (x | x << shift) & mask)
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    #[test]
    fn comes_near_the_sum_over_all_pairs() {
        let mut random = crate::random::stream(1, "points", 0);
        let points: Vec<Point> = (0..1_000).map(|_| random.random()).collect();
        let mut repulsion = Repulsion::default();
        let (mut error, mut size) = (0.0, 0.0);
        for ([x, y], push) in points.iter().zip(repulsion.on_each(&points, &[1.0; 1_000], [0.0; 2], 1.0)) {
            let exact: f32 = points.iter().map(|[u, v]| (x - u) / ((x - u) * (x - u) + (y - v) * (y - v) + 1e-7)).sum();
            error += (push[0] - exact).abs();
            size += exact.abs();
        }
        assert!(error < 0.02 * size, "{error} of {size}");
    }
}
