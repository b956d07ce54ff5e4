//! Shape measures that summarise a whole network.

pub(super) mod counts;
pub(super) mod degrees;
mod divergence;
pub(super) mod eigenvalues;
#[cfg(test)]
mod examples;
pub(super) mod gcd;
pub(super) mod infomap;
pub(super) mod netlsd;
pub(super) mod netsimile;
pub(super) mod portrait;
mod renumber;
mod summarised;
#[cfg(test)]
mod tests;
mod two_hops;
pub(super) mod walks;
