//! What a job is given, and what it gives back.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::measure::Summary;
use crate::network::{Info, Labels, Network};
use crate::random::hash;
use crate::read::NodeTable;
use crate::tasks::Value;

/// Names a result or a piece of [`Bulk`].
pub type Key = u64;

/// One kind of job, as plain data.
pub trait Work: Serialize {
    /// The small result that the analysis sees.
    type Output;

    /// Whether the result is worth keeping for as long as its inputs are, even when no view asks for it.
    const KEPT: bool = true;

    /// [`Work::KEPT`], for a kind of job where that depends on the job.
    fn is_kept(&self) -> bool {
        Self::KEPT
    }

    /// The [`Bulk`] that it reads.
    fn inputs(&self) -> Vec<Key> {
        Vec::new()
    }

    fn run(&self, bench: &mut Workbench) -> Self::Output;

    /// What it does, such as "reading a.csv". `name` gives the name of a network from its id.
    fn label(&self, name: &dyn Fn(Key) -> String) -> String;

    /// A rough cost in milliseconds, by which a runner sends small jobs in batches.
    fn effort(&self) -> f64 {
        1000.0
    }

    /// A hash of all that the result depends on.
    fn key(&self) -> Key {
        let bytes = postcard::to_stdvec(self).expect("a job is plain data");
        hash(hash(0, std::any::type_name::<Self>().as_bytes()), &bytes)
    }
}

/// Large data that only jobs read. The page's main thread passes it on unopened.
#[derive(Debug, Serialize, Deserialize)]
pub enum Bulk {
    Bytes(#[serde(with = "serde_bytes")] Vec<u8>),
    Network(Network),
    Summary(Summary),
    Labels(Labels),
    Nodes(NodeTable),
    Mapping(Vec<(String, String)>),
}

pub type Shelf = FxHashMap<Key, Arc<Bulk>>;

/// What one job gave.
pub struct Done {
    pub value: Value,
    pub made: Vec<(Key, Bulk)>,
}

/// A running job's inputs and by-products.
pub struct Workbench<'a> {
    shelf: &'a Shelf,
    pub(crate) made: Vec<(Key, Bulk)>,
    /// Takes the best result so far.
    pub(crate) report: &'a mut dyn FnMut(Value),
}

macro_rules! getter {
    ($name:ident, $variant:ident, $type:ty) => {
        pub fn $name(&self, key: Key) -> &'a $type {
            match self.get(key) {
                Bulk::$variant(found) => found,
                _ => unreachable!("a job names each input by its own key"),
            }
        }
    };
}

impl<'a> Workbench<'a> {
    pub fn new(shelf: &'a Shelf, report: &'a mut dyn FnMut(Value)) -> Self {
        Workbench { shelf, made: Vec::new(), report }
    }

    pub fn get(&self, key: Key) -> &'a Bulk {
        self.shelf.get(&key).expect("a runner supplies every input")
    }

    getter!(bytes, Bytes, [u8]);
    getter!(network, Network, Network);
    getter!(summary, Summary, Summary);
    getter!(labels, Labels, Labels);

    /// Keeps `bulk` for later jobs.
    pub fn keep(&mut self, key: Key, bulk: Bulk) -> Key {
        self.made.push((key, bulk));
        key
    }

    /// Keeps a network under its [`Info::id`].
    pub fn keep_network(&mut self, network: Network) -> Info {
        let info = network.info();
        self.keep(info.id, Bulk::Network(network));
        info
    }

    /// Keeps bytes under their hash.
    pub fn keep_bytes(&mut self, bytes: Vec<u8>) -> Key {
        self.keep(hash(0, &bytes), Bulk::Bytes(bytes))
    }
}
