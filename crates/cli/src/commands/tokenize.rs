//! `shiwake tokenize`

use crate::Context;
use crate::flags::{ConfigFlags, InputFlags, OutputFlags, texts};
use crate::output::Format;
use crate::output::row::row;
use crate::output::rows::RowWriter;
use crate::output::text::{plain, printable};
use anyhow::Result;
use clap::Args;
use serde_json::Value;
use shiwake_corpus::Corpus;
use shiwake_tokenizer::Tokenizer;
use std::io::Write;

#[derive(Debug, Args)]
pub struct Flags {
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    config: ConfigFlags,
    #[command(flatten)]
    output: OutputFlags,
}

pub fn run(flags: &Flags, context: &Context) -> Result<()> {
    let config = flags.config.load(context)?;
    let tokenizer = Tokenizer::new(&config.tokenizer)?;
    let corpus = flags.input.open(&flags.output.files(&[], &config.files())?, context)?;
    let mut out = flags.output.open()?;
    let format = out.format;
    if format == Format::Text {
        out.headline("the terms of each article")?;
        for_each_article(&corpus, &tokenizer, context, |id, terms| {
            Ok(writeln!(out, "{}\t{}", printable(&plain(id)), printable(&terms.join(" ")))?)
        })?;
        return out.finish();
    }
    let mut writer = RowWriter::new(out, None);
    for_each_article(&corpus, &tokenizer, context, |id, terms| match format {
        Format::Json | Format::Jsonl => writer.write(row! { "id": id, "terms": terms }),
        _ => writer.write(row! { "id": id, "terms": terms.join(" ") }),
    })?;
    writer.finish(None)
}

fn for_each_article(
    corpus: &Corpus,
    tokenizer: &Tokenizer,
    context: &Context,
    mut visit: impl FnMut(&Value, &[&str]) -> Result<()>,
) -> Result<()> {
    context.status.stage("tokenize");
    let mut unmatched = tokenizer.unmatched(&Default::default());
    for batch in corpus.batches() {
        let batch = batch?;
        let tokenized = tokenizer.tokenize(&texts(&batch))?;
        unmatched.retain(|(_, word)| tokenized.lexicon.find(word).is_none());
        for (index, article) in batch.iter().enumerate() {
            visit(&article.id, &tokenized.terms_of(index).collect::<Vec<_>>())?;
        }
    }
    context.status.note_skipped(&corpus.skipped());
    context.status.note_unmatched(&unmatched);
    Ok(())
}
