//! The HTML report: one file to explore and pass on.

mod document;
mod front_page;
mod pages;
mod privacy;

use crate::output::{extension, is_other_format};
use crate::{Format, Lang};
use shiwake_library::{AtomicFile, Error, Sourced, Sources};
use std::path::Path;

/// What a report holds, and its language.
#[derive(Clone, Debug, Default)]
pub struct ReportOptions {
    /// The language of its own wording.
    pub lang: Lang,
    /// Whether it holds whole texts, not excerpts.
    pub full_text: bool,
    /// The user's columns that it holds, beside the one that the clusters are counted against.
    pub columns: Vec<String>,
    /// Whether the run replaced a file that it read, so that its command would not repeat it.
    pub replaced_input: bool,
}

impl ReportOptions {
    /// Opens the file for a report, which finds a bad path before the work is done.
    ///
    /// # Errors
    /// If its name is not that of a web page, or it cannot be written there.
    pub fn create(path: &Path) -> Result<AtomicFile, Error> {
        let extension = extension(path);
        if Format::named(&extension).is_some() || extension == "txt" || is_other_format(&extension)
        {
            return Err(Error::Request(format!(
                "{}: `report` writes a web page, so name it .html; for data use `output`",
                path.display()
            )));
        }
        Sources::default().check_output(path)?;
        Ok(AtomicFile::create(path)?)
    }
}

/// Japanese in a Japanese locale, and English otherwise.
pub fn locale_lang() -> Lang {
    if sys_locale::get_locale().is_some_and(|locale| locale.starts_with("ja")) {
        Lang::Ja
    } else {
        Lang::En
    }
}

/// A result that has a report.
pub trait Report: Sourced {
    /// The report's HTML.
    ///
    /// # Errors
    /// If no article has one of the columns, or an input that was too large to hold has changed.
    fn report(&self, options: &ReportOptions) -> Result<String, Error>;

    /// Writes the report to a file.
    ///
    /// # Errors
    /// As [`Self::report`] and [`ReportOptions::create`].
    fn write_report(&self, path: &Path, options: &ReportOptions) -> Result<(), Error> {
        self.sources().check_output(path)?;
        Ok(ReportOptions::create(path)?.commit_bytes(self.report(options)?.as_bytes())?)
    }
}
