//! Articles from RSS and Atom, through feed-rs.

use super::outcome::Outcome;
use crate::date::parse_cell;
use crate::{Article, Error, Place};
use feed_rs::model::{Entry, Text};
use shiwake_markup::strip_tags;
use std::sync::Arc;

/// Whether text that opens like this is a feed.
pub(crate) fn is_feed(opening: &[u8]) -> bool {
    let opening = opening[..opening.len().min(2048)].trim_ascii_start();
    let has = |tag: &&str| memchr::memmem::find(opening, tag.as_bytes()).is_some();
    opening.starts_with(b"<") && ["<rss", "<feed", "<rdf:RDF"].iter().any(has)
}

pub(super) fn read(text: &str, place: &Place) -> Result<Vec<Outcome>, Error> {
    // The text is UTF-8 by now, whatever its declaration says.
    let declared = text.trim_start().strip_prefix("<?xml").and_then(|rest| rest.split_once("?>"));
    let parser = feed_rs::parser::Builder::new()
        // The library would move a time to UTC, and so to another day.
        .timestamp_parser(|written| {
            format!("{}T00:00:00Z", parse_cell(written, None)?).parse().ok()
        })
        .id_generator(|_, _, _| String::new())
        .build();
    let feed = parser
        .parse(declared.map_or(text, |(_, rest)| rest).trim_start().as_bytes())
        .map_err(|cause| place.broken(format!("not a readable RSS or Atom feed ({cause})")))?;
    let outlet = feed.title.map(|title| title.content.trim().to_owned());
    let article = |(row, entry): (u64, Entry)| {
        let content = |text: Option<Text>| text.map(|text| text.content).unwrap_or_default();
        let body = entry.content.and_then(|content| content.body).unwrap_or(content(entry.summary));
        let is_page = |rel: &Option<String>| rel.as_deref().is_none_or(|rel| rel == "alternate");
        Outcome::Article(Article {
            id: entry.id.into(),
            url: entry.links.into_iter().find(|link| is_page(&link.rel)).map(|link| link.href),
            date: (entry.published.or(entry.updated))
                .and_then(|time| parse_cell(&time.date_naive().to_string(), None)),
            outlet: outlet.clone(),
            source: Arc::clone(&place.source),
            row: Some(row),
            ..Article::from_title_and_body(&strip_tags(&content(entry.title)), &strip_tags(&body))
        })
    };
    Ok((1..).zip(feed.entries).map(article).collect())
}
