//! A number for each distinct label, given as the labels arrive.

use std::hash::Hasher;

use rustc_hash::FxHasher;

use crate::hot;
use crate::network::Labels;

/// A plain whole number below this is its own id, so it is never hashed, stored or sorted. Other ids count on from it.
const SMALL: u32 = 1 << 26;

/// A label that is a plain whole number below [`SMALL`].
#[derive(Clone, Copy)]
pub struct Small(u32);

impl Small {
    /// The number that up to eight digits at the start of `bytes` spell, if they spell one, and what follows it.
    #[inline]
    pub fn leading(bytes: &[u8]) -> Option<(Small, &[u8])> {
        const EACH: u64 = 0x0101_0101_0101_0101;
        // Eight bytes at once, the first in the lowest place.
        let short = || bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
        let values =
            bytes.first_chunk().map_or_else(short, |&eight| u64::from_le_bytes(eight)) ^ (EACH * u64::from(b'0'));
        let length = ((values | values.wrapping_add(EACH * 0x76)) & (EACH * 0x80)).trailing_zeros() as usize / 8;
        if length == 0 || (length > 1 && values as u8 == 0) {
            return None;
        }
        // Joins the digits in twos, the twos in fours, and the fours.
        let twos = (values << (64 - 8 * length)).wrapping_mul(10 << 8 | 1) >> 8 & 0x00ff_00ff_00ff_00ff;
        let fours = twos.wrapping_mul(100 << 16 | 1) >> 16 & 0x0000_ffff_0000_ffff;
        let number = (fours.wrapping_mul(10_000 << 32 | 1) >> 32) as u32;
        (number < SMALL).then(|| (Small(number), &bytes[length..]))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Interner {
    /// One bit for each small number that is a label.
    small: Vec<u64>,
    /// The other labels, in the order of arrival.
    others: Labels,
    /// An open-addressed table of `(hash, id)`, where id 0 marks a free slot. It is at most half full.
    slots: Vec<(u32, u32)>,
}

impl Interner {
    pub fn id(&mut self, label: &str) -> u32 {
        self.small_id(label).unwrap_or_else(|| self.other_id(label, hash(label)))
    }

    /// The id of a label that is a small whole number.
    #[inline]
    pub fn small_id(&mut self, label: &str) -> Option<u32> {
        let (number, []) = Small::leading(label.as_bytes())? else { return None };
        Some(self.mark(number))
    }

    /// Makes `number` a label, and returns its id.
    #[inline]
    pub fn mark(&mut self, Small(number): Small) -> u32 {
        let word = number as usize / 64;
        if word >= self.small.len() {
            self.small.resize(word + 1, 0);
        }
        self.small[word] |= 1 << (number % 64);
        number
    }

    /// The ids of labels that are not small whole numbers.
    pub fn other_ids(&mut self, batch: &Labels) -> Vec<u32> {
        let hashes: Vec<u32> = batch.iter().map(hash).collect();
        let mask = self.slots.len().saturating_sub(1);
        let held: Vec<u32> =
            hashes.iter().map(|&hash| self.slots.get(hash as usize & mask).map_or(0, |slot| slot.1)).collect();
        hot::touch(held.iter().filter_map(|id| id.checked_sub(SMALL)).map(|other| self.others.get(other).len() as u32));
        batch.iter().zip(hashes).map(|(label, hash)| self.other_id(label, hash)).collect()
    }

    #[inline]
    fn other_id(&mut self, label: &str, hash: u32) -> u32 {
        if self.others.len() * 2 >= self.slots.len() {
            self.grow();
        }
        let slot = self.probe(hash, |id| self.others.get(id - SMALL) == label);
        if self.slots[slot].1 == 0 {
            self.slots[slot] = (hash, SMALL + self.others.len() as u32);
            self.others.push(label);
        }
        self.slots[slot].1
    }

    /// The slot whose id is the `wanted` one, or else the free slot for it.
    #[inline]
    fn probe(&self, hash: u32, wanted: impl Fn(u32) -> bool) -> usize {
        let mask = self.slots.len() - 1;
        let mut slot = hash as usize & mask;
        loop {
            let (held, id) = self.slots[slot];
            if id == 0 || (held == hash && wanted(id)) {
                return slot;
            }
            slot = (slot + 1) & mask;
        }
    }

    fn grow(&mut self) {
        let larger = vec![(0, 0); (self.slots.len() * 2).max(64)];
        for entry in std::mem::replace(&mut self.slots, larger).into_iter().filter(|entry| entry.1 != 0) {
            let slot = self.probe(entry.0, |_| false);
            self.slots[slot] = entry;
        }
    }

    /// Every label but the small whole numbers.
    pub fn others(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.others.iter()
    }

    /// The labels in order, and the map from an id to its place among them.
    pub fn sorted(self) -> (Labels, impl Fn(u32) -> u32) {
        let Interner { small, others, .. } = self;
        let mut labels = Labels::default();
        let mut before = Vec::with_capacity(small.len());
        for (word, mut bits) in (0..).zip(small.iter().copied()) {
            before.push(labels.len() as u32);
            while bits != 0 {
                labels.push_number(word * 64 + bits.trailing_zeros());
                bits &= bits - 1;
            }
        }
        let mut places = vec![0; others.len()];
        for other in order(&others) {
            places[other as usize] = labels.len() as u32;
            labels.push(others.get(other));
        }
        (labels, move |id: u32| match id.checked_sub(SMALL) {
            Some(other) => places[other as usize],
            None => before[id as usize / 64] + (small[id as usize / 64] & ((1 << (id % 64)) - 1)).count_ones(),
        })
    }
}

#[inline]
fn hash(label: &str) -> u32 {
    let mut hasher = FxHasher::default();
    hasher.write(label.as_bytes());
    hasher.finish() as u32
}

/// The places of `labels` in [`Labels::order`]. Twelve bytes past their common start settle most comparisons.
fn order(labels: &Labels) -> impl Iterator<Item = u32> {
    let first = labels.iter().next().unwrap_or_default().as_bytes();
    let common = labels.iter().fold(first.len(), |common, label| {
        first[..common].iter().zip(label.bytes()).take_while(|(a, b)| *a == b).count()
    });
    let key = |label: &str| {
        let mut key = [0; 16];
        let rest = &label.as_bytes()[common..label.len().min(common + 12)];
        key[..4].copy_from_slice(&Labels::digits(label).to_be_bytes());
        key[4..4 + rest.len()].copy_from_slice(rest);
        u128::from_be_bytes(key)
    };
    let mut keyed: Vec<(u128, u32)> = labels.iter().map(key).zip(0..).collect();
    keyed.sort_unstable_by(|a, b| a.0.cmp(&b.0).then_with(|| labels.get(a.1).cmp(labels.get(b.1))));
    keyed.into_iter().map(|(_, place)| place)
}

#[cfg(test)]
proptest::proptest! {
    #![proptest_config(crate::testing::seeded(2_000))]

    #[test]
    fn a_small_number_is_one_that_prints_as_its_label(label in "[0-9]{0,10}[/: é]?[0-9]?") {
        let expected = label.parse().ok().filter(|&number: &u32| number < SMALL && number.to_string() == label);
        proptest::prop_assert_eq!(Interner::default().small_id(&label), expected);
    }
}
