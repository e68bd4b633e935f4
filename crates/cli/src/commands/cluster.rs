//! `shiwake cluster`

mod listing;
mod page;
mod summary;

use crate::Context;
use crate::clustered::{Clustered, Placed};
use crate::flags::{ConfigFlags, InputFlags, OutputFlags};
use crate::labels::Labeller;
use crate::output::Format;
use crate::output::report::{self, ReportFlags};
use crate::output::row::{ArticleRows, Row, row};
use crate::output::rows::RowWriter;
use anyhow::Result;
use clap::Args;
use listing::Listing;
use shiwake_clustering::K;
use shiwake_corpus::Article;
use shiwake_pipeline::{Assignment, AtomicFile, Config, Fit, Model};
use std::collections::HashSet;
use std::path::PathBuf;
use summary::Summary;

#[derive(Debug, Args)]
pub struct Flags {
    /// Write a model that `assign` can sort later articles with
    #[arg(long, value_name = "MODEL")]
    save: Option<PathBuf>,
    /// Keep the numbers, names and settings of this model's topics, and report new and gone ones
    #[arg(long = "continue", value_name = "MODEL")]
    previous: Option<PathBuf>,
    /// With 2, split large clusters into named sub-topics
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=2))]
    depth: u8,
    /// Count the clusters against a column, or against `folder` or `prefix`
    #[arg(long, value_name = "COLUMN")]
    by: Option<String>,
    /// List every article, even on a terminal
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    config: ConfigFlags,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    report: ReportFlags,
    /// Put whole texts in the report, not excerpts
    #[arg(long, requires = "report")]
    full_text: bool,
}

/// Where the articles go as they are assigned.
enum Sink {
    Text(Listing),
    Rows(Box<RowWriter>),
}

pub fn run(flags: &Flags, context: &Context) -> Result<()> {
    let previous = flags.previous.as_ref().map(Model::load).transpose()?;
    let mut base = previous.as_ref().map(|model| model.config().clone()).unwrap_or_default();
    // A fixed k would leave no room for a new topic.
    base.clustering.k = K::Auto;
    let config = flags.config.load_or(base, context)?;
    // The model that is continued may be saved over, but nothing else may take its place.
    flags.output.files(&[&flags.report.report], flags.previous.as_slice())?;
    let outputs = flags.output.files(&[&flags.report.report, &flags.save], &config.files())?;
    let corpus = flags.input.open(&outputs, context)?;
    let (out, report) = (flags.output.open()?, flags.report.open()?);
    let model_file = flags.save.as_deref().map(AtomicFile::create).transpose()?;

    let mut shapes = Shapes::default();
    let format = out.format;
    let mut clustered = Clustered::new(corpus, &config, previous.as_ref(), context, |article| {
        if format.is_table() {
            shapes.note(article);
        }
    })?;
    let by = flags
        .by
        .as_ref()
        .map(|by| Labeller::new("--by", by, &clustered.sample.articles).map(|l| (by.clone(), l)));
    let by = by.transpose()?;
    if flags.depth > 1 {
        context.status.stage("subtopics");
        clustered.split_into_subtopics()?;
    }
    if previous.is_some() {
        note_lineage(&clustered.fit, context);
    }
    // Files come first, so that a closed pipe cannot cost the user a model.
    if let Some(file) = model_file {
        context.status.stage("save");
        file.commit_bytes(&clustered.fit.model().to_bytes())?;
    }

    context.status.stage("write");
    let names = ArticleRows::new(clustered.fit.clusters());
    let mut summary = Summary::new(&clustered, by);
    let to_row = |summary: &Summary, placed: &Placed| {
        names.row(placed.article, &placed.assignment, summary.own_columns(placed))
    };
    let mut sink = if out.format == Format::Text {
        Sink::Text(Listing::new(out, &clustered, flags.all))
    } else {
        if out.is_terminal {
            context.status.clear();
        }
        let mut writer = RowWriter::new(out, Some("documents"));
        for article in &shapes.examples {
            writer.expect(&to_row(
                &summary,
                &Placed { article, assignment: Assignment::default(), duplicate_of: None },
            ));
        }
        Sink::Rows(Box::new(writer))
    };
    let mut written = Ok(());
    clustered.for_each_batch(context, |batch| {
        batch.iter().for_each(|placed| summary.add(placed));
        match &mut sink {
            Sink::Text(listing) => batch.iter().for_each(|placed| listing.add(placed)),
            Sink::Rows(_) if written.is_err() => {}
            Sink::Rows(writer) => {
                written = writer.write_all(batch.iter().map(|placed| to_row(&summary, placed)))
            }
        }
        // A report still needs the rest of the pass.
        if report.is_some() { Ok(()) } else { std::mem::replace(&mut written, Ok(())) }
    })?;

    let mut object = summary.to_object();
    if report.is_some() || format == Format::Json {
        object.extend(row! { "tree": clustered.fit.tree(&summary.sizes) });
    }
    object.extend(row! { "run": describe_run(flags, &config, &clustered) });
    if previous.is_some() {
        object.extend(lineage(&clustered.fit));
    }
    if let Some(report) = report {
        context.status.stage("report");
        page::write(
            report,
            object.clone(),
            &clustered,
            flags.full_text,
            config.clustering.seed,
            context,
        )?;
    }
    written?;
    context.status.clear();
    match sink {
        Sink::Text(listing) => listing.write(&clustered, &summary),
        Sink::Rows(writer) => writer.finish(Some(&object)),
    }
}

/// One article for each set of columns in the input, so that a table's header can name them all.
#[derive(Default)]
struct Shapes {
    examples: Vec<Article>,
    seen: HashSet<(bool, bool, Option<std::sync::Arc<str>>)>,
}

impl Shapes {
    fn note(&mut self, article: &Article) {
        let columns = article.fields.iter().map(|(key, _)| Some(key.clone())).chain([None]);
        let keys = columns.map(|column| (article.row.is_some(), article.sheet.is_some(), column));
        if keys.filter(|key| self.seen.insert(key.clone())).count() > 0 {
            self.examples.push(Article { text: String::new(), ..article.clone() });
        }
    }
}

fn describe_run(flags: &Flags, config: &Config, clustered: &Clustered) -> serde_json::Value {
    let own = row! { "settings": config.to_toml(), "fitted": clustered.fit.fitted(), "k": clustered.fit.choice() };
    report::run(&flags.input.paths(), config.clustering.seed, &clustered.corpus.skipped(), own)
}

fn lineage(fit: &Fit) -> Row {
    let gone =
        fit.lineage().gone.iter().map(|cluster| row! { "id": cluster.id, "name": cluster.name });
    row! { "new": fit.lineage().new, "gone": gone.collect::<Vec<_>>() }
}

fn note_lineage(fit: &Fit, context: &Context) {
    let (new, gone) = (&fit.lineage().new, &fit.lineage().gone);
    let kept = fit.clusters().len() - new.len();
    context.status.note(format!("topics: {kept} kept, {} new, {} gone", new.len(), gone.len()));
    let new = fit.clusters().iter().filter(|cluster| new.contains(&cluster.id));
    for (change, cluster) in new.map(|c| ("new", c)).chain(gone.iter().map(|c| ("gone", c))) {
        context.status.note(format!("{change} topic {}: {}", cluster.id, cluster.name));
    }
}
