//! Matrices: square or two-mode, with labels on either side or none.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Table, counts_up, is_distinct, names};
use crate::network::Network;
use crate::network::build::Direction;
use crate::read::collect::{Collector, clean};
use crate::read::number::{self, boolean, is_missing, is_number, is_one_of, whole};
use crate::read::{ReadError, quote, time};

struct Shape {
    /// The first column holds labels.
    labelled: bool,
    /// The number of rows, counted no further than it takes to know that they outnumber the columns.
    rows: usize,
    /// The number of columns of values.
    columns: usize,
    /// It is a lower triangle whose rows stop at the diagonal.
    stairs: bool,
    /// Rows of empty cells belong to it.
    hollow: bool,
}

fn is_value(cell: &str) -> bool {
    is_number(cell) || is_missing(cell) || boolean(cell).is_some() || is_one_of(cell, &["inf", "-inf"])
}

/// Whether most of the first column's labels are in the header too.
fn shares_labels(table: &Table) -> bool {
    let names: FxHashSet<_> = table.header.iter().flat_map(|names| &names[1..]).map(String::as_str).collect();
    table.cells(0).filter(|cell| names.contains(cell)).count() * 2 > table.sample.len()
}

impl Shape {
    fn of(table: &Table) -> Self {
        let lengths = || table.sample.iter().map(|row| row.cells.len());
        let stairs = table.sample.len() > 2 && table.sample.windows(2).all(|pair| pair[0].width + 1 == pair[1].width);
        let mut width = table.header.as_ref().map_or_else(|| lengths().max().unwrap_or(0), Vec::len);
        let (mut body, mut rows) = (table.body.clone(), 0);
        while rows <= width.max(table.width) + 1
            && let Ok(Some(row)) = body.next()
        {
            rows += 1;
            if table.header.is_none() && (stairs || row.cells.len() <= table.width) {
                width = width.max(row.cells.len());
            }
        }
        let has_blanks = table.sample.iter().any(|row| row.filled() + 1 < table.width);
        let hollow = table.header.is_none() && has_blanks && rows + body.empty == table.width && rows != width;
        if hollow {
            (rows, width) = (table.width, table.width);
        }
        let has_corner = table.header.as_ref().is_some_and(|names| names[0].is_empty());
        let is_numbered = rows + 1 == width && (width > 4 || table.header.is_some()) && counts_up(table.cells(0));
        let is_keyed = shares_labels(table) && rows != width && is_distinct(table.cells(0));
        let labelled = has_corner || is_numbered || is_keyed || table.share(0, |cell| !is_value(cell)) > 0.5;
        Shape { labelled, rows, columns: width - usize::from(labelled), stairs, hollow }
    }
}

/// Whether one column lists the names of others, which hold numbers: a matrix, whatever else stands in or beside it.
pub fn is_disguised(table: &Table) -> bool {
    let Some(names) = table.header.as_ref().filter(|_| table.width > 3 && table.sample.len() > 2) else { return false };
    let names_numbers = |label: &str| {
        let column = names.iter().position(|name| name == label && !is_value(label));
        column.is_some_and(|column| table.cells(column).all(is_value))
    };
    [0, 1, table.width - 1].into_iter().any(|labels| table.cells(labels).all(names_numbers))
}

