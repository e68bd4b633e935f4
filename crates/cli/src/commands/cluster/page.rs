//! The articles that the report shows.

use super::summary::{TYPICAL, subtopic_id};
use crate::Context;
use crate::clustered::{Clustered, Placed};
use crate::output::report::{MAX_DOCUMENTS, Report};
use crate::output::row::{Row, rounded, row, title};
use crate::output::text::clip;
use anyhow::Result;
use serde_json::Value;
use shiwake_clustering::sample;
use shiwake_report::Page;

/// Enough to judge an article by, and few enough for the file to be mailed.
const EXCERPT_CHARS: usize = 140;

pub fn write(
    report: Report,
    mut data: Row,
    clustered: &Clustered,
    full_text: bool,
    seed: u32,
    context: &Context,
) -> Result<()> {
    let mut shown = sample(clustered.sample.articles.len(), MAX_DOCUMENTS, seed);
    // The overview links to its typical articles, so a sample must hold them.
    shown.extend(clustered.fit.typical(TYPICAL).concat());
    shown.sort_unstable();
    shown.dedup();
    if shown.len() < clustered.sample.total {
        context.status.note(format!(
            "the report counts every article, and lists a sample of {}",
            shown.len()
        ));
    }
    let places = clustered.fit.map(&shown);
    let documents = shown
        .iter()
        .zip(places)
        .map(|(&index, place)| document(&clustered.sampled(index), place, full_text));
    data.insert("documents".to_owned(), documents.collect());
    report.write(Page::Cluster, &data)
}

fn document(
    Placed { article, assignment, duplicate_of }: &Placed,
    place: Option<[f32; 2]>,
    full_text: bool,
) -> Value {
    let text = shiwake_tokenizer::page_text(&article.text);
    let body = text.split_once('\n').map_or("", |(_, body)| body.trim_start());
    let opening = clip(body, 2 * EXCERPT_CHARS);
    let opening = opening.split_whitespace().collect::<Vec<_>>().join(" ");
    let mut row = row! {
        "id": article.id,
        "cluster": assignment.cluster,
        "fit": assignment.fit.map(rounded),
        "second": assignment.second,
        "subtopic": subtopic_id(assignment),
        "duplicate_of": duplicate_of,
        "title": title(article),
        "date": article.date,
        "url": article.url,
        "source": article.row.map(|_| &article.source),
        "row": article.row,
        "excerpt": clip(&opening, EXCERPT_CHARS),
        "text": full_text.then_some(&text),
        "x": place.map(|[x, _]| rounded(x)),
        "y": place.map(|[_, y]| rounded(y)),
    };
    row.retain(|key, value| key == "cluster" || !value.is_null());
    row.into()
}
