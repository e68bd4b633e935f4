//! A comparison, in every format.

use crate::text::{cells, counted, headed, write_table};
use crate::{Export, Format, Output, RowWriter, printable};
use shiwake_library::{Comparison, Error, RankedRun, clip};
use std::io::{self, Write};

/// With more settings that differ, they go below the table.
const MAX_SETTING_COLUMNS: usize = 3;

impl Export for Comparison {
    fn write(&self, mut out: Output) -> Result<(), Error> {
        out.spare(self)?;
        match out.format {
            Format::Json => out.finish_with_object(self),
            Format::Text => {
                write_text(self, &mut out).map_err(Error::from).and_then(|()| out.finish())
            }
            _ => RowWriter::write_all(out, &[], self.rows()),
        }
    }
}

fn write_text(comparison: &Comparison, out: &mut Output) -> io::Result<()> {
    let Comparison { runs, metrics, ranked_by, .. } = comparison;
    let (articles, seeds) =
        (counted(comparison.articles, "article"), counted(comparison.seeds as usize, "seed"));
    out.headline(format!(
        "{} on {articles}, {seeds} each, ranked by {ranked_by}",
        counted(runs.len(), "run")
    ))?;
    let keys = comparison.varied_keys();
    let (beside, below) =
        keys.split_at(if keys.len() <= MAX_SETTING_COLUMNS { keys.len() } else { 0 });
    let value = |run: &RankedRun, key: &str| clip(run.setting(key), 24).into_owned();

    let metrics: Vec<&str> = metrics.iter().map(|metric| metric.name()).collect();
    let header = headed(
        "#",
        [&["config"], beside, &["terms", "unclustered", "k"], &metrics, &["seconds"]].concat(),
    );
    let line = |run: &RankedRun| {
        let mut line = cells![
            format!("{}{}", run.rank, if run.within_noise == Some(true) { " ~" } else { "" }),
            run.base
        ];
        line.extend(beside.iter().map(|key| value(run, key)));
        line.extend(cells![run.terms, run.unclustered, run.k]);
        line.extend(
            run.scores.values().map(ToString::to_string).chain([format!("{:.2}", run.seconds)]),
        );
        line
    };
    writeln!(out)?;
    write_table(out, "", "<<>", [header].into_iter().chain(runs.iter().map(line)))?;
    if runs.iter().any(|run| run.within_noise == Some(true)) {
        writeln!(out, "\n~ marks a run whose gap to the first is within the noise of the seeds.")?;
    }

    let by_run =
        |title: &str| [headed(title, runs.iter().map(|run| format!("#{}", run.rank)))].into_iter();
    if !below.is_empty() {
        writeln!(out)?;
        write_table(
            out,
            "",
            "<",
            by_run("setting")
                .chain(below.iter().map(|key| headed(key, runs.iter().map(|run| value(run, key))))),
        )?;
    }
    if let Some(agreement) = &comparison.agreement {
        let lines = (1..).zip(agreement).map(|(rank, row)| {
            headed(format!("#{rank}"), row.iter().map(|ari| format!("{ari:.2}")))
        });
        writeln!(out)?;
        write_table(out, "", "<>", by_run("agreement (ARI)").chain(lines))?;
    }
    comparison.failed.iter().try_for_each(|run| {
        writeln!(out, "\n{}", printable(&format!("{} failed: {}", run.name, run.error)))
    })
}
