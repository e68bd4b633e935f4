//! `shiwake explain`

use crate::Context;
use crate::clustered::Clustered;
use crate::flags::{ConfigFlags, InputFlags, OutputFlags};
use crate::output::row::{ArticleRows, Row, rounded, row, title};
use crate::output::text::{cells, counted, or_dash, plain, printable, short, write_table};
use crate::output::{Format, Output};
use crate::status::first_few;
use anyhow::{Result, bail};
use clap::Args;
use shiwake_corpus::Article;
use shiwake_pipeline::{Assignment, Explanation, TermReport};
use std::io::Write;
use std::path::Path;

#[derive(Debug, Args)]
pub struct Flags {
    /// The article's id: its path, the end of its path, or its row's id
    id: String,
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    config: ConfigFlags,
    #[command(flatten)]
    output: OutputFlags,
}

pub fn run(flags: &Flags, context: &Context) -> Result<()> {
    let config = flags.config.load(context)?;
    let corpus = flags.input.open(&flags.output.files(&[], &config.files())?, context)?;
    let out = flags.output.open()?;
    let mut matches = Vec::new();
    let clustered = Clustered::new(corpus, &config, None, context, |article| {
        if Path::new(&*plain(&article.id)).ends_with(flags.id.trim_start_matches("./")) {
            matches.push(article.clone());
        }
    })?;
    context.status.clear();
    let article = only_match(matches, &flags.id)?;
    let assignment = clustered.fit.model_without_novelty().assign(&[&article.text])?[0];
    let explanation = clustered.fit.explain(&article.text)?;
    let rows = ArticleRows::new(clustered.fit.clusters());
    if out.format == Format::Text {
        return write_text(out, &article, &assignment, &rows, &explanation);
    }
    let term = |report: &TermReport| -> Row {
        let TermReport { term, count, df, weight, pull, dropped_by } = report;
        row! { "term": term, "count": count, "df": df, "weight": rounded(*weight), "pull": pull.map(rounded), "dropped_by": dropped_by }
    };
    let terms: Vec<Row> = explanation.terms.iter().map(term).collect();
    let object = row! {
        "id": article.id,
        "cluster": assignment.cluster,
        "cluster_name": rows.name(assignment.cluster),
        "fit": assignment.fit.map(rounded),
        "second": assignment.second,
        "second_name": rows.name(assignment.second),
        "title": title(&article),
        "terms": terms,
        "vector": explanation.vector.iter().copied().map(rounded).collect::<Vec<_>>(),
    };
    out.write_data(object.into(), terms.into_iter())
}

fn only_match(mut matches: Vec<Article>, id: &str) -> Result<Article> {
    if matches.iter().any(|article| plain(&article.id) == id) {
        matches.retain(|article| plain(&article.id) == id);
    }
    let place = |a: &Article| {
        a.row.map_or_else(|| a.source.to_string(), |row| format!("{} row {row}", a.source))
    };
    let places: Vec<String> = matches.iter().map(place).collect();
    match matches.pop() {
        Some(article) if matches.is_empty() => Ok(article),
        Some(_) => bail!(
            "`{id}` is the id of several articles: {}",
            first_few(places.iter().map(String::as_str))
        ),
        None => bail!("no article has the id `{id}`; `shiwake cluster` shows the ids"),
    }
}

fn write_text(
    mut out: Output,
    article: &Article,
    assignment: &Assignment,
    rows: &ArticleRows,
    explanation: &Explanation,
) -> Result<()> {
    out.headline(format!("{}  {}", plain(&article.id), short(&title(article))))?;
    let cluster =
        |id: Option<usize>| format!("{}  {}", or_dash(id), rows.name(id).unwrap_or("none"));
    let fit = or_dash(assignment.fit.map(|fit| format!("{fit:.2}")));
    let summary = [
        cells!["cluster", cluster(assignment.cluster)],
        cells!["fit", fit],
        cells!["runner-up", cluster(assignment.second)],
    ];
    write_table(&mut out, "", "<", &summary)?;

    let (used, dropped): (Vec<_>, Vec<_>) =
        explanation.terms.iter().partition(|term| term.dropped_by.is_none());
    writeln!(
        out,
        "\n{}. A positive pull is towards the cluster, a negative one towards the runner-up.",
        counted(used.len(), "term")
    )?;
    let mut table = vec![cells!["pull", "weight", "count", "df", "term"]];
    table.extend(used.iter().map(|t| {
        cells![
            or_dash(t.pull.map(|pull| format!("{pull:+.3}"))),
            format!("{:.3}", t.weight),
            t.count,
            t.df,
            t.term
        ]
    }));
    write_table(&mut out, "  ", ">>>><", &table)?;

    let reasons: std::collections::BTreeSet<_> =
        dropped.iter().filter_map(|term| term.dropped_by).collect();
    for reason in reasons {
        let terms = dropped
            .iter()
            .filter(|term| term.dropped_by == Some(reason))
            .map(|term| term.term.as_str());
        writeln!(
            out,
            "\nNot used ({reason}): {}",
            printable(&terms.collect::<Vec<_>>().join(" "))
        )?;
    }
    if explanation.vector.is_empty() {
        writeln!(out, "\nVector: the weights above.")?;
    } else {
        let values: Vec<String> =
            explanation.vector.iter().map(|value| format!("{value:.2}")).collect();
        writeln!(out, "\nVector ({}): {}", counted(values.len(), "dimension"), values.join(" "))?;
    }
    out.finish()
}
