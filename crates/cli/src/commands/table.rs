//! `shiwake table`

use crate::Context;
use crate::flags::{ClusterCountFlags, FileFlags, OutputFlags};
use crate::output::report::{self, MAX_DOCUMENTS, ReportFlags};
use crate::output::row::{Row, add_input, rounded, row};
use crate::output::rows::RowWriter;
use crate::output::text::{cells, counted, printable, write_table};
use crate::output::{Format, Output};
use anyhow::Result;
use clap::{Args, ValueEnum};
use shiwake_clustering::{Scale, Settings, sample};
use shiwake_corpus::{Table, TableOptions, read_table};
use shiwake_pipeline::{TableFit, TableSettings};
use shiwake_report::Page;
use std::io::Write;
use std::path::PathBuf;

#[derive(Clone, Copy, Debug, ValueEnum)]
enum ScaleFlag {
    /// Divide each column by its standard deviation
    Standard,
    /// Divide each row by its sum
    Share,
    /// Use the values as they are
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Init {
    /// The best of ten random, well-spread starts
    Spread,
    /// Consecutive slices of the rows, as in the textbook
    Slices,
}

#[derive(Debug, Args)]
pub struct Flags {
    /// A CSV or TSV file, a workbook, or - for standard input
    file: PathBuf,
    /// The columns to cluster by [default: every numeric one]
    #[arg(long, value_name = "A,B,…", value_delimiter = ',')]
    columns: Vec<String>,
    /// Leave out the rows or columns of these names
    #[arg(long, value_name = "NAME,…", value_delimiter = ',')]
    exclude: Vec<String>,
    /// Keep total rows such as 全国 and 合計
    #[arg(long)]
    keep_totals: bool,
    /// How values are made comparable
    #[arg(long, default_value = "standard")]
    scale: ScaleFlag,
    /// How k-means starts
    #[arg(long, default_value = "spread")]
    init: Init,
    #[command(flatten)]
    count: ClusterCountFlags,
    #[command(flatten)]
    files: FileFlags,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    report: ReportFlags,
}

pub fn run(flags: &Flags, context: &Context) -> Result<()> {
    let read = flags.files.options(&flags.output.files(&[&flags.report.report], &[])?);
    let options = TableOptions {
        columns: flags.columns.clone(),
        exclude: flags.exclude.clone(),
        keep_totals: flags.keep_totals,
    };
    let table = read_table(&flags.file, &read, &options)?;
    let (out, report) = (flags.output.open()?, flags.report.open()?);
    if !table.left_out.is_empty() {
        context.status.note(format!(
            "left out the total rows {}; --keep-totals keeps them",
            table.left_out.join(", ")
        ));
    }
    let scale = match flags.scale {
        ScaleFlag::Standard => Scale::Standard,
        ScaleFlag::Share => Scale::Share,
        ScaleFlag::None => Scale::None,
    };
    let mut settings = TableSettings {
        scale,
        slices: flags.init == Init::Slices,
        clustering: Settings::default(),
    };
    flags.count.apply(&mut settings.clustering);
    let fit = TableFit::new(&table, &settings)?;
    context.status.note_choice(&fit.choice);

    let seed = settings.clustering.seed;
    let summary = row! {
        "rows": table.rows.len(),
        "scale": scale,
        "columns": table.columns,
        "left_out": table.left_out,
        "clusters": (0..fit.groups.len()).map(|id| describe(&table, &fit, id)).collect::<Vec<_>>(),
        "run": report::run(std::slice::from_ref(&flags.file), seed, &[], row! { "k": fit.choice }),
    };
    if let Some(report) = report {
        let shown = sample(table.rows.len(), MAX_DOCUMENTS, seed);
        let on_map = |(&index, [x, y]): (&usize, [f32; 2])| {
            let mut row = result_row(&table, &fit, index);
            row.extend(row! { "x": rounded(x), "y": rounded(y) });
            row
        };
        let mut data = summary.clone();
        data.extend(row! { "documents": shown.iter().zip(fit.map(&shown, seed)).map(on_map).collect::<Vec<_>>() });
        report.write(Page::Table, &data)?;
    }
    if out.format == Format::Text {
        return write_text(out, &table, &fit);
    }
    let mut writer = RowWriter::new(out, Some("documents"));
    let with_input = |(index, source): (usize, &shiwake_corpus::TableRow)| {
        let mut row = result_row(&table, &fit, index);
        add_input(
            &mut row,
            (&source.source, source.sheet.as_deref(), Some(source.row)),
            &source.fields,
        );
        row
    };
    let rows: Vec<Row> = table.rows.iter().enumerate().map(with_input).collect();
    rows.iter().for_each(|row| writer.expect(row));
    writer.write_all(rows.into_iter())?;
    writer.finish(Some(&summary))
}

fn members<'t>(table: &'t Table, fit: &TableFit, cluster: usize) -> Vec<&'t str> {
    fit.groups[cluster].iter().map(|&row| table.rows[row].id.as_str()).collect()
}

fn describe(table: &Table, fit: &TableFit, id: usize) -> Row {
    row! {
        "id": id,
        "name": fit.names[id],
        "size": fit.groups[id].len(),
        "keywords": fit.keywords[id],
        "members": members(table, fit, id),
        "profile": fit.profiles[id],
    }
}

fn result_row(table: &Table, fit: &TableFit, index: usize) -> Row {
    let placement = &fit.placements[index];
    row! {
        "id": table.rows[index].id,
        "cluster": placement.nearest,
        "cluster_name": fit.names[placement.nearest],
        "fit": rounded(placement.fit),
        "second": placement.second,
    }
}

fn write_text(mut out: Output, table: &Table, fit: &TableFit) -> Result<()> {
    let (rows, columns) =
        (counted(table.rows.len(), "row"), counted(table.columns.len(), "column"));
    out.headline(format!("{rows} in {}, by {columns}", counted(fit.groups.len(), "cluster")))?;
    let figure = |value: f64| {
        if value.abs() >= 1000.0 { format!("{value:.0}") } else { format!("{value:.3}") }
    };
    for (id, group) in fit.groups.iter().enumerate() {
        out.heading(id, &fit.names[id], &counted(group.len(), "row"))?;
        writeln!(out, "   {}", printable(&members(table, fit, id).join(" ")))?;
        let traits = fit.profiles[id].iter().take(fit.keywords[id].len());
        let lines = traits.map(|t| {
            cells![
                format!("{:+.1} sd", t.z),
                figure(t.mean),
                "against",
                figure(t.overall),
                t.column
            ]
        });
        write_table(&mut out, "   ", ">>>><", &lines.collect::<Vec<_>>())?;
    }
    out.finish()
}
