//! The output row of an article.

use super::text::clip;
use serde_json::{Map, Value};
use shiwake_corpus::Article;
use shiwake_pipeline::{Assignment, Cluster};
use shiwake_tokenizer::page_text;
use std::collections::HashMap;
use std::sync::Arc;

pub type Row = Map<String, Value>;

/// A first line longer than this is a whole text, not a title.
const MAX_TITLE_CHARS: usize = 200;

/// A [`Row`], written as for `json!`.
macro_rules! row {
    ($($key:literal: $value:expr),* $(,)?) => {
        $crate::output::row::Row::from_iter([$(($key.to_owned(), serde_json::json!($value))),*])
    };
}
pub(crate) use row;

/// Four decimals, which is all that a score means.
pub fn rounded(number: impl Into<f64>) -> f64 {
    (number.into() * 1e4).round() / 1e4 + 0.0
}

pub fn title(article: &Article) -> String {
    clip(page_text(&article.text).lines().next().unwrap_or_default().trim(), MAX_TITLE_CHARS)
        .into_owned()
}

/// Adds where a row came from, and the user's own columns. One whose name is taken gets `input_`
/// before it, so that none is lost.
pub fn add_input(
    row: &mut Row,
    (source, sheet, number): (&str, Option<&str>, Option<u64>),
    fields: &[(Arc<str>, Value)],
) {
    if let Some(number) = number {
        row.extend(row! { "source_file": source, "source_row": number });
    }
    if let Some(sheet) = sheet {
        row.extend(row! { "source_sheet": sheet });
    }
    for (key, value) in fields {
        let mut free = key.to_string();
        while row.contains_key(&free)
            || (*free != **key && fields.iter().any(|(other, _)| **other == free))
        {
            free.insert_str(0, "input_");
        }
        row.insert(free, value.clone());
    }
}

/// Makes the rows of `cluster` and `assign`.
pub struct ArticleRows<'c> {
    names: HashMap<usize, &'c str>,
}

impl<'c> ArticleRows<'c> {
    pub fn new(clusters: &'c [Cluster]) -> Self {
        Self { names: clusters.iter().map(|cluster| (cluster.id, cluster.name.as_str())).collect() }
    }

    pub fn name(&self, cluster: Option<usize>) -> Option<&'c str> {
        cluster.map(|id| self.names[&id])
    }

    /// `own` has the columns that only one of the commands has.
    pub fn row(&self, article: &Article, assignment: &Assignment, own: Row) -> Row {
        let mut row = row! {
            "id": article.id,
            "cluster": assignment.cluster,
            "cluster_name": self.name(assignment.cluster),
            "fit": assignment.fit.map(rounded),
            "second": assignment.second,
        };
        row.extend(own);
        row.insert("title".to_owned(), title(article).into());
        let found =
            [("date", article.date.map(|date| date.to_string())), ("url", article.url.clone())];
        for (key, value) in found {
            // A column of the user's under that name stays as it was given.
            if !article.fields.iter().any(|(name, _)| &**name == key) {
                row.insert(key.to_owned(), value.into());
            }
        }
        add_input(
            &mut row,
            (&article.source, article.sheet.as_deref(), article.row),
            &article.fields,
        );
        row
    }
}
