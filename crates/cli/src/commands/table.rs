//! `shiwake table`

use crate::Context;
use crate::flags::{ClusterCountFlags, FileFlags, OutputFlags, ReportFlags, Written};
use anyhow::Result;
use clap::{Args, ValueEnum};
use shiwake_library::{Scale, TableOptions};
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
    let files = Written::new(&flags.output).with_report(&flags.report).open(&[], context)?;
    let options = TableOptions {
        read: flags.files.options(files.paths.clone()),
        columns: flags.columns.clone(),
        exclude: flags.exclude.clone(),
        keep_totals: flags.keep_totals,
        scale: match flags.scale {
            ScaleFlag::Standard => Scale::Standard,
            ScaleFlag::Share => Scale::Share,
            ScaleFlag::None => Scale::None,
        },
        slices: flags.init == Init::Slices,
        k: flags.count.k.unwrap_or_default(),
        seed: flags.count.seed.unwrap_or_default(),
    };
    files.write_with_report(&context.session.table(&flags.file, &options)?)
}
