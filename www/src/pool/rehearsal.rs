//! Exercises the common jobs on a small made-up network while the user is still finding their files.
//!
//! The browser then optimises their code, which all the workers share.

use std::fmt::Write;

use netkin::measure::{Family, MEASURES};
use netkin::network::generate::Model;
use netkin::read::{Limits, read};

/// Steps of some milliseconds each, so that a real job never waits long for one to end.
pub fn steps() -> impl Iterator<Item = ()> {
    let network = Model::Attachment { nodes: 2000, links: 6 }.generate(1);
    let mut edges = String::new();
    network.graph().edges().for_each(|(u, v)| _ = writeln!(edges, "{u} {v}"));
    let reading = (0..8).map(move |_| _ = read("edges.txt", edges.as_bytes(), &Default::default(), &Limits::PAGE));
    let mut parts: Vec<_> = MEASURES
        .iter()
        .filter(|measure| measure.family == Family::Paper)
        .filter_map(|measure| measure.method.part())
        .collect();
    parts.dedup_by_key(|part| part.id);
    let rounds = 3 * parts.len();
    reading.chain(
        parts.into_iter().cycle().take(rounds).map(move |part| _ = part.run(&network.clone(), &Default::default())),
    )
}
