//! Files that are one article: text, a web page or a Markdown note.

use super::outcome::Outcome;
use crate::date::{parse_cell, parse_date};
use crate::{Article, Format, Note, Place, ReadOptions};
use std::sync::Arc;

/// With this many lines that could each open an article, a file looks like a collection.
const MIN_OPENINGS: usize = 3;

pub(super) fn read(
    text: &str,
    format: Format,
    place: &Place,
    options: &ReadOptions,
) -> Vec<Outcome> {
    let page = match format {
        Format::Markdown => Some(shiwake_markup::read_markdown(text)),
        _ if format == Format::Html || shiwake_markup::is_page(text.trim_start()) => {
            Some(shiwake_markup::read_page(text))
        }
        _ => None,
    };
    let mut article = Article::parse(page.as_ref().map_or(text, |page| &page.text));
    let is_collection = page.is_none() && seems_many(&article.text);
    if let Some(page) = page {
        article.date = page.date.and_then(|date| parse_cell(&date, None)).or(article.date);
        article.url = page.url.or(article.url);
        article.markup = options.keep_markup.then(|| Article::parse(text).text);
    }
    article.id = (*place.source).into();
    article.source = Arc::clone(&place.source);
    let note =
        is_collection.then(|| Outcome::Note(Note::ManyInOne { place: place.clone(), count: 1 }));
    [Outcome::Article(article)].into_iter().chain(note).collect()
}

/// Whether the text has WikiExtractor's `<doc>` lines, or the repeated date lines of a newspaper
/// database's download.
fn seems_many(text: &str) -> bool {
    let is_dateline = |line: &str| {
        let opening = line.split([' ', '\u{3000}', '\t', ',']).next().unwrap_or_default();
        let is_credit =
            ["朝刊", "夕刊", "新聞", "ページ", "頁", "文字"].iter().any(|word| line.contains(word));
        is_credit && !line.contains('。') && parse_date(opening, None).is_some()
    };
    let starts = memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at + 1);
    let lines = [0].into_iter().chain(starts).map(|at| &text[at..]);
    let lines = lines.filter(|rest| rest.starts_with(['<', '1', '2', '２', '令', '平']));
    let weight = |line: &str| match line.starts_with("<doc ") {
        true => MIN_OPENINGS - 1,
        false => usize::from(line.len() < 200 && is_dateline(line)),
    };
    lines.filter_map(|rest| rest.lines().next()).map(weight).sum::<usize>() >= MIN_OPENINGS
}
