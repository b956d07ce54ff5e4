//! The formats that are made for graphs.

pub mod gml;
mod item;
pub mod json;
pub mod market;
pub mod pajek;
pub mod sif;
pub mod xml;

use super::collect::{Collector, clean};
use super::{Decimal, Input, Named, ReadError, number};

/// The graphs of a file that may hold several.
pub struct Graphs<'a> {
    input: &'a Input<'a>,
    notes: &'a mut Vec<String>,
    found: Vec<Named>,
}

impl<'a> Graphs<'a> {
    pub fn new(input: &'a Input, notes: &'a mut Vec<String>) -> Self {
        Graphs { input, notes, found: Vec::new() }
    }

    /// Adds a graph, with its own name if it has one.
    fn push(&mut self, name: &str, graph: Collector) -> Result<(), ReadError> {
        self.input.limits.check_networks(self.found.len() + 1)?;
        let mut notes = Vec::new();
        let network = graph.finish(&mut notes)?;
        notes.retain(|note| !self.notes.contains(note));
        self.notes.append(&mut notes);
        self.found.push(Named { name: super::shorten(&clean(name)), network, period: None });
        Ok(())
    }

    /// One graph has the file's name. Several add their own names, or their numbers unless all names differ.
    pub fn finish(mut self) -> Result<Vec<Named>, ReadError> {
        let names: rustc_hash::FxHashSet<_> =
            self.found.iter().map(|named| &named.name).filter(|n| !n.is_empty()).collect();
        let (count, distinct) = (self.found.len(), names.len());
        for (named, number) in self.found.iter_mut().zip(1..) {
            named.name = match count {
                1 => self.input.name.into(),
                _ if distinct == count => format!("{} {}", self.input.name, named.name),
                _ => format!("{} {number}", self.input.name),
            };
        }
        if count == 0 { Err(ReadError::new("it holds no graph")) } else { Ok(self.found) }
    }
}

/// A link's weight, which is 1 where it has none.
fn weight(text: Option<&str>) -> Result<f64, ReadError> {
    text.map(str::trim)
        .filter(|text| !text.is_empty())
        .map_or(Ok(1.0), |text| number::value(text, Some(Decimal::Point)))
}

/// How well an attribute's name fits a weight or a node's name: lower is better.
fn rank(name: &str, names: &[&str]) -> Option<usize> {
    names.iter().position(|known| known.eq_ignore_ascii_case(name.trim()))
}

const WEIGHTS: &[&str] = &["weight", "value", "combined_score"];
const NAMES: &[&str] = &["name", "label"];

fn too_deep() -> ReadError {
    ReadError::new(format!("it nests deeper than the limit of {}", super::Limits::DEPTH))
}

fn lacks(item: &str, part: &str) -> ReadError {
    ReadError::new(format!("{item} has no {part}"))
}
