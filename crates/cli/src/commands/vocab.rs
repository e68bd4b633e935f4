//! `shiwake vocab`

use crate::Context;
use crate::flags::{ConfigFlags, InputFlags, OutputFlags, read_all, texts};
use crate::output::row::row;
use crate::output::text::{cells, counted, write_table};
use crate::output::{Format, Output};
use anyhow::Result;
use clap::Args;
use shiwake_embedding::USAGE_DAMPING;
use shiwake_pipeline::Prepared;
use shiwake_tokenizer::TermId;
use shiwake_vocabulary::{Filter, Selection, Settings, Vocabulary};
use std::path::PathBuf;

#[derive(Debug, Args)]
pub struct Flags {
    /// List the terms that were removed, each with the filter that removed it
    #[arg(long)]
    dropped: bool,
    /// Also write the document-term matrix in Matrix Market format
    #[arg(long, value_name = "FILE")]
    matrix: Option<PathBuf>,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    config: ConfigFlags,
    #[command(flatten)]
    output: OutputFlags,
}

pub fn run(flags: &Flags, context: &Context) -> Result<()> {
    let mut config = flags.config.load(context)?;
    // Nothing is fitted here, so every article is counted.
    config.sampling =
        shiwake_corpus::Sampling { max_articles: usize::MAX, max_megabytes: usize::MAX };
    let corpus =
        flags.input.open(&flags.output.files(&[&flags.matrix], &config.files())?, context)?;
    let out = flags.output.open()?;
    let matrix =
        flags.matrix.as_deref().map(|path| Output::open(Some(path), Format::Text)).transpose()?;
    let articles = read_all(&corpus, context)?;
    let prepared =
        Prepared::new(&texts(&articles), &config, &|progress| context.status.progress(progress))?;
    context.status.note_prepared(&prepared);
    context.status.clear();

    context.status.stage("write");
    let selection = Selection::new(&prepared.frequencies, &config.vocabulary);
    let kept = || selection.clone().require_terms(prepared.originals.len(), &config.vocabulary);
    if let Some(matrix) = matrix {
        write_matrix(&prepared, &kept()?, &config.vocabulary, matrix)?;
    }
    if flags.dropped {
        write_dropped(&prepared, &selection.dropped, out)
    } else {
        write_kept(&prepared, &kept()?, out)
    }
}

fn write_kept(prepared: &Prepared, kept: &[TermId], mut out: Output) -> Result<()> {
    let Prepared { lexicon, frequencies, .. } = prepared;
    let terms = kept
        .iter()
        .enumerate()
        .map(|(index, &t)| (index, lexicon.get(t), frequencies.df(t), frequencies.idf(t)));
    if out.format != Format::Text {
        return out.write_rows(&[], terms.map(
            |(index, term, df, idf)| row! { "index": index, "term": term, "df": df, "idf": idf },
        ));
    }
    out.headline(format!(
        "{} in {}",
        counted(kept.len(), "term"),
        counted(frequencies.articles, "article")
    ))?;
    let mut table = vec![cells!["index", "df", "idf", "term"]];
    table.extend(terms.map(|(index, term, df, idf)| cells![index, df, format!("{idf:.3}"), term]));
    write_table(&mut out, "", ">>><", &table)?;
    out.finish()
}

fn write_dropped(
    prepared: &Prepared,
    filtered: &[(TermId, Filter)],
    mut out: Output,
) -> Result<()> {
    let Prepared { lexicon, frequencies, stopped, .. } = prepared;
    let filtered =
        filtered.iter().map(|&(term, filter)| (term, frequencies.df(term), filter.key()));
    let mut dropped: Vec<_> =
        filtered.chain(stopped.iter().map(|(&t, &df)| (t, df, "tokenizer.stop_words"))).collect();
    dropped.sort_unstable();
    let terms =
        dropped.iter().map(|&(term, df, key)| (lexicon.get(term), df, frequencies.idf_at(df), key));
    if out.format != Format::Text {
        return out.write_rows(&["term", "df", "idf", "dropped_by"], terms.map(
            |(term, df, idf, key)| row! { "term": term, "df": df, "idf": idf, "dropped_by": key },
        ));
    }
    out.headline(format!(
        "{} dropped from {}",
        counted(dropped.len(), "term"),
        counted(frequencies.articles, "article")
    ))?;
    let mut table = vec![cells!["df", "idf", "dropped by", "term"]];
    table.extend(terms.map(|(term, df, idf, key)| cells![df, format!("{idf:.3}"), key, term]));
    write_table(&mut out, "", ">><", &table)?;
    out.finish()
}

fn write_matrix(
    prepared: &Prepared,
    kept: &[TermId],
    settings: &Settings,
    mut out: Output,
) -> Result<()> {
    let (vocabulary, columns) =
        Vocabulary::new(&prepared.lexicon, kept, &prepared.frequencies, settings);
    let matrix =
        vocabulary.matrix(&prepared.counts.iter().collect::<Vec<_>>(), &columns, USAGE_DAMPING);
    matrix.write_matrix_market(&mut out)?;
    out.finish()
}
