//! Local search that takes one item out of the order and puts it back elsewhere.

use std::borrow::Cow;

use rand::RngExt;

use super::Ranking;
use crate::hot;
use crate::random::{pick, stream};

/// Improves `best` by simulated annealing, in ever longer runs, until it reaches `bound` or has made `moves` moves.
pub fn improve(best: &mut Ranking, margins: &[Vec<i32>], moves: u64, bound: i64) {
    let k = margins.len() as u32;
    let settle = |ranking: &mut Ranking| descend(ranking, &|i| margins[i][..].into(), 50 * u64::from(k));
    settle(best);
    // The mean margin that the order overrules sets the scale of the temperature.
    let overruled = (0..margins.len()).flat_map(|j| (0..j).map(move |i| (i, j)));
    let overruled = overruled.map(|(i, j)| margins[best.order[j]][best.order[i]]).filter(|&margin| margin > 0);
    let (sum, count) = overruled.fold((0.0, 1e-9), |(sum, count), margin| (sum + f64::from(margin), count + 1.0));
    let hottest = sum / count * (count / f64::from(k)).sqrt().max(1.0);

    let (mut random, mut gains, mut places) = (stream(moves, "consensus", 0), Vec::new(), vec![0; margins.len()]);
    let (mut current, mut left, mut length) = (best.clone(), moves, 10 * u64::from(k));
    while left > 0 && best.value < bound {
        let run = if left < 2 * length { left } else { length };
        for step in 0..run {
            hot::call(|| {
                let cooled = step as f64 / run as f64;
                let temperature = hottest * (0.05 + 0.95 * (1.0 - cooled) * (1.0 - cooled));
                let from = random.random_range(0..k) as usize;
                fill_gains(&mut gains, &current.order, from, &margins[current.order[from]]);
                // Slice sampling: any place that loses less than a random allowance is as likely as another.
                let least = (temperature * libm::log(1.0 - random.random::<f64>())) as i32;
                let mut count = 0;
                for (place, &gain) in gains.iter().enumerate() {
                    places[count] = place;
                    count += usize::from(gain >= least);
                }
                let to = pick(&places[..count], &mut random);
                shift(&mut current, from, to, gains[to]);
            });
        }
        settle(&mut current);
        if current.value > best.value {
            best.clone_from(&current);
        }
        left -= run;
        length = (2 * length).min(20 * u64::from(k * k));
    }
}

/// Moves each item in turn to its best place, until none gains or `moves` have been tried. `row` gives its margins.
pub fn descend<'a>(ranking: &mut Ranking, row: &dyn Fn(usize) -> Cow<'a, [i32]>, moves: u64) {
    let (k, mut gains, mut idle) = (ranking.order.len(), Vec::new(), 0);
    for (from, _) in (0..k).cycle().zip(0..moves) {
        fill_gains(&mut gains, &ranking.order, from, &row(ranking.order[from]));
        let to = (0..k).fold(from, |best, to| if gains[to] > gains[best] { to } else { best });
        shift(ranking, from, to, gains[to]);
        idle = if to == from { idle + 1 } else { 0 };
        if idle == k {
            break;
        }
    }
}

/// The votes gained by moving the item at `from`, whose margins are `row`, to each place.
fn fill_gains(gains: &mut Vec<i32>, order: &[usize], from: usize, row: &[i32]) {
    gains.resize(order.len(), 0);
    gains[from] = 0;
    let mut sum = 0;
    for (gain, &other) in gains[..from].iter_mut().zip(&order[..from]).rev() {
        sum += row[other];
        *gain = sum;
    }
    sum = 0;
    for (gain, &other) in gains[from + 1..].iter_mut().zip(&order[from + 1..]) {
        sum -= row[other];
        *gain = sum;
    }
}

fn shift(ranking: &mut Ranking, from: usize, to: usize, gain: i32) {
    if from < to {
        ranking.order[from..=to].rotate_left(1);
    } else {
        ranking.order[to..=from].rotate_right(1);
    }
    ranking.value += 2 * i64::from(gain);
}
