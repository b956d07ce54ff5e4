//! GraphML and GEXF, which differ mostly in how they spell attributes.

use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use rustc_hash::FxHashMap;

use super::{Graphs, NAMES, WEIGHTS, lacks, rank, too_deep, weight};
use crate::read::collect::{Collector, trim};
use crate::read::detect::unsupported;
use crate::read::number::{is_number, is_one_of};
use crate::read::{Limits, ReadError, line_at, quote};

/// What an open element's text is for.
#[derive(Clone, Copy, PartialEq)]
enum Open {
    Graph,
    Node,
    Edge,
    /// A declared attribute that gives weights, with its rank.
    WeightKey(usize),
    Default(usize),
    Name(usize),
    Weight(usize),
    /// Data of no use, in which no element is part of the graph.
    Data,
    Other,
}

/// The best value so far, with its rank.
type Best<T> = Option<(usize, T)>;

fn offer<T>(best: &mut Best<T>, rank: usize, value: T) {
    if best.as_ref().is_none_or(|best| rank < best.0) {
        *best = Some((rank, value));
    }
}

#[derive(Default)]
struct Edge {
    ends: [String; 2],
    directed: bool,
    weight: Best<f64>,
    /// The sum of GEXF's weights for spans of time.
    timed: Option<f64>,
}

#[derive(Default)]
struct Parser<'a> {
    is_gexf: bool,
    open: Vec<Open>,
    text: String,
    /// The rank of each declared attribute that gives names, and of each that gives weights, by its id.
    names: FxHashMap<String, usize>,
    weights: FxHashMap<String, usize>,
    default_weight: Best<f64>,
    /// GEXF is declaring the attributes of edges.
    for_edges: bool,
    graph: Option<(String, Collector<'a>)>,
    directed: bool,
    /// The open nodes, which may nest.
    nodes: Vec<(String, Best<String>)>,
    edge: Edge,
}

/// Reads the file, and gives its format's name.
pub fn read(text: &str, graphs: &mut Graphs) -> Result<&'static str, ReadError> {
    let (mut reader, mut parser) = (Reader::from_str(text), Parser::default());
    reader.config_mut().expand_empty_elements = true;
    loop {
        let step = reader.read_event().map_err(invalid).and_then(|event| parser.take(event, graphs));
        let offset = || reader.buffer_position().saturating_sub(1) as usize;
        if !step.map_err(|error| error.at(line_at(text, offset())))? {
            return Ok(if parser.is_gexf { "GEXF" } else { "GraphML" });
        }
    }
}

fn invalid(error: impl std::fmt::Display) -> ReadError {
    ReadError::new(format!("the XML is broken or cut short: {}", crate::words::short(&error.to_string(), 200)))
}

/// The trimmed values of the attributes called `keys`.
fn attributes<const N: usize>(tag: &BytesStart, keys: [&str; N]) -> Result<[Option<String>; N], ReadError> {
    let mut values = [const { None }; N];
    for attribute in tag.attributes().with_checks(false) {
        let attribute = attribute.map_err(invalid)?;
        if let Some(place) = rank(attribute.key.0, &keys) {
            values[place] = Some(trim(&attribute.normalized_value(XmlVersion::Implicit1_0).map_err(invalid)?).into());
        }
    }
    Ok(values)
}

impl<'a> Parser<'a> {
    /// Gives false at the end of the file.
    fn take(&mut self, event: Event, graphs: &mut Graphs<'a>) -> Result<bool, ReadError> {
        let wants_text = matches!(self.open.last(), Some(Open::Default(_) | Open::Name(_) | Open::Weight(_)));
        match event {
            Event::Start(_) if self.open.len() >= Limits::DEPTH => return Err(too_deep()),
            Event::Start(tag) => {
                let open = self.start(&tag, graphs)?;
                self.open.push(open);
            }
            Event::End(_) => self.end(graphs)?,
            Event::Text(text) if wants_text => self.text.push_str(&text),
            Event::CData(text) if wants_text => self.text.push_str(&text),
            Event::GeneralRef(name) if wants_text => match name.resolve_char_ref().map_err(invalid)? {
                Some(character) => self.text.push(character),
                None => {
                    self.text.push_str(resolve_predefined_entity(&name).ok_or_else(|| invalid("an unknown entity"))?)
                }
            },
            Event::Eof if self.open.is_empty() => return Ok(false),
            Event::Eof => return Err(invalid("it ends inside an element")),
            _ => {}
        }
        Ok(true)
    }

