//! Keeps long loops fast, above all in a browser.
//!
//! A browser first runs WebAssembly as slow code. It optimises a function once that has been busy, and only later calls
//! gain. So the body of a long loop must be a function that is called many times, and a small one is ready sooner.
//! That is also why hot functions are marked `#[inline(never)]`.

/// Runs `body` as a function of its own.
#[inline(never)]
pub fn call<T>(body: impl FnOnce() -> T) -> T {
    body()
}

/// Reads `values` for the sake of the cache. Where a large network would have a loop wait on memory at every turn,
/// touching a batch first lets the waits overlap. WebAssembly has no prefetch.
#[inline(never)]
pub fn touch(values: impl Iterator<Item = u32>) {
    std::hint::black_box(values.fold(0, |a, b| a ^ b));
}

/// With up to this many nodes, the arrays of a loop over a network stay in the cache.
pub const CACHED: usize = 1 << 17;