pub fn is_matrix(table: &Table) -> bool {
    let values = || table.sample.iter().flat_map(|row| row.iter().skip(1).take(200));
    let is_numeric = || values().filter(|cell| !is_value(cell)).count() * 5 <= values().count();
    let is_wide = table.width > 2 || table.sample.iter().any(|row| row.width > 2);
    if !is_wide || table.share(1, |cell| !is_value(cell)) > 0.5 || !is_numeric() {
        return false;
    }
    let Shape { labelled, rows, columns, stairs, .. } = Shape::of(table);
    let (has_header, is_numbered) = (table.header.is_some(), labelled && counts_up(table.cells(0)));
    if labelled && shares_labels(table) && !is_numbered {
        return true;
    }
    let is_named = |key: &String| names::is_weight(key) || (columns < 6 && names::is_known(key));
    let has_names = names::ends(&table.keys).is_some() || table.keys.iter().skip(1).any(is_named);
    let is_list = columns < 5 && names::is_in(&table.input.ending, "edges edgelist el ncol");
    let is_log = (0..columns.min(5)).any(|column| columns < 6 && table.share(column, time::is_stamp) == 1.0);
    if has_names || is_list || is_log || (labelled && !is_distinct(table.cells(0))) {
        return false;
    }
    if stairs && !has_header {
        let diagonal =
            |value| table.sample.iter().all(|row| row.iter().last().and_then(|cell| cell.parse().ok()) == Some(value));
        return rows == columns && (diagonal(0.0) || diagonal(1.0));
    }
    let is_even = table.sample.iter().all(|row| row.width >= columns);
    if rows == columns && columns > 2 {
        return is_even || has_header;
    }
    // What is left is a two-mode matrix only if its first columns could not be the ends of links.
    let is_end = |column| {
        let is_whole = table.cells(column).all(|cell| number::as_digits(cell).is_some());
        let zeros = table.cells(column).filter(|cell| cell.parse() == Ok(0.0)).count();
        is_whole
            && zeros * 3 <= table.sample.len()
            && (rows < 3 || table.cells(column).any(|cell| whole(cell).is_none_or(|id| id > 1)))
    };
    let first = usize::from(labelled);
    // R keeps the old row numbers of a table that was filtered or sorted.
    let was_numbered = columns < 5 && has_header && table.cells(0).all(|cell| whole(cell).is_some());
    if labelled && !is_numbered && !was_numbered {
        let has_corner = has_header && table.key(0).is_empty();
        return has_corner || (is_even && columns + usize::from(has_header) > 2 && (columns > 5 || !is_end(1)));
    }
    let is_binary = || values().all(|cell| is_one_of(cell, &["0", "1"]));
    is_even
        && rows > 1
        && columns > 2
        && ((columns > 16 && (labelled || !has_header))
            || (!is_end(first) && !is_end(first + 1) && (columns > 3 || is_binary())))
}

/// The labels of the rows and of the columns, matched as the matrix needs.
fn match_labels(rows: Option<Vec<String>>, columns: Option<Vec<String>>, sizes: [usize; 2]) -> [Vec<String>; 2] {
    let numbers =
        |prefix: &str, count: usize| (1..=count).map(|number| format!("{prefix}{number}")).collect::<Vec<_>>();
    let is_counted = |labels: &Vec<String>| {
        ["", "V", "X"]
            .iter()
            .any(|prefix| counts_up(labels.iter().map(|label| label.strip_prefix(prefix).unwrap_or(""))))
    };
    if sizes[0] != sizes[1] {
        // Numbers on both sides would match by accident.
        let apart = rows.as_ref().is_none_or(is_counted)
            && columns.as_ref().is_none_or(|c| counts_up(c.iter().map(String::as_str)));
        let side = |labels: Option<Vec<String>>, prefix, count| {
            labels.filter(|_| !apart).unwrap_or_else(|| numbers(prefix, count))
        };
        return [side(rows, "row ", sizes[0]), side(columns, "column ", sizes[1])];
    }
    // R rewrites a column called `1 a-b` as `X1.a.b`.
    let is_rewritten = |(row, column): (&String, &String)| {
        let (row, plain) = (names::key(row), names::key(column));
        row == plain || (column.starts_with('X') && plain[1..] == row)
    };
    let labels = match (rows, columns) {
        (Some(rows), Some(columns)) if is_counted(&columns) || rows.iter().zip(&columns).all(is_rewritten) => {
            if rows.iter().collect::<FxHashSet<_>>() == columns.iter().collect() {
                return [rows, columns];
            }
            rows
        }
        (Some(rows), Some(columns)) if !is_counted(&rows) => return [rows, columns],
        (Some(rows), Some(columns)) if columns.contains(&rows[0]) => return [rows, columns],
        (None, Some(columns)) if is_counted(&columns) && columns[0].starts_with('V') => numbers("", sizes[0]),
        (_, Some(labels)) | (Some(labels), None) => labels,
        (None, None) => numbers("", sizes[0]),
    };
    [labels.clone(), labels]
}

