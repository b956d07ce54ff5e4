//! Reports as people read them: a [`Document`] of sentences, figures and tables.
//!
//! The page shows a document and the command line prints or writes the same one, so each figure is written once.

pub mod difference_files;
pub mod figure;
pub mod pages;
pub mod paragraph;
pub mod table;

use std::sync::Arc;

pub use figure::Figure;
pub use table::{Cell, Row, Table};

use crate::analysis::Report;
use crate::analysis::difference::WriteDifference;
use crate::analysis::drawing::Drawing;
use crate::request::Request;

/// What a click asks for: options of a [`Request`], each with its new text.
pub type Pick = Vec<(&'static str, String)>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Document {
    /// The answer, in a plain sentence or two.
    pub headline: String,
    pub sections: Vec<Section>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Section {
    /// No other section of the document has it. Exported files are named after it.
    pub id: String,
    pub title: String,
    pub text: String,
    /// What can be clicked. Only the page shows it.
    pub hint: &'static str,
    pub figure: Option<Figure>,
    /// Networks to draw. The page puts them on a canvas, and an export makes a figure of them.
    pub picture: Option<Picture>,
    pub table: Option<Table>,
    /// Files too large to make unasked.
    pub files: Vec<Attachment>,
    pub layout: Layout,
}

/// How much room a section and its table deserve.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    /// The full width.
    #[default]
    Main,
    /// The full width. The figure says all that the table does, so the page folds the table away.
    Pictured,
    /// Half the width, with the table folded away if there is a figure.
    Aside,
}

/// One drawing of two networks, or a drawing of each.
#[derive(Clone, Debug)]
pub struct Picture {
    pub drawings: Vec<Arc<Drawing>>,
    /// One name if there is only one network.
    pub names: Vec<String>,
}

/// A drawing is made once and never changed, so its address tells it from another.
impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        self.names == other.names && self.drawings.iter().map(Arc::as_ptr).eq(other.drawings.iter().map(Arc::as_ptr))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Attachment {
    pub label: &'static str,
    pub file_name: String,
    pub job: WriteDifference,
}

impl Section {
    pub fn new(id: &str, title: impl Into<String>, text: impl Into<String>) -> Self {
        Section { id: id.into(), title: title.into(), text: text.into(), ..Section::default() }
    }

    pub fn figure(self, figure: Figure) -> Self {
        Section { figure: Some(figure), ..self }
    }

    pub fn table(self, table: Table) -> Self {
        Section { table: Some(table), ..self }
    }

    pub fn hint(self, hint: &'static str) -> Self {
        Section { hint, ..self }
    }

    pub fn layout(self, layout: Layout) -> Self {
        Section { layout, ..self }
    }

    /// Its table, unless that is only the head of an attachment.
    pub fn whole_table(&self) -> Option<&Table> {
        self.table.as_ref().filter(|_| self.files.is_empty())
    }

    /// Its figure, or its picture as one.
    pub fn to_figure(&self) -> Option<Figure> {
        self.figure.clone().or_else(|| self.picture.as_ref().map(|picture| figure::network::draw(picture, false)))
    }
}

impl Document {
    pub fn of(report: &Report, request: &Request) -> Self {
        match report {
            Report::Profile(profile) => pages::profile::document(profile),
            Report::Compare(comparison) => pages::compare::document(comparison),
            Report::Rank(ranking) => pages::rank::document(ranking),
            Report::Study(study) => pages::study::document(study),
            Report::Matrix(matrix) => pages::matrix::document(matrix),
            Report::Timeline(timeline) => pages::timeline::document(timeline, request.measure),
            Report::Playground(playground) => pages::playground::document(playground),
        }
    }
}

/// A report as the command line prints it and the page downloads it.
pub fn json(report: &impl serde::Serialize) -> String {
    serde_json::to_string_pretty(report).expect("a report has only text keys") + "\n"
}
