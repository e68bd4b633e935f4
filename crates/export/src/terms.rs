//! Terms and vocabularies, in every format.

use crate::text::{cells, counted, write_table};
use crate::{Export, Format, Output, RowWriter, printable};
use shiwake_library::{Error, Fields, TermRow, Vocabulary};
use std::io::Write;

/// The terms that a fit keeps.
impl Export for Vocabulary {
    fn write(&self, mut out: Output) -> Result<(), Error> {
        out.spare(self)?;
        let kept = self.kept()?;
        if out.format != Format::Text {
            return RowWriter::write_all(out, &[], kept);
        }
        out.headline(format!(
            "{} in {}",
            counted(kept.len(), "term"),
            counted(self.articles(), "article")
        ))?;
        let lines = kept
            .iter()
            .map(|term| cells![term.index, term.df, format!("{:.3}", term.idf), term.term]);
        write_table(
            &mut out,
            "",
            ">>><",
            [cells!["index", "df", "idf", "term"]].into_iter().chain(lines),
        )?;
        out.finish()
    }
}

/// The terms that a fit drops.
#[derive(Debug)]
pub struct Dropped<'v>(pub &'v Vocabulary);

impl Export for Dropped<'_> {
    fn write(&self, mut out: Output) -> Result<(), Error> {
        out.spare(self.0)?;
        let dropped = self.0.dropped();
        if out.format != Format::Text {
            return RowWriter::write_all(out, &["term", "df", "idf", "dropped_by"], dropped);
        }
        out.headline(format!(
            "{} dropped from {}",
            counted(dropped.len(), "term"),
            counted(self.0.articles(), "article")
        ))?;
        let lines = dropped
            .iter()
            .map(|term| cells![term.df, format!("{:.3}", term.idf), term.dropped_by, term.term]);
        write_table(
            &mut out,
            "",
            ">><",
            [cells!["df", "idf", "dropped by", "term"]].into_iter().chain(lines),
        )?;
        out.finish()
    }
}

/// Each article's terms, written as they come.
pub struct TermWriter {
    rows: Result<RowWriter, Output>,
    is_table: bool,
}

impl TermWriter {
    /// Starts the result.
    ///
    /// # Errors
    /// If writing fails.
    pub fn new(mut out: Output) -> Result<Self, Error> {
        if out.format == Format::Text {
            out.headline("the terms of each article")?;
        }
        Ok(Self {
            is_table: out.format.is_table(),
            rows: if out.format == Format::Text { Err(out) } else { Ok(RowWriter::new(out)) },
        })
    }

    /// Writes one article's.
    ///
    /// # Errors
    /// If writing fails.
    pub fn write(&mut self, row: &TermRow) -> Result<(), Error> {
        match &mut self.rows {
            Ok(rows) if self.is_table => rows.write(&Fields(vec![
                ("id".into(), row.id.clone()),
                ("terms".into(), row.terms.join(" ").into()),
            ])),
            Ok(rows) => rows.write(row),
            Err(out) => Ok(writeln!(
                out,
                "{}\t{}",
                printable(row.id.text()),
                printable(&row.terms.join(" "))
            )?),
        }
    }

    /// Ends the result.
    ///
    /// # Errors
    /// If writing fails.
    pub fn finish(self) -> Result<(), Error> {
        self.rows.map_or_else(Output::finish, RowWriter::finish)
    }
}
