//! shiwake's results as text, rows, workbooks and reports.
//!
//! Every result is [`Export`], and most are [`Report`]. A file appears whole or not at all.

mod arrays;
mod brief;
mod clipping;
mod comparison;
mod desk;
mod evaluation;
mod inspection;
mod output;
mod report;
mod rows;
mod sheet;
mod stories;
mod table;
mod terms;
mod text;
mod topics;
mod watches;

pub use arrays::{write_matrix, write_points};
pub use brief::{BriefForm, write_brief};
pub use desk::{WithBodies, describe};
pub use output::{Format, Output};
pub use report::{Report, ReportOptions, locale_lang};
pub use rows::RowWriter;
pub use shiwake_report::{Lang, NOTICES, render_table as html_table};
pub use terms::{Dropped, TermWriter};
pub use text::printable;
pub use topics::AssignmentWriter;

use shiwake_library::Error;
use std::path::Path;

/// A result that can be written in every [`Format`].
pub trait Export {
    /// Writes it, and finishes `out`.
    ///
    /// # Errors
    /// If writing fails, it does not fit in a workbook, or `out` is a file that it was made from.
    fn write(&self, out: Output) -> Result<(), Error>;

    /// Writes it to a file, in the format that the extension names.
    ///
    /// # Errors
    /// As [`Self::write`] and [`Output::create`].
    fn write_file(&self, path: &Path) -> Result<(), Error> {
        self.write(Output::create(path, Format::of_path(path)?)?)
    }
}
