//! An evaluation, in every format.

use crate::text::{cells, counted, headed, or_dash, short, write_table};
use crate::{Export, Format, Output, RowWriter};
use shiwake_library::{Error, Evaluation, Task, Verdict};
use std::io::{self, Write};

/// Articles listed on a terminal. A file or a pipe gets them all.
const MAX_ON_TERMINAL: usize = 20;

impl Export for Evaluation {
    fn write(&self, mut out: Output) -> Result<(), Error> {
        out.spare(self)?;
        match out.format {
            Format::Json => out.finish_with_object(&self.summary),
            Format::Text => {
                write_text(self, &mut out).map_err(Error::from).and_then(|()| out.finish())
            }
            _ => {
                let mut writer = RowWriter::new(out);
                self.for_each_row(|row| writer.write(&row))?;
                writer.finish()
            }
        }
    }
}

fn write_text(
    Evaluation { summary, estimates, .. }: &Evaluation,
    out: &mut Output,
) -> io::Result<()> {
    let (first, seeds) = (&summary.seeds[0], counted(summary.seeds.len(), "seed"));
    let found = match summary.task {
        Task::Stories => format!("{} found", counted(first.k, "story")),
        Task::Teach => format!("cross-validated, {seeds}"),
        Task::Topics => format!("k = {}, {seeds}", first.k),
    };
    out.headline(format!(
        "{}, {}, {found}",
        counted(summary.articles, "article"),
        counted(summary.by_label.len(), "label")
    ))?;
    writeln!(out)?;
    write_table(
        out,
        "",
        "<>",
        estimates.iter().map(|(metric, estimate)| cells![metric, estimate]),
    )?;

    if let Some(confusion) = &summary.confusion {
        writeln!(out, "\nLabels by cluster, under seed {}:", first.seed)?;
        let header = headed("", confusion.clusters.iter().map(|cluster| or_dash(cluster.id)));
        let rows = confusion
            .labels
            .iter()
            .zip(&confusion.counts)
            .map(|(label, counts)| headed(short(label), counts));
        write_table(out, "  ", "<>", [header].into_iter().chain(rows))?;
        writeln!(out)?;
        write_table(
            out,
            "  ",
            "><",
            confusion.clusters.iter().map(|cluster| cells![or_dash(cluster.id), cluster.name]),
        )?;
        writeln!(out)?;
        let rows = summary.by_label.iter().map(|l| {
            cells![
                short(&l.label),
                l.articles,
                l.misplaced,
                format!("{:.3}", l.precision),
                format!("{:.3}", l.recall)
            ]
        });
        write_table(
            out,
            "  ",
            "<>",
            [cells!["", "articles", "misplaced", "precision", "recall"]].into_iter().chain(rows),
        )?;
    }
    let misplaced = summary.misplaced.iter().map(|row| {
        cells![
            row.id,
            or_dash(row.label.as_ref()),
            "→",
            or_dash(row.placed_with.as_ref()),
            short(&row.title)
        ]
    });
    write_list(out, "misplaced", misplaced)?;
    summary.gate.iter().try_for_each(|verdict| write_verdict(out, verdict))
}

pub(crate) fn write_verdict(
    out: &mut Output,
    Verdict { passed, failures, moved, .. }: &Verdict,
) -> io::Result<()> {
    let moved = moved.iter().map(|m| {
        cells![
            m.id,
            or_dash(m.before.as_ref()),
            "→",
            or_dash(m.now.as_ref()),
            format!("(label {})", or_dash(m.label.as_ref()))
        ]
    });
    write_list(out, "moved since the baseline", moved)?;
    writeln!(out, "\nThe gate {}", if *passed { "passed." } else { "failed:" })?;
    failures.iter().try_for_each(|failure| writeln!(out, "  {failure}"))
}

pub(crate) fn write_list(
    out: &mut Output,
    what: &str,
    lines: impl ExactSizeIterator<Item = Vec<String>>,
) -> io::Result<()> {
    let count = lines.len();
    let shown = if out.is_terminal { count.min(MAX_ON_TERMINAL) } else { count };
    if shown > 0 {
        writeln!(out, "\n{} {what}:", counted(count, "article"))?;
        write_table(out, "  ", "<", lines.take(shown))?;
    }
    if shown < count {
        writeln!(out, "  … and {} more; -o FILE has them all", count - shown)?;
    }
    Ok(())
}
