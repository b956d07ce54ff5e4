//! Tables that go beside networks: nodes, groups, new labels and scores.

use rustc_hash::FxHashSet;

use super::columns::Roles;
use super::names::{self, is_in};
use super::rows::Row;
use super::{Table, counts_up, is_distinct};
use crate::read::collect::{check_label, clean};
use crate::read::number::{self, as_digits, is_missing, is_number};
use crate::read::{Decimal, Kind, NodeRow, NodeTable, Preview, ReadError, Role, ScoreTable, quote};

const IDS: &str = "id node nodeid vertex vertexid";
const NAMES: &str = "label name nodelabel nodename";
const NETWORKS: &str = "network networkname file filename";
const STRENGTHS: &str = "strength nodestrength";

/// The side table that a header's `keys` name beyond doubt, in a file called `name`.
pub fn kind(keys: &[String], name: &str) -> Option<Kind> {
    let keys: Vec<&str> = keys.iter().map(String::as_str).skip_while(|key| key.is_empty()).collect();
    let has = |words| keys.iter().any(|key| is_in(key, words));
    let is_end = |key: &&str| names::is_source(key) || names::is_target(key);
    let named_nodes = ["node", "vertices"].iter().any(|word| name.to_lowercase().contains(word));
    match keys[..] {
        _ if keys.iter().any(is_end) || names::ends(&names::keys(keys.iter().copied())).is_some() => None,
        _ if has(NETWORKS) && has("group") => Some(Kind::Groups),
        _ if old_and_new(&keys).is_some() => Some(Kind::Mapping),
        [_, _, ..]
            if has(NAMES)
                && has(IDS)
                && keys.iter().all(|key| [IDS, NAMES, STRENGTHS].iter().any(|words| is_in(key, words))) =>
        {
            Some(Kind::Nodes)
        }
        [strength, key] if is_in(strength, STRENGTHS) && (is_in(key, IDS) || is_in(key, NAMES)) => Some(Kind::Nodes),
        [first] if is_in(first, IDS) || is_in(first, NAMES) => Some(Kind::Nodes),
        [first, second, ..] => {
            let is_keyed = is_in(first, IDS) || is_in(first, NAMES);
            // A multiplex network comes with a table of its layers in the same form as that of its nodes.
            let of_nodes = first.strip_suffix("id").filter(|stem| *stem != "layer");
            let is_labelled = of_nodes.is_some_and(|stem| second.strip_suffix("label") == Some(stem));
            let is_described = (is_in(first, IDS) && is_in(second, NAMES)) || is_in(second, STRENGTHS) || named_nodes;
            (is_labelled || (is_keyed && is_described) || (is_in(first, NAMES) && is_in(second, IDS)))
                .then_some(Kind::Nodes)
        }
        _ => None,
    }
}

/// The columns with names such as `old` and `new`, or `old_id` and `new_id`.
fn old_and_new(keys: &[&str]) -> Option<[usize; 2]> {
    let (old, rest) = keys.iter().enumerate().find_map(|(column, key)| Some((column, key.strip_prefix("old")?)))?;
    let new = keys.iter().position(|key| key.strip_prefix("new") == Some(rest))?;
    (keys.len() < 4 && names::weight_rank(rest).is_none()).then_some([old, new])
}

/// Whether the rows agree with what the header says: a node table lists each node once.
pub fn fits(table: &Table, kind: Kind) -> bool {
    kind != Kind::Nodes
        || is_distinct(table.cells(usize::from(table.key(0).is_empty())).filter(|cell| !cell.is_empty()))
}

/// Whether a column holds something, other than row numbers under no name.
fn is_data(table: &Table, column: usize) -> bool {
    let is_index = table.header.is_some() && table.key(column).is_empty() && counts_up(table.cells(column));
    !is_index && table.cells(column).any(|cell| !cell.is_empty())
}

/// Runs `take` on each row that has a label in `column`, with that label.
fn each(
    table: &Table,
    column: usize,
    take: &mut dyn FnMut(String, &Row) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    let mut rows = 0;
    table.body.clone().each(&mut |row| {
        rows += 1;
        if rows > table.input.limits.edges {
            return Err(ReadError::new(format!("it is over the limit of {} rows", table.input.limits.edges)));
        }
        if row.cells.len() > table.width {
            return Err(table.misfit(row, table.width));
        }
        let label = row.cell(column);
        let is_total = names::is_total(label)
            && rows > 1
            && row.iter().skip(column + 1).all(|cell| cell.is_empty() || is_number(cell));
        if label.is_empty() || is_total || table.repeats_header(row) {
            return Ok(());
        }
        check_label(label)?;
        take(clean(label), row)
    })
}

/// Writes labels as a network's reader does, where all are whole numbers.
fn to_digits(labels: Vec<&mut String>) {
    if let Some(digits) = labels.iter().map(|label| as_digits(label)).collect::<Option<Vec<_>>>() {
        labels.into_iter().zip(digits).for_each(|(label, digits)| *label = digits);
    }
}

fn optional(cell: &str, mark: Option<Decimal>) -> Result<Option<f64>, ReadError> {
    (!is_missing(cell)).then(|| number::value(cell, mark)).transpose()
}

