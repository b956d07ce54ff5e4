//! The profile of one network, and the sections on distributions and yardsticks that other views share.

use crate::analysis::profile::{Description, Profile};
use crate::analysis::yardsticks::{NAMES, Yardsticks};
use crate::analysis::{ByMeasure, Subject};
use crate::export::figure::plot::{Line, Plot};
use crate::export::figure::rows::{Gauge, gauges};
use crate::export::figure::{Axis, NARROW, Paint};
use crate::export::{Cell, Document, Layout, Picture, Section, Table};
use crate::words::{count, counted, number, percent};

pub fn document(profile: &Profile) -> Document {
    let (name, info) = (&profile.subject.name, &profile.subject.info);
    let kind = match (info.weighted, info.directed) {
        (true, true) => ", weighted and directed",
        (true, false) => ", weighted",
        (false, true) => ", directed",
        (false, false) => "",
    };
    let headline = format!("{name} has {} and {}{kind}.", counted(info.nodes, "node"), counted(info.edges, "link"));
    let mut text = format!(
        "A node has {} links on average, and {} of all pairs are linked.",
        number(2.0 * f64::from(info.edges) / f64::from(info.nodes.max(1))),
        percent(info.density())
    );
    if let Some(described) = &profile.description {
        text += &format!(
            " The best-linked node has {}. The largest component holds {} of the nodes, {} have no link, and there are {}.",
            count(described.largest_degree),
            percent(f64::from(described.largest_component) / f64::from(info.nodes.max(1))),
            if described.lone_nodes == 0 { "none".into() } else { count(described.lone_nodes) },
            counted(described.triangles, "triangle"),
        );
    }
    if profile.drawing.as_ref().is_some_and(|drawing| drawing.trimmed) {
        text += " The network is too large to draw whole, so these are the neighbourhoods of its best-linked nodes.";
    }
    let picture = profile.drawing.clone().map(|drawing| Picture { drawings: vec![drawing], names: vec![name.clone()] });
    let mut sections = vec![Section { picture, ..Section::new("drawing", "The network", text) }];
    sections.extend(profile.description.iter().flat_map(|described| distributions(&[(name, described)])));
    sections.extend(profile.yardsticks.iter().map(|all| yardsticks(name, all)));
    Document { headline, sections }
}

/// Every network's size, and how each file was read. The page has these in its list of networks.
pub fn inventory(profile: &Profile) -> Vec<Section> {
    let mut table = Table::new(["Network", "Nodes", "Links", "Weighted", "Directed"]);
    let word = |is: bool| if is { "yes" } else { "no" }.into();
    for Subject { name, info } in &profile.networks {
        table.push([
            name.into(),
            Cell::count(info.nodes),
            Cell::count(info.edges),
            word(info.weighted),
            word(info.directed),
        ]);
    }
    let files = profile
        .files
        .iter()
        .map(|file| Section::new("file", format!("{} ({})", file.file, file.format), file.notes.join(" ")));
    [Section::new("networks", "Networks", "").table(table)].into_iter().chain(files).collect()
}

/// The degree and clustering distributions of one or two networks, overlaid.
pub fn distributions(networks: &[(&String, &Description)]) -> [Section; 2] {
    let section = |id: &str, title: &str, points: fn(&Description) -> &Vec<[f64; 2]>, log: bool| {
        let all = |axis: usize| {
            networks.iter().flat_map(move |(_, described)| points(described).iter().map(move |point| point[axis]))
        };
        let axis = if log { Axis::log_over } else { Axis::over };
        let mut plot = Plot { x: axis(title, all(0).collect::<Vec<_>>()), ..Plot::default() };
        plot.y = axis("Share of nodes with at least this", all(1).chain([0.0, 1.0]).collect());
        let mut table = Table::new(["Network", title, "Share of nodes with at least this"]);
        for (side, (name, described)) in networks.iter().enumerate() {
            let line = Line::new(name, points(described).iter().copied(), Paint::SIDES[side]);
            plot.lines.push(Line { dashed: side == 1, ..line });
            for &[level, share] in points(described) {
                table.push([(*name).into(), Cell::Number(level), Cell::Share(share)]);
            }
        }
        Section::new(id, format!("{title} distribution"), "")
            .figure(plot.figure(NARROW, 220.0))
            .table(table)
            .layout(Layout::Aside)
    };
    [
        section("degrees", "Degree", |own| &own.degrees, true),
        section("clustering", "Clustering", |own| &own.clustering, false),
    ]
}

/// What each measure gives a network against copies of itself.
pub fn yardsticks(name: &str, all: &ByMeasure<Yardsticks>) -> Section {
    let mut table = Table::new(["Measure"].into_iter().chain(NAMES));
    for (measure, yardsticks) in &all.0 {
        table.push([measure.name.into()].into_iter().chain(yardsticks.all().map(Cell::score)));
    }
    let rows: Vec<_> = all
        .0
        .iter()
        .map(|(measure, own)| Gauge { label: measure.name.into(), yardsticks: *own, ..Gauge::default() })
        .collect();
    let text = format!(
        "How {name} scores against copies of itself: with 5% of its links deleted or rewired, shuffled to a random network with \
         the same degrees, and sampled afresh. Another network that scores near the triangles is as good as a copy. \
         One that scores near the cross is no closer than chance."
    );
    Section::new("yardsticks", "What a score is worth", text)
        .figure(gauges(&rows, ""))
        .table(table)
        .layout(Layout::Pictured)
}
