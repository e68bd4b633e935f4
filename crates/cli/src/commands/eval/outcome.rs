//! Trials held against labels, as data and as text.

use super::gate::Verdict;
use crate::output::Output;
use crate::output::row::{Row, row, title};
use crate::output::text::{cells, counted, or_dash, plain, short, write_table};
use anyhow::Result;
use shiwake_corpus::Article;
use shiwake_evaluation::{Contingency, Labels, Metric, Scores, Summary};
use shiwake_pipeline::Trial;
use std::collections::BTreeMap;
use std::io::Write;

/// Articles listed on a terminal. A file or a pipe gets them all.
const MAX_ON_TERMINAL: usize = 20;

pub struct Outcome<'a> {
    pub articles: &'a [Article],
    labels: &'a Labels,
    pub trials: Vec<Trial>,
    scores: Vec<Scores>,
    /// Of the first seed, as is all that is said of single articles.
    confusion: Contingency,
    matching: BTreeMap<usize, usize>,
}

impl<'a> Outcome<'a> {
    pub fn new(articles: &'a [Article], labels: &'a Labels, trials: Vec<Trial>) -> Self {
        let scores =
            trials.iter().map(|trial| Contingency::new(labels, &trial.clusters).scores()).collect();
        let confusion = Contingency::new(labels, &trials[0].clusters);
        Self { articles, labels, trials, scores, matching: confusion.matching(), confusion }
    }

    fn summary(&self, metric: Metric) -> Summary {
        Summary::of(self.scores.iter().map(|scores| scores.get(metric)))
    }

    pub fn means(&self) -> Scores {
        Scores::from_fn(|metric| self.summary(metric).mean)
    }

    pub fn label(&self, article: usize) -> &'a str {
        &self.labels.names[self.labels.of_article[article]]
    }

    fn label_of_cluster(&self, cluster: Option<usize>) -> Option<&'a str> {
        Some(&self.labels.names[*self.matching.get(&cluster?)?])
    }

    pub fn placed_with(&self, article: usize) -> Option<&'a str> {
        self.label_of_cluster(self.trials[0].clusters[article])
    }

    fn misplaced(&self) -> Vec<usize> {
        (0..self.articles.len())
            .filter(|&article| self.placed_with(article) != Some(self.label(article)))
            .collect()
    }

    /// The confusion table's columns: matched clusters in their labels' order, and then the rest.
    fn columns(&self) -> Vec<Option<usize>> {
        let mut columns: Vec<Option<usize>> = (0..self.trials[0].k).map(Some).collect();
        columns.sort_by_key(|cluster| {
            cluster.and_then(|c| self.matching.get(&c)).copied().unwrap_or(usize::MAX)
        });
        columns.extend((self.trials[0].unclustered() > 0).then_some(None));
        columns
    }

    fn counts(&self, label: usize) -> Vec<usize> {
        self.columns().into_iter().map(|cluster| self.confusion.count(label, cluster)).collect()
    }

    fn cluster_name(&self, cluster: Option<usize>) -> &str {
        cluster.map_or("no cluster", |cluster| &self.trials[0].names[cluster])
    }

    fn row(&self, article: usize) -> Row {
        row! {
            "id": self.articles[article].id,
            "cluster": self.trials[0].clusters[article],
            "label": self.label(article),
            "placed_with": self.placed_with(article),
            "title": title(&self.articles[article]),
        }
    }

    pub fn rows(&self) -> impl Iterator<Item = Row> {
        (0..self.articles.len()).map(|article| self.row(article))
    }

    pub fn to_object(&self) -> Row {
        let figures = |scores: Scores| {
            Metric::ALL.map(|metric| (metric.name().to_owned(), scores.get(metric).into()))
        };
        let seeds = self.trials.iter().zip(&self.scores).map(|(trial, &scores)| {
            let mut row = row! { "seed": trial.seed, "k": trial.k };
            row.extend(figures(scores));
            row
        });
        let cluster = |id| row! { "id": id, "name": self.cluster_name(id), "label": self.label_of_cluster(id) };
        let mut object = Row::from_iter(figures(self.means()));
        object.extend(row! {
            "spread": Scores::from_fn(|metric| self.summary(metric).spread),
            "articles": self.articles.len(),
            "unclustered": self.trials[0].unclustered(),
            "seeds": seeds.collect::<Vec<_>>(),
            "confusion": row! {
                "labels": self.labels.names,
                "clusters": self.columns().into_iter().map(cluster).collect::<Vec<_>>(),
                "counts": (0..self.labels.names.len()).map(|label| self.counts(label)).collect::<Vec<_>>(),
            },
            "misplaced": self.misplaced().into_iter().map(|article| self.row(article)).collect::<Vec<_>>(),
        });
        object
    }

    pub fn write_text(&self, mut out: Output, verdict: Option<&Verdict>) -> Result<()> {
        let first = &self.trials[0];
        let (articles, labels) =
            (counted(self.articles.len(), "article"), counted(self.labels.names.len(), "label"));
        out.headline(format!(
            "{articles}, {labels}, k = {}, {}",
            first.k,
            counted(self.trials.len(), "seed")
        ))?;
        writeln!(out)?;
        let scores = Metric::ALL.map(|metric| cells![metric, self.summary(metric)]);
        write_table(&mut out, "", "<>", &scores)?;

        writeln!(out, "\nLabels by cluster, under seed {}:", first.seed)?;
        let mut table = vec![
            [String::new()].into_iter().chain(self.columns().into_iter().map(or_dash)).collect(),
        ];
        for (label, name) in self.labels.names.iter().enumerate() {
            table.push(
                [short(name)]
                    .into_iter()
                    .chain(self.counts(label).iter().map(usize::to_string))
                    .collect(),
            );
        }
        write_table(&mut out, "  ", "<>", &table)?;
        writeln!(out)?;
        let legend: Vec<_> = self
            .columns()
            .into_iter()
            .map(|id| cells![or_dash(id), self.cluster_name(id)])
            .collect();
        write_table(&mut out, "  ", "><", &legend)?;

        let misplaced = self.misplaced().into_iter().map(|index| {
            let (article, with) = (&self.articles[index], or_dash(self.placed_with(index)));
            cells![plain(&article.id), self.label(index), "→", with, short(&title(article))]
        });
        write_list(&mut out, "misplaced", misplaced.collect())?;
        if let Some(Verdict { passed, failures, moved }) = verdict {
            let moved = moved.iter().map(|m| {
                cells![
                    plain(&m.id),
                    or_dash(m.before.as_ref()),
                    "→",
                    or_dash(m.now.as_ref()),
                    format!("(label {})", m.label)
                ]
            });
            write_list(&mut out, "moved since the baseline", moved.collect())?;
            writeln!(out, "\nThe gate {}", if *passed { "passed." } else { "failed:" })?;
            failures.iter().try_for_each(|failure| writeln!(out, "  {failure}"))?;
        }
        out.finish()
    }
}

fn write_list(out: &mut Output, what: &str, lines: Vec<Vec<String>>) -> Result<()> {
    let shown = if out.is_terminal { lines.len().min(MAX_ON_TERMINAL) } else { lines.len() };
    if shown > 0 {
        writeln!(out, "\n{} {what}:", counted(lines.len(), "article"))?;
        write_table(out, "  ", "<", &lines[..shown])?;
    }
    if shown < lines.len() {
        writeln!(out, "  … and {} more; -o FILE has them all", lines.len() - shown)?;
    }
    Ok(())
}
