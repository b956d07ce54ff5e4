//! Tables of every kind: where they start, how they split, and what they hold.

mod adjacency;
mod columns;
mod edges;
mod header;
mod log;
mod matrix;
mod names;
pub mod rows;
mod separator;
mod side;
mod sizes;

use rows::{Row, Rows, usual};
use rustc_hash::FxHashSet;

use super::number::{is_missing, is_number, shown_mark, whole};
use super::{Column, Content, Decimal, Input, Kind, Preview, ReadError, Role, Separator, shorten};
use crate::words::counted;

/// A table whose start and separator are settled.
struct Table<'a> {
    input: &'a Input<'a>,
    separator: Separator,
    header: Option<Vec<String>>,
    /// The keys of the header's names. Empty if there is no header.
    keys: Vec<String>,
    /// The number of columns.
    width: usize,
    /// The first rows of data, of which there is at least one.
    sample: Vec<Row<'a>>,
    /// All the rows of data.
    body: Rows<'a>,
    /// The comments above the data.
    preamble: Vec<String>,
}

/// Reads a table. `preview` is filled in first, so that it can be shown beside an error.
pub fn read(input: &Input, text: &str, preview: &mut Preview) -> Result<Content, ReadError> {
    let table = Table::new(input, text, preview)?;
    let kind = input.options.kind.unwrap_or_else(|| table.guess_kind());
    table.show(kind, preview);
    match kind {
        Kind::Edges if input.options.kind.is_none() && matrix::is_disguised(&table) => {
            Err(ReadError::new("it looks like a matrix, which needs its row labels first and only numbers after them"))
        }
        Kind::Edges => edges::read(&table, preview),
        Kind::Matrix => Ok(input.one(matrix::read(&table, &mut preview.notes)?)),
        Kind::Adjacency => Ok(input.one(adjacency::read(&table, &mut preview.notes)?)),
        Kind::Nodes => side::nodes(&table, preview).map(Content::Nodes),
        Kind::Groups => side::pairs(&table, preview).map(Content::Groups),
        Kind::Mapping => side::pairs(&table, preview).map(Content::Mapping),
        Kind::Scores => side::scores(&table).map(Content::Scores),
    }
}

/// Whether a line names the ends of an edge table, whose labels may then look like any other format.
pub fn is_header_line(line: &str) -> bool {
    names::ends(&names::keys(line.split([',', ';', '\t']))).is_some()
}

impl<'a> Table<'a> {
    fn new(input: &'a Input, text: &'a str, preview: &mut Preview) -> Result<Self, ReadError> {
        let (declared, text) = separator::declared(text).map_or((None, text), |(named, rest)| (Some(named), rest));
        let separator = input.options.separator.or(declared).unwrap_or_else(|| separator::guess(text));
        preview.separator = Some(separator);
        let mut body = Rows::new(text, separator);
        body.indent = indent(&body.clone().sample(false));
        let top = body.clone().sample(true);
        let kind = input.options.kind;
        let wanted = input.options.header.or(match kind {
            Some(Kind::Scores) => Some(true),
            Some(Kind::Adjacency) => Some(false),
            _ => None,
        });
        let found = if wanted == Some(false) { None } else { header::find(&top, separator, wanted == Some(true)) };
        let mut skipped = 0;
        if let Some((at, names)) = &found {
            body = body.from(&top[*at]);
            body.next_line()?;
            body.shape =
                Some(top[*at].width.max(names.len()) - usize::from(top[*at].marked && top[*at].width > names.len()));
            skipped = top[..*at].iter().filter(|row| !row.marked).count();
        }
        let mut sample = body.clone().sample(false);
        if found.is_none() && input.options.header.is_none() && !sample.is_empty() {
            skipped = header::titles(&sample);
            if kind.is_none_or(|kind| kind == Kind::Edges || kind == Kind::Matrix) {
                skipped += usize::from(sizes::is_size_line(input, &sample[skipped..], &body)?);
            }
            if skipped > 0 {
                sample.drain(..skipped);
                body = body.from(&sample[0]);
            }
        }
        if skipped > 0 {
            preview.notes.push(format!("Skipped {} above the table.", counted(skipped as u64, "line")));
        }
        if sample.is_empty() {
            body.next()?;
            let cause =
                if found.is_some() { "it has a header but no rows" } else { "it has only comments and empty rows" };
            return Err(ReadError::new(cause));
        }
        preview.notes.push(match &found {
            Some((at, _)) => format!("Took line {} for the header.", top[*at].line),
            None => "Read it with no header.".into(),
        });
        let header = found.map(|(_, names)| names);
        let keys = names::keys(header.iter().flatten().map(String::as_str));
        let width = body.shape.unwrap_or_else(|| usual(sample.iter().map(|row| row.width).filter(|&w| w > 1)).0.max(1));
        let preamble = top.iter().take_while(|row| row.marked).map(|row| row.cells.join(" ")).collect();
        Ok(Table { input, separator, header, keys, width, sample, body, preamble })
    }

