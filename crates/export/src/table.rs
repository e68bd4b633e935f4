//! The clusters of a numeric table, in every format.

use crate::sheet::{Sheet, workbook};
use crate::text::{cells, counted, write_table};
use crate::{Export, Format, Output, RowWriter, printable};
use serde_json::json;
use shiwake_library::{Error, TableResult, TableSummary};
use std::io::Write;

impl Export for TableResult {
    fn write(&self, out: Output) -> Result<(), Error> {
        out.spare(self)?;
        match out.format {
            Format::Text => write_text(&self.summary, out),
            Format::Xlsx => {
                let clusters = self.summary.clusters.iter().map(|c| json!({ "cluster": c.id, "name": c.name, "size": c.size, "keywords": c.keywords.join(" ") }));
                let rows = Sheet::of_rows(self.rows())?;
                rows.note_cuts(self.session());
                workbook(
                    out,
                    [rows.finish("result")?, Sheet::of_rows(clusters)?.finish("clusters")?],
                )
            }
            _ => {
                let mut writer = RowWriter::of_documents(out);
                self.rows().for_each(|row| writer.expect(&row));
                self.rows().try_for_each(|row| writer.write(&row))?;
                writer.finish_with(|| &self.summary)
            }
        }
    }
}

fn write_text(summary: &TableSummary, mut out: Output) -> Result<(), Error> {
    let (rows, columns) = (counted(summary.rows, "row"), counted(summary.columns.len(), "column"));
    out.headline(format!(
        "{rows} in {}, by {columns}",
        counted(summary.clusters.len(), "cluster")
    ))?;
    let figure = |value: f64| {
        if value.abs() >= 1000.0 { format!("{value:.0}") } else { format!("{value:.3}") }
    };
    for cluster in &summary.clusters {
        out.heading(cluster.id, &cluster.name, &counted(cluster.size, "row"))?;
        writeln!(out, "   {}", printable(&cluster.members.join(" ")))?;
        let traits = cluster.profile.iter().take(cluster.keywords.len());
        write_table(
            &mut out,
            "   ",
            ">>>><",
            traits.map(|t| {
                cells![
                    format!("{:+.1} sd", t.z),
                    figure(t.mean),
                    "against",
                    figure(t.overall),
                    t.column
                ]
            }),
        )?;
    }
    out.finish()
}
