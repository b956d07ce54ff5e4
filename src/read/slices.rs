//! Cuts the rows of a log into periods.

use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp, ToSpan, ZonedDateTime};

use super::{Every, Limits, Period, ReadError};
use crate::numeric::aggregate::median;

pub struct Slices {
    /// Each slice's name and period, in order of time.
    pub periods: Vec<(String, Period)>,
    /// The slice of each row.
    pub parts: Vec<u32>,
}

/// Every period from the first of `times` to the last, which `span` holds.
pub fn cut(times: &[f64], span: [f64; 2], every: Every, zone: &TimeZone, limits: &Limits) -> Result<Slices, ReadError> {
    let bounds = bounds(span.map(|time| time.floor() as i64), every, zone, limits.networks as usize)
        .map_err(|error| ReadError::new(format!("its times cannot be cut into slices of {every}: {error}")))?;
    limits.check_networks(bounds.len() - 1).map_err(|error| {
        ReadError::new(format!("{} when sliced by {every}; choose wider slices, or check its times", error.cause))
    })?;
    let starts: Vec<f64> = bounds.iter().map(|bound| bound.timestamp().as_second() as f64).collect();
    let parts: Vec<u32> =
        times.iter().map(|time| starts.partition_point(|start| start <= time).max(1) as u32 - 1).collect();
    let (mut rows, mut idle) = (vec![0; starts.len() - 1], vec![[f64::MAX; 2]; starts.len() - 1]);
    for (&part, time) in parts.iter().zip(times) {
        let part = part as usize;
        rows[part] += 1;
        idle[part] = [idle[part][0].min(time - starts[part]), idle[part][1].min(starts[part + 1] - time)];
    }
    // A log of whole days or months has every time at the start of its slice, and covers them all.
    let stamped = parts.iter().zip(times).all(|(&part, &time)| time == starts[part as usize]);
    let is_partial = |part: usize, side: usize| {
        !stamped && idle[part][side] > usual_idle(&idle, side) + (starts[part + 1] - starts[part]) / 10.0
    };
    let period = |part: usize| Period {
        start: starts[part] as i64,
        end: starts[part + 1] as i64,
        partial: (part == 0 && is_partial(part, 0)) || (part + 1 == rows.len() && is_partial(part, 1)),
        rows: rows[part],
    };
    Ok(Slices { periods: names(&bounds, every).into_iter().zip((0..rows.len()).map(period)).collect(), parts })
}

/// The median time with no rows at the start or the end of the inner slices, such as a night or a weekend.
fn usual_idle(idle: &[[f64; 2]], side: usize) -> f64 {
    let inner = idle.get(1..idle.len() - 1).unwrap_or_default();
    let mut gaps: Vec<f64> = inner.iter().map(|gaps| gaps[side]).filter(|&gap| gap < f64::MAX).collect();
    median(&mut gaps)
}

/// The start of each slice, and the end of the last. It stops once there are more than `most` slices.
fn bounds(
    [first, last]: [i64; 2],
    every: Every,
    zone: &TimeZone,
    most: usize,
) -> Result<Vec<ZonedDateTime>, jiff::Error> {
    let first = Timestamp::from_second(first)?.to_zoned_datetime(zone.clone());
    let (day, midnight) = (first.date(), first.start_of_day()?);
    let fixed = |width: u64, count: i64| {
        let width = width.clamp(1, 1 << 40) as i64;
        let skipped = midnight.duration_until(&first).as_secs() / width;
        midnight.checked_add(SignedDuration::from_secs((skipped + count) * width))
    };
    let monday = -i64::from(day.weekday().to_monday_zero_offset());
    let bound = |count: i64| match every {
        Every::Hour => fixed(3_600, count),
        Every::Seconds(width) => fixed(width, count),
        Every::Day => day.checked_add(count.days())?.to_zoned_datetime(zone.clone()),
        Every::Week => day.checked_add((monday + 7 * count).days())?.to_zoned_datetime(zone.clone()),
        Every::Month => day.first_of_month().checked_add(count.months())?.to_zoned_datetime(zone.clone()),
    };
    let mut bounds = vec![bound(0)?];
    while bounds.len() < 2 || (bounds[bounds.len() - 1].timestamp().as_second() <= last && bounds.len() < most + 2) {
        bounds.push(bound(bounds.len() as i64)?);
    }
    Ok(bounds)
}

/// Each slice's local start. When the clocks go back, the second of two like names has its offset too.
fn names(bounds: &[ZonedDateTime], every: Every) -> Vec<String> {
    let format = match every {
        Every::Month => "%Y-%m",
        Every::Day | Every::Week => "%Y-%m-%d",
        Every::Seconds(width) if width % 86_400 == 0 && bounds.iter().all(|bound| bound.hour() == 0) => "%Y-%m-%d",
        Every::Seconds(width) if width % 60 != 0 => "%Y-%m-%d %H:%M:%S",
        _ => "%Y-%m-%d %H:%M",
    };
    let mut seen = rustc_hash::FxHashSet::default();
    let name = |bound: &ZonedDateTime| {
        let name = bound.strftime(format).to_string();
        if seen.insert(name.clone()) { name } else { format!("{name} {}", bound.strftime("%:z")) }
    };
    bounds.iter().map(name).collect()
}
