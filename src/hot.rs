//! Keeps long loops fast in a browser.
//!
//! A browser first runs WebAssembly as slow code. It optimises a function once that has been busy, and only later calls
//! gain. So the body of a long loop must be a function that is called many times, and a small one is ready sooner.
//! That is also why hot functions are marked `#[inline(never)]`.

/// Runs `body` as a function of its own.
#[inline(never)]
pub fn call<T>(body: impl FnOnce() -> T) -> T {
    body()
}
