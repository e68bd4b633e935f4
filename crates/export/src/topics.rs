//! A result of topics, in every format.

mod listing;
mod workbook;

use crate::text::{cells, or_dash, short, write_table};
use crate::{Export, Format, Output, RowWriter, printable};
use shiwake_library::{Error, Fit, Model, TopicRow};
use std::io::Write;

impl Export for Fit {
    fn write(&self, out: Output) -> Result<(), Error> {
        out.spare(self)?;
        match out.format {
            Format::Xlsx => workbook::write(self, out),
            Format::Text if !self.is_assigned() || self.cross_table().is_some() => {
                listing::write(self, out)
            }
            _ if self.is_assigned() => {
                let mut writer = AssignmentWriter::new(out)?;
                self.for_each_shape(|row| writer.expect(&row));
                self.for_each_row(|row| writer.write(&row))?;
                writer.finish()
            }
            _ => {
                let mut writer = RowWriter::of_documents(out);
                self.for_each_shape(|row| writer.expect(&row));
                self.for_each_row(|row| writer.write(&row))?;
                writer.finish_with(|| self.summary())
            }
        }
    }
}

/// The clusters of a model, as text.
impl Export for Model {
    fn write(&self, mut out: Output) -> Result<(), Error> {
        let mut lines = Vec::new();
        for cluster in self.clusters() {
            lines.push(cells![cluster.id, cluster.name, cluster.terms().join(" ")]);
            let parts = cluster.subtopics.iter().enumerate();
            lines.extend(parts.map(|(at, part)| {
                cells![
                    format!("{}.{at}", cluster.id),
                    part.name,
                    shiwake_library::Keyword::terms(&part.keywords).join(" ")
                ]
            }));
        }
        write_table(&mut out, "", "><", lines)?;
        out.finish()
    }
}

/// The rows of articles that a model sorts, written as they come. In text, each has one line.
pub struct AssignmentWriter(Result<RowWriter, Output>);

impl AssignmentWriter {
    /// Starts the result.
    ///
    /// # Errors
    /// If writing fails.
    pub fn new(mut out: Output) -> Result<Self, Error> {
        // On a pipe, each article in has one line out.
        if out.format == Format::Text && out.is_file {
            out.headline("id, cluster, name, title")?;
        }
        Ok(Self(if out.format == Format::Text { Err(out) } else { Ok(RowWriter::new(out)) }))
    }

    fn expect(&mut self, row: &TopicRow) {
        self.0.iter_mut().for_each(|writer| writer.expect(row));
    }

    fn write(&mut self, row: &TopicRow) -> Result<(), Error> {
        let out = match &mut self.0 {
            Ok(writer) => return writer.write(row),
            Err(out) => out,
        };
        let (name, novel) = (
            printable(row.cluster_name.unwrap_or("no cluster")),
            if row.novel == Some(true) { " (novel)" } else { "" },
        );
        Ok(writeln!(
            out,
            "{}\t{}\t{name}{novel}\t{}",
            printable(row.input.article.handle().text()),
            or_dash(row.cluster),
            title(row)
        )?)
    }

    /// Writes rows, and passes them on at once.
    ///
    /// # Errors
    /// As [`RowWriter::write`].
    pub fn write_batch(&mut self, rows: &[TopicRow]) -> Result<(), Error> {
        let is_alike = |a: &TopicRow, b: &TopicRow| {
            a.input.fields.names().eq(b.input.fields.names())
                && a.input.article.source == b.input.article.source
        };
        rows.chunk_by(is_alike).for_each(|alike| self.expect(&alike[0]));
        rows.iter().try_for_each(|row| self.write(row))?;
        Ok(self.0.as_mut().map_or_else(Write::flush, RowWriter::flush)?)
    }

    /// Ends the result.
    ///
    /// # Errors
    /// If writing fails.
    pub fn finish(self) -> Result<(), Error> {
        self.0.map_or_else(Output::finish, RowWriter::finish)
    }
}

/// An article's title for a line of text, with what it repeats.
fn title(row: &TopicRow) -> String {
    let repeats = row.duplicate_of.map(|id| format!("  (duplicate of {})", printable(id.text())));
    short(&row.input.article.headline()) + &repeats.unwrap_or_default()
}
