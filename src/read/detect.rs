//! Decodes a file's text, and tells its format from its content.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use super::number::is_one_of;
use super::{ReadError, line_at, lines, table};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Table,
    Xml,
    Json,
    Gml,
    Pajek,
    MatrixMarket,
    Sif,
}

/// Files that people mistake for ones that are read: where their mark is, the mark, and their name.
const BINARY: &[(usize, &[u8], &str)] = &[
    (0, b"BZh91AY", "a bzip2 archive"),
    (0, b"\xfd7zXZ", "an xz archive"),
    (0, b"7z\xbc\xaf", "a 7z archive"),
    (0, b"\x28\xb5\x2f\xfd", "a Zstandard archive"),
    (0, b"Rar!\x1a", "a RAR archive"),
    (257, b"ustar\0", "a tar archive"),
    (257, b"ustar  \0", "a tar archive"),
    (0, b"\xd0\xcf\x11\xe0", "an old or encrypted Excel workbook"),
    (0, b"\x93NUMPY", "a NumPy array"),
    (0, b"MATLAB 5.0 MAT", "a MATLAB file"),
    (0, b"MATLAB 7.3 MAT", "a MATLAB file"),
    (0, b"\x89HDF", "an HDF5 file"),
    (0, b"PAR1\x15", "a Parquet file"),
    (0, b"%PDF-", "a PDF document"),
];

pub fn unsupported(what: &str) -> ReadError {
    ReadError::new(format!("it is {what}, which Netkin does not read; save the network as CSV or GraphML"))
}

pub fn decode<'a>(bytes: &'a [u8], notes: &mut Vec<String>) -> Result<Cow<'a, str>, ReadError> {
    if let Some((.., name)) =
        BINARY.iter().find(|(at, mark, _)| bytes.get(*at..).is_some_and(|rest| rest.starts_with(mark)))
    {
        return Err(unsupported(name));
    }
    let text = match std::str::from_utf8(bytes) {
        Ok(text) => text.trim_start_matches('\u{feff}').into(),
        Err(error) => {
            // The detector is slow, and learns nothing from the plain text before the first odd byte.
            let rest = &bytes[error.valid_up_to().saturating_sub(1 << 16)..];
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(&rest[..rest.len().min(1 << 20)], rest.len() <= 1 << 20);
            let (text, encoding, broken): (_, &Encoding, _) = detector.guess(None, Utf8Detection::Deny).decode(bytes);
            if broken && !text.contains('\0') {
                let line = line_at(&text, text.find('\u{fffd}').unwrap_or(0));
                return Err(ReadError::new(format!("the text is not valid {}", encoding.name())).at(line));
            }
            notes.push(format!("Read the text as {}.", encoding.name()));
            text
        }
    };
    match first_zero(&text) {
        Some(at) => {
            Err(ReadError::new("it holds a zero byte, so it is not text; save it as UTF-8").at(line_at(&text, at)))
        }
        None if text.trim_start().is_empty() => Err(ReadError::new("the file is empty")),
        None => Ok(text),
    }
}

#[inline(never)]
fn first_zero(text: &str) -> Option<usize> {
    memchr::memchr(0, text.as_bytes())
}

/// The text inside a Markdown fence, as it is pasted from a chat or a page. Its lines keep their numbers.
pub fn unfence(text: &str) -> &str {
    let inner = text.strip_prefix("```").and_then(|rest| rest.trim_end().strip_suffix("```"));
    inner.map_or(text, |inner| inner.trim_start_matches(|c| c != '\n' && c != '\r'))
}

pub fn format(text: &str, ending: &str) -> Result<Format, ReadError> {
    let head = text.trim_start();
    let head = &head[..head.floor_char_boundary(1 << 16)];
    let mut plain = lines(head).map(|(_, line)| line).filter(|line| !line.starts_with(['#', '%'])).peekable();
    let first = plain.peek().copied().unwrap_or("");
    let first_word = first.split([' ', '\t', ',']).next().unwrap_or("");
    if starts_with(head.trim_start_matches('%'), "matrixmarket") {
        Ok(Format::MatrixMarket)
    } else if ["<?xml", "<!", "<graph", "<gexf", "<html"].iter().any(|start| starts_with(head, start)) {
        Ok(Format::Xml)
    } else if is_json(past_comments(head)) {
        Ok(Format::Json)
    } else if table::is_header_line(first) {
        Ok(Format::Table)
    } else if first == "LEDA.GRAPH" {
        Err(unsupported("a LEDA graph"))
    } else if is_one_of(first_word, &["dl"]) && (ending == "dl" || head.to_lowercase().contains("data:")) {
        Err(unsupported("a UCINET DL file"))
    } else if let Some(name) = other_format(first) {
        Err(unsupported(name))
    } else if is_dot(head) {
        Err(unsupported("a Graphviz DOT file"))
    } else if plain.take(50).any(|line| starts_with(line, "*vertices")) {
        Ok(Format::Pajek)
    } else if is_gml(head) {
        Ok(Format::Gml)
    } else {
        Ok(if ending == "sif" { Format::Sif } else { Format::Table })
    }
}

fn starts_with(text: &str, start: &str) -> bool {
    text.get(..start.len()).is_some_and(|text| text.eq_ignore_ascii_case(start))
}

fn other_format(first: &str) -> Option<&'static str> {
    let starts = [
        ("nodedef>", "a GDF file"),
        ("(tlp ", "a Tulip file"),
        ("*node data", "a VNA file"),
        ("*tie data", "a VNA file"),
    ];
    starts.into_iter().find(|(start, _)| starts_with(first, start)).map(|(_, name)| name)
}

fn is_json(head: &str) -> bool {
    let mut marks = head.chars().filter(|c| !c.is_whitespace());
    matches!([marks.next(), marks.next()], [Some('{'), Some('"' | '}')] | [Some('['), Some('{' | '[' | ']')])
}

fn past_comments(mut rest: &str) -> &str {
    while ["//", "/*", "#"].iter().any(|mark| rest.starts_with(mark)) {
        let end = if rest.starts_with("/*") { "*/" } else { "\n" };
        rest = rest.split_once(end).map_or("", |(_, rest)| rest.trim_start());
    }
    rest
}

/// Whether the first statement opens a graph with a brace.
fn is_dot(head: &str) -> bool {
    let Some((opening, _)) = past_comments(head).split_once('{') else { return false };
    let mut words = opening.split_whitespace().skip_while(|word| is_one_of(word, &["strict"]));
    words.next().is_some_and(|word| is_one_of(word, &["graph", "digraph"]))
        && (words.next().is_none_or(|name| name.starts_with('"')) || words.next().is_none())
}

/// Whether a line starts with `graph`, and a bracket comes next.
fn is_gml(head: &str) -> bool {
    head.match_indices('[').take(3).any(|(at, _)| {
        let before = head[..at].trim_end();
        let word = before.rsplit(char::is_whitespace).next().unwrap_or("");
        is_one_of(word, &["graph"])
    })
}
