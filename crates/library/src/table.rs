//! Clustering the rows of a numeric table.

use crate::Sources;
use crate::{
    Error, K, MAX_LISTED, Note, Provenance, ReadOptions, Run, Scale, Session, Trait, path_text,
    rounded,
};
use serde::Serialize;
use shiwake_corpus::{Table, TableSelection, read_table};
use shiwake_fitting::{TableFit, TableSettings};
use std::path::Path;

/// What [`Session::table`] is asked for.
#[derive(Clone, Debug, Default)]
pub struct TableOptions {
    /// How the file is read.
    pub read: ReadOptions,
    /// The columns to cluster by. With none, every numeric one that is no key.
    pub columns: Vec<String>,
    /// Names of rows or columns to leave out.
    pub exclude: Vec<String>,
    /// Whether to keep total rows such as 全国 and 合計.
    pub keep_totals: bool,
    /// How values are made comparable.
    pub scale: Scale,
    /// Whether k-means starts from consecutive slices of the rows, as in the textbook.
    pub slices: bool,
    /// The number of clusters.
    pub k: K,
    /// The seed.
    pub seed: u32,
}

/// One row of the table.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TableRow<'a> {
    /// Its name.
    pub id: &'a str,
    /// Its cluster's number.
    pub cluster: usize,
    /// That cluster's name.
    pub cluster_name: &'a str,
    /// 1 at the centre, and 0 halfway to the next.
    pub fit: f64,
    /// The next nearest cluster.
    pub second: Option<usize>,
    /// What it was read from.
    #[serde(flatten)]
    pub input: Provenance<'a, Option<&'a crate::Article>>,
    /// Its value in each of the columns that were used.
    #[serde(skip)]
    pub values: &'a [f64],
}

/// A cluster of rows.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TableCluster {
    /// Its number.
    pub id: usize,
    /// Its name.
    pub name: String,
    /// The number of its rows.
    pub size: usize,
    /// The columns that set it apart, with arrows.
    pub keywords: Vec<String>,
    /// The names of its rows.
    pub members: Vec<String>,
    /// Every column, the most telling first.
    pub profile: Vec<Trait>,
}

/// All of a table's result but its rows.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TableSummary {
    /// The number of rows.
    pub rows: usize,
    /// How values were made comparable.
    pub scale: Scale,
    /// The columns that were used.
    pub columns: Vec<String>,
    /// The total rows that were left out.
    pub left_out: Vec<String>,
    /// Largest first.
    pub clusters: Vec<TableCluster>,
    /// How it was made.
    pub run: Run,
    /// The columns that are no measures.
    pub unused_columns: Vec<String>,
    /// The rows and columns that the user left out.
    pub excluded: Vec<String>,
}

/// The result of [`Session::table`].
#[derive(Debug)]
pub struct TableResult {
    /// All but the rows.
    pub summary: TableSummary,
    session: Session,
    table: Table,
    fit: TableFit,
    pub(crate) sources: Sources,
}

impl Session {
    /// Clusters the rows of a numeric table in a CSV file or a workbook.
    ///
    /// # Errors
    /// If the file is no such table, or k is above the number of different rows.
    pub fn table(&self, path: &Path, options: &TableOptions) -> Result<TableResult, Error> {
        self.run(|| {
            let TableOptions { columns, exclude, keep_totals, scale, slices, k, seed, read } =
                options.clone();
            let table = read_table(
                path,
                &read,
                &TableSelection { columns, exclude: exclude.clone(), keep_totals },
            )?;
            table.notes.iter().cloned().for_each(|note| self.note(Note::Reading(note)));
            self.note(Note::TableColumns {
                id: table.id_column.clone(),
                used: table.columns.clone(),
                unused: table.unused_columns.clone(),
            });
            if !table.left_out.is_empty() {
                self.note(Note::TotalsLeftOut(table.left_out.clone()));
            }
            let fit = TableFit::new(
                &table,
                &TableSettings {
                    scale,
                    slices,
                    clustering: shiwake_clustering::Settings { k, seed, ..Default::default() },
                },
            )?;
            if fit.choice.automatic {
                self.note(Note::ChoseK(fit.choice.clone()));
            }
            let describe = |(id, group): (usize, &Vec<usize>)| TableCluster {
                id,
                name: fit.names[id].clone(),
                size: group.len(),
                keywords: fit.keywords[id].clone(),
                members: group.iter().map(|&row| table.rows[row].id.clone()).collect(),
                profile: fit.profiles[id].clone(),
            };
            let summary = TableSummary {
                rows: table.rows.len(),
                scale,
                columns: table.columns.clone(),
                left_out: table.left_out.clone(),
                clusters: fit.groups.iter().enumerate().map(describe).collect(),
                run: Run {
                    inputs: vec![path_text(path)],
                    seed,
                    k: Some(fit.choice.clone()),
                    ..Run::bare(self)
                },
                unused_columns: table.unused_columns.clone(),
                excluded: exclude,
            };
            Ok(TableResult {
                summary,
                session: self.clone(),
                table,
                fit,
                sources: Sources::default().and_files([path.to_owned()]),
            })
        })
    }
}

impl TableResult {
    /// The session that made it.
    pub fn session(&self) -> &Session {
        &self.session
    }

    fn row(&self, index: usize) -> TableRow<'_> {
        let (row, placement) = (&self.table.rows[index], &self.fit.placements[index]);
        let (place, taken) =
            ((&*row.source, row.sheet.as_deref(), Some(row.row)), &crate::result_fields::CLUSTER);
        TableRow {
            id: &row.id,
            cluster: placement.nearest,
            cluster_name: &self.fit.names[placement.nearest],
            fit: rounded(placement.fit),
            second: placement.second,
            input: Provenance {
                article: None,
                place,
                fields: &row.fields,
                taken,
                with_text: false,
            },
            values: &row.values,
        }
    }

    /// The rows, in input order.
    pub fn rows(&self) -> impl Iterator<Item = TableRow<'_>> {
        (0..self.table.rows.len()).map(|index| self.row(index))
    }

    /// The rows for a report, each with its place on the map.
    ///
    /// # Errors
    /// If no thread can be started.
    pub fn listing(&self) -> Result<Vec<(TableRow<'_>, [f32; 2])>, Error> {
        let (seed, count) = (self.summary.run.seed, self.table.rows.len());
        let shown = shiwake_clustering::sample(count, MAX_LISTED, seed);
        if shown.len() < count {
            self.session.note(Note::ListedSample(shown.len()));
        }
        let places = self.session.run(|| Ok(self.fit.map(&shown, seed)))?;
        Ok(shown.into_iter().map(|index| self.row(index)).zip(places).collect())
    }
}

impl crate::Sourced for TableResult {
    fn sources(&self) -> Sources {
        self.sources.clone()
    }
}
