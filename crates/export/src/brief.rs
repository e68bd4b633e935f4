//! A brief in each of its forms. The three for reading are one [`Outline`], set three ways.

mod outline;
mod text;
mod workbook;

use crate::output::extension;
use crate::{Format, Output, RowWriter, printable};
use outline::Outline;
use serde_json::json;
use shiwake_library::{Brief, Error};
use shiwake_report::Wording;
use std::io::Write;
use std::path::Path;

/// The form of a brief.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BriefForm {
    /// For chat.
    Markdown,
    /// For mail: one file with no script, whose styles are all inline.
    Html,
    /// Plain text, a workbook to mark, one JSON object, or a row for each article.
    Other(Format),
}

impl BriefForm {
    /// The form of this name or extension, in any case.
    pub fn named(name: &str) -> Option<Self> {
        match name.to_lowercase().as_str() {
            "md" | "markdown" => Some(Self::Markdown),
            "html" | "htm" => Some(Self::Html),
            "txt" => Some(Self::Other(Format::Text)),
            other => Format::named(other).map(Self::Other),
        }
    }

    /// The form that a file's extension names.
    ///
    /// # Errors
    /// If it names none.
    pub fn of_path(path: &Path) -> Result<Self, Error> {
        let unknown = || {
            Error::Request(format!(
                "{}: a brief is written as .md, .html, .txt, .xlsx, .csv or .json",
                path.display()
            ))
        };
        match extension(path).as_str() {
            "" => Ok(Self::Other(Format::Text)),
            named => Self::named(named).ok_or_else(unknown),
        }
    }

    /// The format to open its [`Output`] with.
    pub fn format(self) -> Format {
        if let Self::Other(format) = self { format } else { Format::Text }
    }
}

/// Writes a brief in the language of `out`, and finishes that.
///
/// # Errors
/// If writing fails, or `out` is one of the desk's own files.
pub fn write_brief(brief: &Brief, form: BriefForm, mut out: Output) -> Result<(), Error> {
    out.spare(brief)?;
    let wording = Wording::of(out.lang);
    let outline = || Outline::new(brief, &wording);
    let page = match form {
        BriefForm::Markdown => text::markdown(&outline()),
        BriefForm::Html => {
            shiwake_report::render_mail(out.lang, &outline()).map_err(std::io::Error::other)?
        }
        BriefForm::Other(Format::Text) => text::plain(&outline()),
        BriefForm::Other(Format::Xlsx) => return workbook::write(brief, &wording, out),
        BriefForm::Other(Format::Json) => return out.finish_with_object(brief),
        BriefForm::Other(_) => return write_rows(brief, out),
    };
    out.write_all(page.as_bytes())?;
    out.finish()
}

/// `desk mark` reads these rows back too.
fn write_rows(brief: &Brief, out: Output) -> Result<(), Error> {
    let rows = brief.sections.iter().flat_map(|section| {
        let picks = section.stories.iter().flat_map(|story| story.articles.iter().map(|clip| (Some(story.status), clip)));
        picks.chain(section.maybes.iter().map(|clip| (None, clip))).map(|(status, clip)| {
            json!({ "article": clip.article, "watch": section.watch, "mark": null, "reason": clip.reason, "words": clip.words,
                "story_number": clip.story, "story_status": status, "title": printable(&clip.title), "date": clip.date, "time": clip.time,
                "url": clip.url, "outlet": clip.outlet.as_deref().map(printable), "listed_watch": section.watch })
        })
    });
    RowWriter::write_all(out, &["article", "watch", "mark"], rows)
}
