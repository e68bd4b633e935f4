//! Articles from feeds: RSS and Atom of every version, and JSON Feed.

mod element;
pub(super) mod json;
mod xml;

pub(crate) use xml::is_feed;
pub(super) use xml::read;

use super::outcome::Outcome;
use crate::credit::Known;
use crate::{Article, Cell, Fields, Note, Place};
use regex::Regex;
use shiwake_markup::strip_tags;
use std::sync::{Arc, LazyLock};

/// The column of an item's categories.
const CATEGORIES: &str = "categories";

/// A blog's own markup, which its export leaves in the text.
static SHORTCODE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\[/?(?:caption|gallery|embed|video|audio)\b[^\]\n]*\]")
        .expect("the pattern is tested")
});

/// One item, whatever its format.
#[derive(Default)]
struct Item {
    id: Cell,
    title: String,
    /// Its full text and its summaries, the fullest first.
    bodies: Vec<String>,
    url: Option<String>,
    /// Its times, that of publication first.
    dates: Vec<String>,
    /// Its own outlet, in a feed that gathers others.
    source: Option<String>,
    categories: Vec<String>,
    fields: Fields,
}

/// The articles of one feed, numbered from `first_row`.
fn articles(title: Option<&str>, items: Vec<Item>, first_row: u64, place: &Place) -> Vec<Outcome> {
    if items.is_empty() {
        return vec![Outcome::Note(Note::EmptyFeed { place: place.clone() })];
    }
    let has_categories = items.iter().any(|item| !item.categories.is_empty());
    let article = |(row, mut item): (u64, Item)| {
        // An aggregator lists other outlets' headlines in place of a summary.
        let own = item.bodies.iter().filter(|body| !body.starts_with("<ol><li><a "));
        let mut bodies = own.map(|body| strip_tags(body));
        let body = bodies.find(|body| !body.trim().is_empty()).unwrap_or_default();
        let body = SHORTCODE.replace_all(&body, "");
        let mut article = Article::from_title_and_body(&strip_tags(&item.title), &body);
        article.date_by_first(&item.dates);
        if has_categories {
            item.fields.0.push((CATEGORIES.into(), item.categories.join(", ").into()));
        }
        Article {
            has_guid: !item.id.is_blank(),
            id: item.id,
            url: item.url.or(article.url),
            outlet: item.source,
            fields: item.fields,
            source: Arc::clone(&place.source),
            row: Some(row),
            ..article
        }
    };
    let articles: Vec<Article> = (first_row..).zip(items).map(article).collect();
    let known = Known::of_headlines(articles.iter().map(|article| article.text.as_str()));
    let known = known.published_by(title);
    articles.into_iter().map(|article| Outcome::Article(article.credited(&known))).collect()
}