/// The labels of the rows, and how many rows there are, less a last row of totals.
fn row_labels(table: &Table, shape: &Shape) -> Result<(Option<Vec<String>>, usize), ReadError> {
    if !shape.labelled && shape.rows == shape.columns {
        return Ok((None, shape.rows));
    }
    let (mut labels, mut rows) = (Vec::new(), 0);
    let collector = Collector::new(table.input);
    table.body.clone().each(&mut |row| {
        labels.extend(shape.labelled.then(|| clean(row.cell(0))));
        rows += 1;
        if shape.labelled && row.cell(0).is_empty() {
            return Err(ReadError::new("the row has no label"));
        }
        if rows as u64 > table.input.limits.edges { Err(collector.over("nodes")) } else { Ok(()) }
    })?;
    rows -= usize::from(labels.pop_if(|label| rows > 1 && names::is_total(label)).is_some());
    Ok((shape.labelled.then_some(labels), rows))
}

pub fn read(table: &Table, notes: &mut Vec<String>) -> Result<Network, ReadError> {
    let shape = Shape::of(table);
    let first = usize::from(shape.labelled);
    let (rows, height) = row_labels(table, &shape)?;
    let mut columns =
        table.header.as_ref().map(|names| names[first..].iter().map(|name| clean(name)).collect::<Vec<_>>());
    let has_total = columns.as_mut().and_then(|names| names.pop_if(|name| names::is_total(name))).is_some();
    let width = shape.columns - usize::from(has_total);
    if width == 0 {
        return Err(ReadError::new("the matrix has no columns of values"));
    }
    let [rows, columns] = match_labels(rows, columns, [height, width]);
    let mut collector = Collector::new(table.input);
    let mut nodes = |labels: &[String]| {
        let mut seen = FxHashSet::default();
        if let Some(twice) = labels.iter().find(|&label| !label.is_empty() && !seen.insert(label)) {
            return Err(ReadError::new(format!("the matrix has the label {} twice", quote(twice))));
        }
        labels.iter().map(|label| collector.node(label)).collect::<Result<Vec<_>, _>>()
    };
    let (sources, targets) = (nodes(&rows)?, nodes(&columns)?);
    let row_of: FxHashMap<_, _> = sources.iter().zip(0usize..).collect();
    let places: Vec<_> = targets.iter().map(|node| row_of.get(node).copied()).collect();
    let (mark, mut body) = (table.decimal(first..first + width), table.body.clone());
    // Whether any link lies above the diagonal, and whether any lies below it.
    let (mut sides, mut taken) = ([false; 2], 0);
    while let Some(row) = body.next()?.cloned() {
        let at = taken + if shape.hollow { body.empty } else { 0 };
        let Some(&from) = sources.get(at) else { break };
        if row.cells.len() > first + shape.columns || (row.width < first + width && !shape.stairs) {
            return Err(table.misfit(&row, first + shape.columns).at(row.line));
        }
        for ((cell, &to), place) in row.iter().skip(first).zip(&targets).zip(&places) {
            let weight = match cell {
                "0" => continue,
                _ => number::value(cell, mark)
                    .or_else(|error| if is_missing(cell) || from == to { Ok(0.0) } else { Err(error) }),
            };
            let weight = weight.map_err(|error| error.at(row.line))?;
            if weight != 0.0 {
                sides[usize::from(place.is_some_and(|place| place < at))] |= from != to;
                collector.link(from, to, weight, false)?;
            }
        }
        taken += 1;
    }
    let note = if places.iter().all(Option::is_none) {
        format!("Took it for a two-mode matrix: its {height} rows and {width} columns are different nodes.")
    } else if sides == [true; 2] {
        collector.direction = Direction::UnlessMirrored;
        format!("Took it for a {height} × {width} matrix.")
    } else {
        format!("Took it for one triangle of a symmetric {height} × {width} matrix.")
    };
    notes.push(note);
    collector.finish(notes)
}
