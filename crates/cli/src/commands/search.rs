//! `shiwake search`

use crate::Context;
use crate::clustered::Clustered;
use crate::flags::{ConfigFlags, InputFlags, OutputFlags};
use crate::output::Format;
use crate::output::row::{ArticleRows, row};
use crate::output::text::{cells, counted, or_dash, plain, write_table};
use anyhow::{Result, ensure};
use clap::Args;
use shiwake_tokenizer::{Hit, Tokenizer};

#[derive(Debug, Args)]
pub struct Flags {
    /// The word or phrase, in any width and case. A dictionary form also finds its inflections
    word: String,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    config: ConfigFlags,
    #[command(flatten)]
    output: OutputFlags,
}

pub fn run(flags: &Flags, context: &Context) -> Result<()> {
    let config = flags.config.load(context)?;
    ensure!(
        !config.tokenizer.normalize(&flags.word).trim().is_empty(),
        "there is no word to search for in `{}`",
        flags.word
    );
    let corpus = flags.input.open(&flags.output.files(&[], &config.files())?, context)?;
    let mut out = flags.output.open()?;
    let clustered = Clustered::new(corpus, &config, None, context, |_| {})?;
    let tokenizer = Tokenizer::new(&config.tokenizer)?;
    let mut hits = Vec::new();
    clustered.for_each_batch(context, |batch| {
        let texts: Vec<&str> = batch.iter().map(|placed| placed.article.text.as_str()).collect();
        let found = tokenizer.search(&flags.word, &texts)?.into_iter();
        hits.extend(found.map(|hit| {
            (batch[hit.text].assignment.cluster, batch[hit.text].article.id.clone(), hit)
        }));
        Ok(())
    })?;
    context.status.clear();
    hits.sort_by_key(|&(cluster, ..)| cluster.unwrap_or(usize::MAX));

    let rows = ArticleRows::new(clustered.fit.clusters());
    if out.format != Format::Text {
        return out.write_rows(&["id", "cluster", "cluster_name", "before", "match", "after"], hits.iter().map(|(cluster, id, Hit { before, found, after, .. })| {
            row! { "id": id, "cluster": cluster, "cluster_name": rows.name(*cluster), "before": before, "match": found, "after": after }
        }));
    }
    out.headline(format!("{} of {}", counted(hits.len(), "use"), flags.word))?;
    for group in hits.chunk_by(|a, b| a.0 == b.0) {
        let name = rows.name(group[0].0).unwrap_or("no cluster");
        out.heading(or_dash(group[0].0), name, &counted(group.len(), "use"))?;
        let lines = group.iter().map(|(_, id, hit)| {
            cells![hit.before, format!("[{}]", hit.found), hit.after, plain(id)]
        });
        write_table(&mut out, "  ", "><", &lines.collect::<Vec<_>>())?;
    }
    out.finish()
}
