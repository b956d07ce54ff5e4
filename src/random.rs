//! Hashes and random streams that are the same on every machine.

use bytemuck::Pod;
use rand::{RngExt, SeedableRng};
use twox_hash::XxHash3_64;

/// The one generator. Draw `u32`, `u64` or `f64` from it, never `usize`, whose width differs in the page.
pub type Random = rand_pcg::Pcg32;

/// Hashes `values`, continuing from the hash `so_far`.
pub fn hash<T: Pod>(so_far: u64, values: &[T]) -> u64 {
    XxHash3_64::oneshot_with_seed(so_far, bytemuck::cast_slice(values))
}

/// The stream for the user's `seed`, one `purpose`, and the hash of the `content` that it samples.
pub fn stream(seed: u64, purpose: &str, content: u64) -> Random {
    Random::seed_from_u64(hash(hash(seed, purpose.as_bytes()), &[content]))
}

/// A place in a list of this `length`, which is not 0.
#[inline]
pub fn place(length: usize, random: &mut Random) -> usize {
    random.random_range(0..length as u32) as usize
}

/// One of `items`, which is not empty.
#[inline]
pub fn pick<T: Copy>(items: &[T], random: &mut Random) -> T {
    items[place(items.len(), random)]
}
