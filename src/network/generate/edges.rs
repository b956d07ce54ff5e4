//! The edges that each random model draws.

use std::ops::Range;

use rand::RngExt;
use rustc_hash::FxHashSet;

use crate::random::Random;

pub fn communities(nodes: u32, groups: u32, degree: f64, mixing: f64, random: &mut Random) -> Vec<(u32, u32)> {
    let size = f64::from(nodes) / f64::from(groups);
    let log_miss = |links: f64, others: f64| libm::log1p(-(links / others.max(1e-9)).min(1.0));
    let inside = log_miss(degree * (1.0 - mixing), size - 1.0);
    let outside = log_miss(degree * mixing, f64::from(nodes) - size);
    let mut edges = Vec::new();
    // Jumps from one link to the next by a geometric draw (Batagelj and Brandes 2005).
    let mut scatter = |u: u32, mut others: Range<u32>, log_miss: f64| {
        while log_miss < 0.0
            && let Some(v) = others.nth((libm::log(1.0 - random.random::<f64>()) / log_miss) as u32 as usize)
        {
            edges.push((u, v));
        }
    };
    let start = |group: u32| (u64::from(group) * u64::from(nodes) / u64::from(groups)) as u32;
    for group in 0..groups {
        let end = start(group + 1);
        for u in start(group)..end {
            scatter(u, u + 1..end, inside);
            scatter(u, end..nodes, outside);
        }
    }
    edges
}

pub fn attachment(nodes: u32, links: u32, random: &mut Random) -> Vec<(u32, u32)> {
    let mut edges: Vec<_> = (0..=links).flat_map(|u| (0..u).map(move |v| (u, v))).collect();
    let mut chosen_by = vec![0; nodes as usize];
    for u in links + 1..nodes {
        let before = edges.len();
        while edges.len() < before + links as usize {
            // A random end of a random edge is a node drawn by its degree.
            let end = random.random_range(0..2 * before as u32) as usize;
            let v = <[u32; 2]>::from(edges[end / 2])[end % 2];
            if std::mem::replace(&mut chosen_by[v as usize], u) != u {
                edges.push((u, v));
            }
        }
    }
    edges
}

pub fn small_world(nodes: u32, reach: u32, rewiring: f64, random: &mut Random) -> Vec<(u32, u32)> {
    let (mut edges, mut shortcuts) = (Vec::new(), FxHashSet::default());
    let far = reach + 1..nodes - reach;
    for u in 0..nodes {
        for step in 1..=reach {
            // A link stays in the ring when a few tries find it no free far node.
            let tries = if !far.is_empty() && random.random::<f64>() < rewiring { 8 } else { 0 };
            let mut targets = (0..tries).map(|_| (u + random.random_range(far.clone())) % nodes);
            edges.push((u, targets.find(|&v| shortcuts.insert((u.min(v), u.max(v)))).unwrap_or((u + step) % nodes)));
        }
    }
    edges
}