fn twice(label: &str) -> ReadError {
    ReadError::new(format!("{} is listed twice", quote(label)))
}

pub fn nodes(table: &Table, preview: &mut Preview) -> Result<NodeTable, ReadError> {
    let mut roles = Roles::chosen(table)?;
    roles.offer(Role::Source, &|column| is_in(table.key(column), IDS));
    roles.offer(Role::Source, &|column| is_data(table, column) && !is_in(table.key(column), STRENGTHS));
    roles.offer(Role::Target, &|column| is_in(table.key(column), NAMES));
    roles.offer(Role::Target, &|column| column == 1 && table.key(1).ends_with("label"));
    roles.offer(Role::Weight, &|column| is_in(table.key(column), STRENGTHS));
    roles.offer(Role::Weight, &|column| names::is_weight(table.key(column)));
    if table.header.is_none() || (table.width == 2 && table.input.options.kind.is_some()) {
        roles.offer(Role::Weight, &|column| table.share(column, is_number) > 0.5);
        roles.offer(Role::Target, &|column| is_data(table, column));
    }
    roles.show(preview);
    let (name, strength) = (roles.of(Role::Target), roles.of(Role::Weight));
    let mark = strength.and_then(|column| table.decimal(column..column + 1));
    let (mut rows, mut seen) = (Vec::new(), FxHashSet::default());
    each(table, roles.of(Role::Source).unwrap_or(0), &mut |label, row| {
        let name = name.map(|column| clean(row.cell(column))).filter(|name| !name.is_empty());
        name.as_deref().map_or(Ok(()), check_label)?;
        let strength = strength.map_or(Ok(None), |column| optional(row.cell(column), mark))?;
        if strength.is_some_and(|strength| strength < 0.0) {
            return Err(ReadError::new("a strength cannot be negative"));
        }
        if !seen.insert(label.clone()) {
            return Err(twice(&label));
        }
        rows.push(NodeRow { label, name, strength });
        Ok(())
    })?;
    to_digits(rows.iter_mut().map(|row| &mut row.label).collect());
    Ok(NodeTable { rows })
}

/// A table of groups or of new labels. A row with nothing in its second column is left out.
pub fn pairs(table: &Table, preview: &mut Preview) -> Result<Vec<(String, String)>, ReadError> {
    let mut roles = Roles::chosen(table)?;
    let named = old_and_new(&table.keys.iter().map(String::as_str).collect::<Vec<_>>());
    for (side, (role, words)) in [(Role::Source, NETWORKS), (Role::Target, "group")].into_iter().enumerate() {
        roles.offer(role, &|column| named.map_or(is_in(table.key(column), words), |named| named[side] == column));
    }
    for role in [Role::Source, Role::Target] {
        roles.offer(role, &|column| is_data(table, column));
    }
    roles.show(preview);
    let (Some(from), Some(to)) = (roles.of(Role::Source), roles.of(Role::Target)) else {
        return Err(ReadError::new("it needs two columns"));
    };
    let mut pairs = Vec::new();
    each(table, from, &mut |label, row| {
        pairs.extend(Some((label, clean(row.cell(to)))).filter(|pair| !pair.1.is_empty()));
        Ok(())
    })?;
    if pairs.is_empty() {
        return Err(ReadError::new("no row has a value in both columns"));
    }
    let (old, new) = pairs.iter_mut().map(|(old, new)| (old, new)).unzip();
    [old, new].into_iter().for_each(to_digits);
    Ok(pairs)
}

/// A row for each item, and a column for each method.
pub fn scores(table: &Table) -> Result<ScoreTable, ReadError> {
    let roles = Roles::chosen(table)?;
    let is_text = |column| table.share(column, |cell| !is_number(cell)) > 0.5;
    let items = roles.of(Role::Source).unwrap_or(usize::from(!is_data(table, 0) && is_text(1)));
    let name =
        |column: usize| table.header.as_ref().and_then(|names| names.get(column)).filter(|name| !name.is_empty());
    let ignored: Vec<_> = roles.all(Role::Ignore).collect();
    let is_method = |&column: &usize| {
        column != items
            && !ignored.contains(&column)
            && (is_data(table, column) || name(column).is_some())
            && !is_text(column)
    };
    let columns: Vec<_> = (0..table.width).filter(is_method).collect();
    if columns.is_empty() {
        return Err(ReadError::new("it has no column of scores beside the items"));
    }
    table.input.limits.check_networks(columns.len()).map_err(|_| ReadError::new("it has too many methods"))?;
    let methods = columns.iter().map(|&column| name(column).map_or_else(|| table.name(column), |name| clean(name)));
    let mut scores =
        ScoreTable { items: Vec::new(), methods: methods.collect(), scores: vec![Vec::new(); columns.len()] };
    let (mark, mut seen) = (table.decimal(columns[0]..table.width), FxHashSet::default());
    each(table, items, &mut |item, row| {
        table.input.limits.check_networks(scores.items.len() + 1)?;
        if !seen.insert(item.clone()) {
            return Err(twice(&item));
        }
        for (method, &column) in scores.scores.iter_mut().zip(&columns) {
            method.push(optional(row.cell(column), mark)?);
        }
        scores.items.push(item);
        Ok(())
    })?;
    Ok(scores)
}
