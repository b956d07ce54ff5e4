//! Stable sorts for lists that are short or off the hot path.
//!
//! Each use of the standard library's sorts compiles to kilobytes of its own. These share one, which keeps the page's
//! download small, and take about twice as long.

use std::cmp::Ordering;

pub trait Order<T> {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn order_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.order_by(|a, b| key(a).cmp(&key(b)));
    }
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        for (a, b) in swaps(self.len(), &|a, b| compare(&self[a], &self[b])) {
            self.swap(a, b);
        }
    }
}

/// The places of `keys` from the least to the greatest, and equals in their own order. It suits long lists too.
pub fn ascending(keys: impl Iterator<Item = u64>) -> Vec<u32> {
    fn sorted(mut keyed: Vec<(u64, u32)>) -> Vec<u32> {
        keyed.sort_unstable();
        keyed.into_iter().map(|(_, place)| place).collect()
    }
    sorted(keys.zip(0..).collect())
}

/// The swaps that sort `length` items.
#[inline(never)]
fn swaps(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<(usize, usize)> {
    let mut sources: Vec<usize> = (0..length).collect();
    sources.sort_by(|&a, &b| compare(a, b));
    let mut swaps = Vec::new();
    for start in 0..length {
        // Follows one cycle of the permutation, and marks each of its places as settled.
        let mut place = start;
        while sources[place] != start {
            let source = std::mem::replace(&mut sources[place], place);
            if source == place {
                break;
            }
            swaps.push((place, source));
            place = source;
        }
        sources[place] = place;
    }
    swaps
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
           #![proptest_config(crate::testing::seeded(200))]
           #[test]
           fn it_agrees_with_the_standard_stable_sort(mut items in prop::collection::vec((0..8u8, any::<u8>()), 0..50)) {
               let mut expected = items.clone();
               expected.sort_by_key(|item| item.0);
               let places = ascending(items.iter().map(|item| item.0.into()));
    prop_assert!(places.iter().map(|&place| items[place as usize]).eq(expected.iter().copied()));
               items.order_by_key(|item| item.0);
               prop_assert_eq!(items, expected);
           }
       }
}