    fn start(&mut self, tag: &BytesStart, graphs: &Graphs<'a>) -> Result<Open, ReadError> {
        let name = tag.local_name().into_inner();
        let Some(&parent) = self.open.last() else {
            self.is_gexf = name == "gexf";
            let is_known = self.is_gexf || name == "graphml";
            return if is_known {
                Ok(Open::Other)
            } else {
                Err(unsupported(&format!("XML that starts with {}", quote(name))))
            };
        };
        Ok(match (name, parent) {
            // yEd keeps a node's label deep in its drawing data.
            ("NodeLabel" | "Label.Text", Open::Data) if !self.open.contains(&Open::Edge) => Open::Name(NAMES.len()),
            (_, Open::Data | Open::Name(_) | Open::Weight(_)) => Open::Data,
            ("graph", _) if self.graph.is_none() => {
                let [id, graphml, gexf] = attributes(tag, ["id", "edgedefault", "defaultedgetype"])?;
                self.directed = graphml.or(gexf).is_some_and(|kind| is_one_of(&kind, &["directed"]));
                self.graph = Some((id.unwrap_or_default(), Collector::new(graphs.input)));
                Open::Graph
            }
            ("node", _) => {
                let [id, label] = attributes(tag, ["id", "label"])?;
                self.nodes.push((id.ok_or_else(|| lacks("a node", "id"))?, label.map(|label| (0, label))));
                Open::Node
            }
            ("edge", _) => self.start_edge(tag)?,
            ("hyperedge", _) => {
                return Err(ReadError::new("it has a hyperedge, which is not a link between two nodes"));
            }
            ("attributes", _) => {
                self.for_edges = attributes(tag, ["class"])?[0].as_deref() == Some("edge");
                Open::Other
            }
            ("key" | "attribute", _) => self.declare(tag)?,
            ("default", Open::WeightKey(rank)) => Open::Default(rank),
            ("data", _) => {
                let key = attributes(tag, ["key"])?[0].take().unwrap_or_default();
                // Some writers use a key that they never declare.
                let find = |keys: &FxHashMap<String, usize>, names| keys.get(&key).copied().or(rank(&key, names));
                match parent {
                    Open::Node => find(&self.names, NAMES).map_or(Open::Data, Open::Name),
                    Open::Edge => find(&self.weights, WEIGHTS).map_or(Open::Data, Open::Weight),
                    _ => Open::Data,
                }
            }
            ("attvalue", _) if self.open.contains(&Open::Edge) => {
                let [key, id, value] = attributes(tag, ["for", "id", "value"])?;
                let key = key.or(id).unwrap_or_default();
                match self.weights.get(&key).copied().or(rank(&key, WEIGHTS)) {
                    Some(0) => *self.edge.timed.get_or_insert(0.0) += weight(value.as_deref())?,
                    Some(rank) => self.weigh(rank, &value.unwrap_or_default())?,
                    None => {}
                }
                Open::Other
            }
            _ => Open::Other,
        })
    }

    fn start_edge(&mut self, tag: &BytesStart) -> Result<Open, ReadError> {
        let [source, target, given, flag, kind] = attributes(tag, ["source", "target", "weight", "directed", "type"])?;
        let (source, target) = source.zip(target).ok_or_else(|| lacks("an edge", "source or target"))?;
        let directed = match flag.or(kind) {
            Some(word) if is_one_of(&word, &["true", "1", "directed"]) => true,
            Some(word) if is_one_of(&word, &["false", "0", "undirected", "mutual"]) => false,
            _ => self.directed,
        };
        self.edge = Edge { ends: [source, target], directed, ..Edge::default() };
        self.weigh(0, &given.unwrap_or_default())?;
        Ok(Open::Edge)
    }

    /// Offers the open edge a weight. Only an attribute called `weight` has to be a number.
    fn weigh(&mut self, rank: usize, text: &str) -> Result<(), ReadError> {
        if !text.is_empty() && (rank == 0 || is_number(text)) {
            offer(&mut self.edge.weight, rank, weight(Some(text))?);
        }
        Ok(())
    }

    fn declare(&mut self, tag: &BytesStart) -> Result<Open, ReadError> {
        let [id, name, title, owner] = attributes(tag, ["id", "attr.name", "title", "for"])?;
        let id = id.unwrap_or_default();
        let name = name.or(title).unwrap_or_else(|| id.clone());
        if let Some(rank) = rank(&name, NAMES) {
            self.names.insert(id.clone(), rank);
        }
        let for_edges =
            if self.is_gexf { self.for_edges } else { owner.is_none_or(|owner| owner == "edge" || owner == "all") };
        Ok(rank(&name, WEIGHTS).filter(|_| for_edges).map_or(Open::Other, |rank| {
            self.weights.insert(id, rank);
            Open::WeightKey(rank)
        }))
    }

    fn end(&mut self, graphs: &mut Graphs) -> Result<(), ReadError> {
        let outside = || ReadError::new("a node or an edge lies outside any graph");
        match self.open.pop() {
            Some(Open::Graph) => {
                let (name, graph) = self.graph.take().ok_or_else(outside)?;
                graphs.push(&name, graph)?;
            }
            Some(Open::Node) => {
                let ((id, name), (_, graph)) = self.nodes.pop().zip(self.graph.as_mut()).ok_or_else(outside)?;
                graph.named_node(&id, name.as_ref().map(|name| name.1.as_str()))?;
            }
            Some(Open::Edge) => {
                let Edge { ends: [from, to], directed, weight, timed } = std::mem::take(&mut self.edge);
                let weight = timed.or(weight.or(self.default_weight).map(|best| best.1)).unwrap_or(1.0);
                self.graph.as_mut().ok_or_else(outside)?.1.add(&from, &to, weight, directed)?;
            }
            Some(open @ (Open::Name(rank) | Open::Weight(rank) | Open::Default(rank))) => {
                let text = std::mem::take(&mut self.text);
                match (open, trim(&text), self.nodes.last_mut()) {
                    (_, "", _) => {}
                    (Open::Name(_), text, Some(node)) => offer(&mut node.1, rank, text.into()),
                    (Open::Weight(_), text, _) => self.weigh(rank, text)?,
                    (Open::Default(_), text, _) if is_number(text) => {
                        offer(&mut self.default_weight, rank, weight(Some(text))?)
                    }
                    _ => {}
                }
            }
            _ => {}
        }
        Ok(())
    }
}
