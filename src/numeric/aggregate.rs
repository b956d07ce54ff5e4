//! Summaries of a list of numbers.

/// The names of the [`five`] aggregates.
pub const NAMES: [&str; 5] = ["median", "mean", "deviation", "skewness", "kurtosis"];

/// The mean, or 0 of nothing.
pub fn mean(values: &[f64]) -> f64 {
    if values.is_empty() { 0.0 } else { values.iter().sum::<f64>() / values.len() as f64 }
}

/// The population standard deviation.
pub fn deviation(values: &[f64]) -> f64 {
    let centre = mean(values);
    (values.iter().map(|x| (x - centre) * (x - centre)).fold(0.0, |a, b| a + b) / values.len().max(1) as f64).sqrt()
}

/// The value that `share` of `sorted` lies below, with linear interpolation, or 0 of nothing.
pub fn quantile(sorted: &[f64], share: f64) -> f64 {
    let Some(last) = sorted.len().checked_sub(1) else { return 0.0 };
    let place = share * last as f64;
    let below = place as usize;
    sorted[below] + (sorted[(below + 1).min(last)] - sorted[below]) * (place - below as f64)
}

/// The median, or 0 of nothing. It reorders `values`.
pub fn median(values: &mut [f64]) -> f64 {
    values.sort_unstable_by(f64::total_cmp);
    quantile(values, 0.5)
}

/// Median, mean, population standard deviation, skewness and excess kurtosis. It reorders `values`.
///
/// What is zero but for rounding comes out as exactly 0, since Canberra counts 0 against 1e-17 as a total mismatch.
#[inline(never)]
pub fn five(values: &mut [f64]) -> [f64; 5] {
    let (median, mean, deviation) = (median(values), mean(values), deviation(values));
    if deviation <= 1e-12 * mean.abs().max(1.0) {
        return [median, mean, 0.0, 0.0, 0.0];
    }
    let (mut third, mut fourth) = (0.0, 0.0);
    for z in values.iter().map(|x| (x - mean) / deviation) {
        third += z * z * z;
        fourth += z * z * (z * z);
    }
    let count = values.len() as f64;
    [median, mean, deviation, snap(third / count), snap(fourth / count - 3.0)]
}

/// Exactly 0 for a value that is zero but for rounding.
pub fn snap(value: f64) -> f64 {
    if value.abs() > 1e-9 { value } else { 0.0 }
}
