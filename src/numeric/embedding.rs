//! A flat map of items from their distances, and the items that stand apart.

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::aggregate::{mean, median};
use super::dense::dot;
use crate::random::stream;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Map {
    /// In the units of the distances, about the origin. The first axis has the greater spread.
    pub points: Vec<[f64; 2]>,
    /// The share of the squared distances that the map gets right. For Euclidean distances, the variance explained.
    pub explained: f64,
}

/// Classical scaling (Torgerson 1952), by power iteration at O(n²) a step. Each axis points to its farthest item.
pub fn map(distances: &[Vec<f64>]) -> Map {
    let mut products: Vec<Vec<f64>> = distances.iter().map(|row| row.iter().map(|d| -0.5 * d * d).collect()).collect();
    let means: Vec<f64> = products.iter().map(|row| mean(row)).collect();
    let overall = mean(&means);
    for (row, own) in products.iter_mut().zip(&means) {
        row.iter_mut().zip(&means).for_each(|(product, other)| *product += overall - own - other);
    }
    let points = principal_axes(products);
    let (mut total, mut error) = (0.0, 0.0);
    for (row, [x, y]) in distances.iter().zip(&points) {
        for (distance, [u, v]) in row.iter().zip(&points) {
            total += distance * distance;
            error += (distance * distance - (x - u) * (x - u) - (y - v) * (y - v)).abs();
        }
    }
    Map { points, explained: if total > 0.0 { (1.0 - error / total).max(0.0) } else { 1.0 } }
}

/// The two leading eigenvectors of a symmetric matrix, each times the root of its eigenvalue, or 0 if that is negative.
pub(crate) fn principal_axes(mut matrix: Vec<Vec<f64>>) -> Vec<[f64; 2]> {
    let (mut points, mut random) = (vec![[0.0; 2]; matrix.len()], stream(0, "axes", 0));
    let noise = 1e-12 * matrix.iter().map(|row| dot(row, row)).sum::<f64>().sqrt();
    for axis in 0..2 {
        let start: Vec<f64> = matrix.iter().map(|_| random.random::<f64>() - 0.5).collect();
        let (mut vector, mut value, size) = iterate(&matrix, &start, 0.0);
        if value < 0.999 * size {
            // A negative eigenvalue took over, so lift them all above 0.
            (vector, value, _) = iterate(&matrix, &start, size);
        }
        if value <= noise {
            break;
        }
        let farthest = vector.iter().fold(0.0f64, |far, &x| if x.abs() > far.abs() + 1e-6 { x } else { far });
        for ((point, row), x) in points.iter_mut().zip(&mut matrix).zip(&vector) {
            point[axis] = x * value.sqrt().copysign(farthest);
            row.iter_mut().zip(&vector).for_each(|(entry, y)| *entry -= value * x * y);
        }
    }
    points
}

/// Power iteration on `matrix + shift`: a unit vector, its Rayleigh quotient without the shift, and its last growth.
fn iterate(matrix: &[Vec<f64>], start: &[f64], shift: f64) -> (Vec<f64>, f64, f64) {
    let (mut vector, mut value, mut size) = (start.to_vec(), 0.0, 0.0);
    for _ in 0..(200_000_000 / (matrix.len() * matrix.len() + 1)).clamp(60, 500) {
        let mut next: Vec<f64> = matrix.iter().zip(&vector).map(|(row, x)| dot(row, &vector) + shift * x).collect();
        (value, size) = (dot(&next, &vector), dot(&next, &next).sqrt());
        next.iter_mut().for_each(|x| *x /= size.max(f64::MIN_POSITIVE));
        let settled = next.iter().zip(&vector).all(|(new, old)| (new - old * value.signum()).abs() < 1e-9);
        vector = next;
        if settled {
            break;
        }
    }
    (vector, value - shift, size)
}

/// Which items are far from all but a few others. O(n²).
///
/// An item's reach is the distance to its k-th nearest other, where k is a tenth of the items and at least 2. An outlier
/// has over twice the median reach, and a modified z-score above 3.5 (Iglewicz and Hoaglin 1993). Under five items, none is.
pub fn outliers(distances: &[Vec<f64>]) -> Vec<bool> {
    let n = distances.len();
    if n < 5 {
        return vec![false; n];
    }
    // An item's own distance of 0 takes the first place.
    let reach = |row: &Vec<f64>| {
        let mut row = row.clone();
        row.sort_unstable_by(f64::total_cmp);
        row[(n / 10).max(2)]
    };
    let reaches: Vec<f64> = distances.iter().map(reach).collect();
    let usual = median(&mut reaches.clone());
    let deviation = median(&mut reaches.iter().map(|reach| (reach - usual).abs()).collect::<Vec<_>>()) / 0.6745;
    reaches.iter().map(|reach| reach - usual > (3.5 * deviation).max(usual).max(1e-9)).collect()
}

/// The distances between points on a line.
#[cfg(test)]
pub(crate) fn on_a_line(points: &[f64]) -> Vec<Vec<f64>> {
    points.iter().map(|a| points.iter().map(|b| (a - b).abs()).collect()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::assert_near;

    /// Points on the three axes, whose sums of squares are 24, 8 and 2.
    #[test]
    fn keeps_the_two_widest_axes() {
        let points = [[-2, 0, 0], [4, 0, 0], [-2, 0, 0], [0, 2, 0], [0, -2, 0], [0, 0, 1], [0, 0, -1]];
        let apart = |a: [i32; 3], b: [i32; 3]| f64::from((0..3).map(|i| (a[i] - b[i]).pow(2)).sum::<i32>()).sqrt();
        let found = map(&points.map(|a| points.map(|b| apart(a, b)).to_vec()));
        assert_near(found.points.as_flattened(), points.map(|[x, y, _]| [x, y].map(f64::from)).as_flattened(), 1e-7);
        assert_near(&[found.explained], &[32.0 / 34.0], 1e-7);
    }

    #[test]
    fn a_large_negative_eigenvalue_is_passed_over() {
        let axes = principal_axes(vec![vec![-9.0, 0.0, 0.0], vec![0.0, 1.0, 0.0], vec![0.0, 0.0, 4.0]]);
        assert_near(axes.as_flattened(), &[0.0, 0.0, 0.0, 1.0, 2.0, 0.0], 1e-6);
    }

    #[test]
    fn fewer_dimensions_leave_zeros() {
        assert_near(map(&on_a_line(&[0.0, 1.0, 5.0])).points.as_flattened(), &[-2.0, 0.0, -1.0, 0.0, 3.0, 0.0], 1e-9);
        assert_eq!(map(&on_a_line(&[1.0; 3])), Map { points: vec![[0.0; 2]; 3], explained: 1.0 });
        assert_eq!(map(&[]).points.len(), 0);
    }

    #[test]
    fn a_loner_is_an_outlier_and_a_second_group_is_not() {
        let found = outliers(&on_a_line(&[0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 50.0, 51.0, 52.0, 25.0]));
        assert_eq!(found, Vec::from_iter((0..11).map(|item| item == 10)));
    }
}
