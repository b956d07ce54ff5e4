//! Sorts values into groups by small whole keys.

/// A stable counting sort of `(key, value)` pairs: where each key's values start, and the values.
#[inline(never)]
pub fn group<T: Copy + Default, I: Iterator<Item = (u32, T)>>(
    keys: usize,
    pairs: impl Fn() -> I,
) -> (Vec<u32>, Vec<T>) {
    // `starts[key + 1]` is the key's next free slot, and so ends as the start of the next key.
    let mut starts = vec![0u32; keys + 2];
    pairs().for_each(|(key, _)| starts[key as usize + 2] += 1);
    for i in 2..starts.len() {
        starts[i] += starts[i - 1];
    }
    let mut values = vec![T::default(); starts[keys + 1] as usize];
    pairs().for_each(|(key, value)| {
        let slot = &mut starts[key as usize + 1];
        values[*slot as usize] = value;
        *slot += 1;
    });
    starts.pop();
    (starts, values)
}

/// The values of each key in turn.
pub fn runs<'a, T>(starts: &'a [u32], values: &'a [T]) -> impl ExactSizeIterator<Item = &'a [T]> {
    starts.windows(2).map(|run| &values[run[0] as usize..run[1] as usize])
}

/// The pairs that [`group`] sorted, in order.
pub fn ungroup<'a, T: Copy>(starts: &'a [u32], values: &'a [T]) -> impl Iterator<Item = (u32, T)> + 'a {
    (0..).zip(runs(starts, values)).flat_map(|(key, run)| run.iter().map(move |&value| (key, value)))
}
