//! `shiwake compare`

mod grid;
mod ranking;

use super::eval::{DEFAULT_SEEDS, default_k};
use crate::Context;
use crate::flags::{InputFlags, OutputFlags, OverrideFlags, key_and_value, read_all, texts};
use crate::labels::read_labels;
use crate::output::Format;
use crate::output::report::{self, ReportFlags};
use crate::output::row::row;
use anyhow::{Result, bail};
use clap::Args;
use grid::Variant;
use ranking::{Ranking, Run};
use shiwake_evaluation::{Labels, Metric};
use shiwake_pipeline::{AtomicFile, Bench};
use shiwake_report::Page;
use std::path::PathBuf;

#[derive(Debug, Args)]
pub struct Flags {
    /// A config file or a preset to run; give it once for each
    #[arg(long, value_name = "FILE")]
    config: Vec<PathBuf>,
    /// Values to try for one key, as in vocabulary.min_df=2,4,8. Several make a grid
    #[arg(long, value_name = "KEY=A,B,C", value_parser = key_and_value)]
    vary: Vec<(String, String)>,
    /// Where the labels are: folder, prefix or a column's name [default: rank by keyword coherence]
    #[arg(long, value_name = "SOURCE")]
    labels: Option<String>,
    /// The score to rank by: accuracy, purity, v_measure or ari [default: v_measure]
    #[arg(long, value_name = "METRIC", requires = "labels")]
    rank_by: Option<Metric>,
    /// How many seeds to run, counting up from --seed
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SEEDS, value_parser = clap::value_parser!(u32).range(1..=1000))]
    seeds: u32,
    /// Write the winner's settings as a config file
    #[arg(long, value_name = "FILE")]
    write_best: Option<PathBuf>,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    overrides: OverrideFlags,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    report: ReportFlags,
}

pub fn run(flags: &Flags, context: &Context) -> Result<()> {
    let variants = grid::variants(&flags.config, &flags.vary, &flags.overrides, context)?;
    let read: Vec<_> = variants.iter().flat_map(|variant| variant.config.files()).collect();
    let outputs = flags.output.files(&[&flags.report.report, &flags.write_best], &read)?;
    let corpus = flags.input.open(&outputs, context)?;
    let (out, report) = (flags.output.open()?, flags.report.open()?);
    let best_file = flags.write_best.as_deref().map(AtomicFile::create).transpose()?;
    let articles = read_all(&corpus, context)?;
    let labels = flags.labels.as_ref().map(|name| read_labels(name, &articles)).transpose()?;

    let (runs, failed) = run_all(variants, &texts(&articles), labels.as_ref(), flags, context);
    context.status.clear();
    if runs.is_empty() {
        bail!("no run succeeded; {}: {}", failed[0].0, failed[0].1);
    }
    let ranked_by =
        labels.as_ref().map_or("coherence", |_| flags.rank_by.unwrap_or(Metric::VMeasure).name());
    let ranking = Ranking::new(runs, failed, ranked_by, labels.is_none());
    let best = &ranking.runs[0].variant.config;
    if let Some(file) = best_file {
        file.commit_bytes(best.to_portable_toml().as_bytes())?;
    }
    let mut object = ranking.to_object();
    let run = report::run(
        &flags.input.paths(),
        best.clustering.seed,
        &corpus.skipped(),
        row! { "settings": best.to_toml() },
    );
    object.extend(row! { "articles": articles.len(), "run": run });
    if let Some(report) = report {
        report.write(Page::Compare, &object)?;
    }
    if out.format == Format::Text {
        return ranking.write_text(out, articles.len(), flags.seeds);
    }
    ranking
        .failed
        .iter()
        .for_each(|(name, error)| context.status.warn(format!("{name} failed: {error}")));
    out.write_data(object.into(), ranking.rows())
}

/// The runs that succeeded, and the name and error of each that did not.
fn run_all(
    mut waiting: Vec<Variant>,
    texts: &[&str],
    labels: Option<&Labels>,
    flags: &Flags,
    context: &Context,
) -> (Vec<Run>, Vec<(String, String)>) {
    let (mut bench, mut runs, mut failed) = (Bench::new(texts), Vec::new(), Vec::new());
    let varies_k = flags.vary.iter().any(|(key, _)| key == "clustering.k");
    while !waiting.is_empty() {
        // Those that share their tokenizer settings run together, so each text is read once for them.
        let next = waiting.iter().position(|variant| bench.is_ready_for(&variant.config));
        let variant = waiting.remove(next.unwrap_or(0));
        let mut config = variant.config.clone();
        if let Some(labels) = labels.filter(|_| !varies_k) {
            default_k(&mut config, &flags.overrides, labels);
        }
        let progress = |progress| context.status.progress(progress);
        if !bench.is_ready_for(&config)
            && let Ok(prepared) = bench.prepare(&config, &progress)
        {
            context.status.note_omissions(prepared);
        }
        let named = if labels.is_some() { 0 } else { flags.seeds };
        match bench.run(&config, flags.seeds, named, &progress) {
            Ok(trials) => runs.push(Run::new(variant, trials, labels)),
            Err(error) => failed.push((variant.name, error.to_string())),
        }
    }
    (runs, failed)
}
