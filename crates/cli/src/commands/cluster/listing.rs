//! The clusters as text, for a person.

use super::summary::{Summary, TYPICAL};
use crate::clustered::{Clustered, Placed};
use crate::output::Output;
use crate::output::row::title;
use crate::output::text::{cells, counted, plain, printable, short, write_table};
use anyhow::Result;
use console::Style;
use std::collections::HashMap;
use std::io::Write;

/// On a terminal, a longer list would scroll the clusters out of sight.
const MAX_ON_TERMINAL: usize = 100;

struct Line {
    fit: f32,
    id: Box<str>,
    title: Box<str>,
}

pub struct Listing {
    out: Output,
    /// Whether only the typical articles are shown.
    brief: bool,
    /// By cluster and sub-topic.
    lines: HashMap<(Option<usize>, Option<usize>), Vec<Line>>,
}

impl Listing {
    pub fn new(out: Output, clustered: &Clustered, all: bool) -> Self {
        let brief = out.is_terminal && !all && clustered.sample.total > MAX_ON_TERMINAL;
        Self { out, brief, lines: HashMap::new() }
    }

    pub fn add(&mut self, Placed { article, assignment, duplicate_of }: &Placed) {
        let lines = self.lines.entry((assignment.cluster, assignment.subtopic)).or_default();
        let fit = assignment.fit.unwrap_or(0.0);
        let place =
            if self.brief { lines.partition_point(|line| line.fit >= fit) } else { lines.len() };
        if self.brief && (place >= TYPICAL || duplicate_of.is_some()) {
            return;
        }
        let repeats =
            duplicate_of.map(|id| format!("  (duplicate of {})", plain(id))).unwrap_or_default();
        let title = (short(&title(article)) + &repeats).into();
        lines.insert(place, Line { fit, id: plain(&article.id).into(), title });
        if self.brief {
            lines.truncate(TYPICAL);
        }
    }

    pub fn write(mut self, clustered: &Clustered, summary: &Summary) -> Result<()> {
        let clusters = clustered.fit.clusters();
        let articles = counted(clustered.sample.total, "article");
        self.out.headline(format!("{articles} in {}", counted(clusters.len(), "cluster")))?;
        let dim = self.out.style(Style::new().dim());
        for (place, cluster) in clusters.iter().enumerate() {
            let new = if clustered.fit.lineage().new.contains(&cluster.id) { ", new" } else { "" };
            self.out.heading(
                cluster.id,
                &cluster.name,
                &(counted(summary.sizes[place], "article") + new),
            )?;
            let keywords: Vec<&str> =
                cluster.keywords.iter().map(|keyword| keyword.term.as_str()).collect();
            writeln!(self.out, "   {}", dim.apply_to(printable(&keywords.join(" "))))?;
            self.write_articles(Some(cluster.id), None)?;
            for (part, subtopic) in summary.subtopics(place).iter().enumerate() {
                let size = counted(
                    summary.subtopic_sizes.get(&(place, part)).copied().unwrap_or(0),
                    "article",
                );
                self.out.heading(format!("   {}.{part}", cluster.id), &subtopic.name, &size)?;
                self.write_articles(Some(cluster.id), Some(part))?;
            }
        }
        if summary.unclustered > 0 {
            self.out.heading("-", "no usable term", &counted(summary.unclustered, "article"))?;
            self.write_articles(None, None)?;
        }
        if let Some(cross) = summary.cross_table() {
            let ids = clusters.iter().map(|cluster| cluster.id.to_string());
            let mut table = vec![[cross.column.clone()].into_iter().chain(ids).collect()];
            for (index, value) in cross.values.iter().enumerate() {
                let counts = cross.counts.iter().map(|counts| counts[index].to_string());
                table.push([short(value)].into_iter().chain(counts).collect());
            }
            writeln!(self.out)?;
            write_table(&mut self.out, "", "<>", &table)?;
        }
        if self.brief {
            writeln!(
                self.out,
                "\nThese are the most typical articles. For all of them, add --all or -o result.csv."
            )?;
        }
        self.out.finish()
    }

    fn write_articles(&mut self, cluster: Option<usize>, subtopic: Option<usize>) -> Result<()> {
        let mut lines = self.lines.remove(&(cluster, subtopic)).unwrap_or_default();
        lines.sort_by(|a, b| b.fit.total_cmp(&a.fit));
        let table: Vec<_> = lines.into_iter().map(|line| cells![line.id, line.title]).collect();
        Ok(write_table(
            &mut self.out,
            if subtopic.is_some() { "        " } else { "   " },
            "<",
            &table,
        )?)
    }
}