    fn guess_kind(&self) -> Kind {
        if self.input.options.roles.iter().any(|(_, role)| matches!(role, Role::Target | Role::Time | Role::Split)) {
            return Kind::Edges;
        }
        if let Some(kind) = side::kind(&self.keys, self.input.name).filter(|&kind| side::fits(self, kind)) {
            kind
        } else if self.header.is_none() && names::is_in(&self.input.ending, "adjlist adjl") {
            Kind::Adjacency
        } else if matrix::is_matrix(self) {
            Kind::Matrix
        } else if adjacency::is_list(self) {
            Kind::Adjacency
        } else {
            Kind::Edges
        }
    }

    fn show(&self, kind: Kind, preview: &mut Preview) {
        preview.format = match kind {
            Kind::Edges => "Edge table",
            Kind::Matrix => "Matrix",
            Kind::Adjacency => "Adjacency list",
            Kind::Nodes => "Node table",
            Kind::Groups => "Table of groups",
            Kind::Mapping => "Table of labels",
            Kind::Scores => "Table of scores",
        }
        .into();
        (preview.kind, preview.header) = (Some(kind), Some(self.header.is_some()));
        let rows = &self.sample[..self.sample.len().min(Preview::ROWS)];
        let named = self.header.as_ref().map_or(0, Vec::len);
        let shown = self.sample.iter().map(|row| row.cells.len()).fold(named, usize::max).min(Preview::COLUMNS);
        preview.columns = (0..shown).map(|column| Column { name: self.name(column), role: Role::Ignore }).collect();
        preview.rows = rows.iter().map(|row| (0..shown).map(|column| shorten(row.cell(column))).collect()).collect();
    }

    /// A column's name, or its number if it has none.
    fn name(&self, column: usize) -> String {
        let name = self.header.as_ref().and_then(|names| names.get(column)).filter(|name| !name.is_empty());
        name.map_or_else(|| (column + 1).to_string(), |name| shorten(name))
    }

    fn key(&self, column: usize) -> &str {
        self.keys.get(column).map_or("", String::as_str)
    }

    /// The sampled cells of a column.
    fn cells(&self, column: usize) -> impl Iterator<Item = &str> + Clone {
        self.sample.iter().map(move |row| row.cell(column))
    }

    /// The share of a column's sampled values for which `holds`. It is 0 if there are none.
    fn share(&self, column: usize, holds: fn(&str) -> bool) -> f64 {
        let values = || self.cells(column).filter(|cell| !is_missing(cell));
        values().filter(|cell| holds(cell)).count() as f64 / values().count().max(1) as f64
    }

    /// The decimal mark of `columns`: the user's, or the first that a number shows.
    fn decimal(&self, columns: std::ops::Range<usize>) -> Option<Decimal> {
        fn cells<'r>(row: &'r Row, columns: &std::ops::Range<usize>) -> impl Iterator<Item = &'r str> {
            row.iter().take(columns.end).skip(columns.start)
        }
        let shown = |row: &Row| cells(row, &columns).find_map(|cell| shown_mark(cell).filter(|_| is_number(cell)));
        let has_comma = || self.sample.iter().any(|row| cells(row, &columns).any(|cell| cell.contains(',')));
        let anywhere = || {
            let mut rows = self.body.clone();
            std::iter::from_fn(|| Some(shown(rows.next().ok()??))).flatten().next()
        };
        let by_separator = || (self.separator == Separator::Semicolon).then_some(Decimal::Comma);
        let mark = self.input.options.decimal.or_else(|| self.sample.iter().find_map(shown));
        mark.or_else(|| has_comma().then(|| anywhere().or_else(by_separator))?)
    }

    /// Whether `row` is the header again, as in files that were joined.
    #[inline]
    fn repeats_header(&self, row: &Row) -> bool {
        self.header.as_ref().is_some_and(|names| names.len() > 1 && row.iter().eq(names.iter().map(String::as_str)))
    }

    fn misfit(&self, row: &Row, width: usize) -> ReadError {
        let others = if self.header.is_some() { "the header has" } else { "most rows have" };
        let (cells, separator) = (counted(row.cells.len() as u64, "cell"), self.separator);
        ReadError::new(format!("the row has {cells} where {others} {width} (separator: {separator})"))
    }
}

/// The number of empty columns to the left of a table. A triangle's empty cells are its own.
fn indent(rows: &[Row]) -> usize {
    let empty =
        || rows.iter().filter(|row| row.filled() > 1).map(|row| row.iter().take_while(|c| c.is_empty()).count());
    if empty().next() < empty().next_back() { 0 } else { empty().min().unwrap_or(0) }
}

fn is_distinct<'a>(mut cells: impl Iterator<Item = &'a str>) -> bool {
    let mut seen = FxHashSet::default();
    cells.all(|cell| seen.insert(cell))
}

/// Whether the cells count up in ones, from 0 or 1.
fn counts_up<'a>(cells: impl Iterator<Item = &'a str> + Clone) -> bool {
    [0, 1].into_iter().any(|first| cells.clone().zip(first..).all(|(cell, number)| whole(cell) == Some(number)))
}
