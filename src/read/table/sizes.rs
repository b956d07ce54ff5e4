//! A first line that gives a network's size, and is not a link.

use super::rows::{Row, Rows};
use crate::read::detect::unsupported;
use crate::read::number::whole;
use crate::read::{Input, ReadError};

/// Whether the first of `sample` counts the nodes or the rows below it. METIS starts so too, and is refused.
pub fn is_size_line(input: &Input, sample: &[Row], body: &Rows) -> Result<bool, ReadError> {
    let [first, below @ ..] = sample else { return Ok(false) };
    let sizes: Option<Vec<u64>> = first.iter().map(whole).collect();
    let Some(sizes) = sizes.filter(|sizes| sizes.len() <= 4 && below.len() > 1) else { return Ok(false) };
    let nodes = sizes[0];
    if sizes.len() == 1 && nodes > 2 && below.iter().all(|row| row.cells.len() as u64 == nodes) {
        return Ok(true);
    }
    let by_ending = matches!(input.ending.as_str(), "graph" | "metis");
    let (mut rows, mut cells, mut low, mut high, mut lone) = (0, 0, u64::MAX, 0, false);
    let mut rest = body.from(&below[0]);
    while let Some(row) = rest.next()? {
        for cell in row.iter().take(2) {
            let Some(label) = whole(cell).filter(|&label| label <= nodes || by_ending) else { return Ok(false) };
            (low, high) = (low.min(label), high.max(label));
        }
        (rows, cells, lone) = (rows + 1, cells + row.cells.len() as u64, lone || row.cells.len() == 1);
    }
    // METIS lists each edge from both ends, perhaps with weights on the edges and on the nodes.
    let is_metis = |edges: u64, form: u64| {
        let expected =
            u128::from(edges) * if form % 10 == 1 { 4 } else { 2 } + u128::from(form / 10 % 10) * u128::from(rows);
        let is_whole = rows == nodes || (rows < nodes && (by_ending || rows != edges));
        is_whole && u128::from(cells) == expected && (low > 0 || form > 1) && matches!(form, 0 | 1 | 10 | 11)
    };
    match sizes[..] {
        [_, edges] if is_metis(edges, 0) => Err(unsupported("a METIS graph")),
        [_, edges, form, ..] if is_metis(edges, form) && (by_ending || nodes > 3) => Err(unsupported("a METIS graph")),
        [_] => Ok(!lone && (nodes == rows || (low == 0 && nodes == high + 1))),
        [_, edges] => Ok(edges == rows && edges > nodes && high <= nodes && !lone),
        [_, columns, edges] => Ok(columns == nodes && edges == rows && rows > 3),
        _ => Ok(false),
    }
}
