//! The clusters as text, for a person.

use crate::text::{cells, counted, headed, short, write_table};
use crate::{Lang, Output};
use shiwake_library::{Error, Fit};
use std::collections::HashMap;
use std::io::Write;

/// On a terminal, a longer list would scroll the clusters out of sight.
const MAX_ON_TERMINAL: usize = 100;
/// The articles of each cluster in a brief list.
const TYPICAL: usize = 5;

/// Each article's fit and line, by cluster and sub-topic.
type Lines = HashMap<(Option<usize>, Option<String>), Vec<(f64, Vec<String>)>>;

fn lines(fit: &Fit, is_brief: bool) -> Result<Lines, Error> {
    let mut all = Lines::new();
    fit.for_each_row(|row| {
        let (lines, fit) = (
            all.entry((row.cluster, row.subtopic.clone().flatten())).or_default(),
            row.fit.unwrap_or(0.0),
        );
        let place =
            if is_brief { lines.partition_point(|line| line.0 >= fit) } else { lines.len() };
        if !is_brief || place < TYPICAL && row.duplicate_of.is_none() {
            let novel = if row.novel == Some(true) { "  (novel)" } else { "" };
            lines.insert(
                place,
                (fit, cells![row.input.article.handle(), super::title(&row) + novel]),
            );
            lines.truncate(if is_brief { TYPICAL } else { usize::MAX });
        }
        Ok(())
    })?;
    Ok(all)
}

pub(super) fn write(fit: &Fit, mut out: Output) -> Result<(), Error> {
    let (clusters, total) = (fit.cluster_summaries(), fit.article_count());
    let is_brief = out.is_terminal && !out.lists_all && total > MAX_ON_TERMINAL;
    let mut lines = lines(fit, is_brief)?;
    let mut write_articles = |out: &mut Output, cluster, subtopic: Option<&String>| {
        let mut lines = lines.remove(&(cluster, subtopic.cloned())).unwrap_or_default();
        lines.sort_by(|a, b| b.0.total_cmp(&a.0));
        write_table(
            out,
            if subtopic.is_some() { "        " } else { "   " },
            "<",
            lines.into_iter().map(|line| line.1),
        )
    };
    out.headline(format!(
        "{} in {}",
        counted(total, "article"),
        counted(clusters.len(), "cluster")
    ))?;
    for cluster in &clusters {
        let new = if fit.new_clusters().is_some_and(|new| new.contains(&cluster.id)) {
            ", new"
        } else {
            ""
        };
        let subject = if out.lang == Lang::Ja { &cluster.subject } else { &cluster.subject_en };
        let subject = subject.as_ref().map(|subject| format!("  [{subject}]")).unwrap_or_default();
        out.heading(
            cluster.id,
            &format!("{}{subject}", cluster.name),
            &(counted(cluster.size, "article") + new),
        )?;
        out.keywords(&cluster.keywords)?;
        write_articles(&mut out, Some(cluster.id), None)?;
        for part in cluster.subtopics.iter().flatten() {
            out.heading(format!("   {}", part.id), &part.name, &counted(part.size, "article"))?;
            write_articles(&mut out, Some(cluster.id), Some(&part.id))?;
        }
    }
    let unclustered = total - clusters.iter().map(|cluster| cluster.size).sum::<usize>();
    if unclustered > 0 {
        out.heading("-", "no usable term", &counted(unclustered, "article"))?;
        write_articles(&mut out, None, None)?;
    }
    if let Some(cross) = fit.cross_table() {
        let rows =
            cross.values.iter().enumerate().map(|(at, value)| {
                headed(short(value), cross.counts.iter().map(|counts| counts[at]))
            });
        writeln!(out)?;
        write_table(
            &mut out,
            "",
            "<>",
            [headed(&cross.column, clusters.iter().map(|cluster| cluster.id))]
                .into_iter()
                .chain(rows),
        )?;
    }
    if is_brief {
        writeln!(
            out,
            "\nThese are the most typical articles. For all of them, add --all or -o result.csv."
        )?;
    }
    out.finish()
}
