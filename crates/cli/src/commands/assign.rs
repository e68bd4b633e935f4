//! `shiwake assign`

use crate::Context;
use crate::flags::{InputFlags, OutputFlags, texts};
use crate::output::row::{ArticleRows, row, title};
use crate::output::rows::RowWriter;
use crate::output::text::{or_dash, plain, printable, short};
use crate::output::{Format, Output};
use anyhow::Result;
use clap::Args;
use shiwake_corpus::{Article, Corpus};
use shiwake_pipeline::{Assignment, Model};
use std::io::Write;
use std::path::PathBuf;

#[derive(Debug, Args)]
pub struct Flags {
    /// A model that `cluster --save` wrote
    #[arg(long, value_name = "MODEL")]
    model: PathBuf,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    output: OutputFlags,
}

pub fn run(flags: &Flags, context: &Context) -> Result<()> {
    let model = Model::load(&flags.model)?;
    let corpus =
        flags.input.stream(&flags.output.files(&[], std::slice::from_ref(&flags.model))?)?;
    let out = flags.output.open()?;
    if out.is_terminal {
        context.status.clear();
    }
    if out.format == Format::Text {
        return write_text(&corpus, &model, out, context);
    }
    let (rows, mut writer) = (ArticleRows::new(model.clusters()), RowWriter::new(out, None));
    for_each_batch(&corpus, &model, context, |articles, assignments| {
        let row = |(article, assignment): (_, &Assignment)| {
            rows.row(article, assignment, row! { "novel": assignment.novel })
        };
        let batch: Vec<_> = articles.iter().zip(assignments).map(row).collect();
        batch.iter().for_each(|row| writer.expect(row));
        writer.write_all(batch.into_iter())?;
        Ok(writer.flush()?)
    })?;
    writer.finish(None)
}

fn write_text(corpus: &Corpus, model: &Model, mut out: Output, context: &Context) -> Result<()> {
    // On a pipe, each article in has one line out.
    if out.is_file {
        out.headline("id, cluster, name, title")?;
    }
    let rows = ArticleRows::new(model.clusters());
    for_each_batch(corpus, model, context, |articles, assignments| {
        for (article, Assignment { cluster, novel, .. }) in articles.iter().zip(assignments) {
            let (id, name) =
                (plain(&article.id), printable(rows.name(*cluster).unwrap_or("no cluster")));
            let (novel, title) = (if *novel { " (novel)" } else { "" }, short(&title(article)));
            writeln!(out, "{}\t{}\t{name}{novel}\t{title}", printable(&id), or_dash(*cluster))?;
        }
        Ok(out.flush()?)
    })?;
    out.finish()
}

fn for_each_batch(
    corpus: &Corpus,
    model: &Model,
    context: &Context,
    mut visit: impl FnMut(&[Article], &[Assignment]) -> Result<()>,
) -> Result<()> {
    let (status, mut done) = (&context.status, 0);
    status.stage("assign");
    for batch in corpus.batches() {
        let batch = batch?;
        visit(&batch, &model.assign(&texts(&batch))?)?;
        done += batch.len();
        status.count(done);
    }
    status.note_skipped(&corpus.skipped());
    Ok(())
}
