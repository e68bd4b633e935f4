//! What a page states about itself. dom_smoothie reads no `@graph`, `<time>` or canonical link.

use super::furniture::matcher;
use crate::{Page, one_line, strip_tags};
use dom_query::{Document, Matcher, NodeRef};
use serde_json::Value;
use std::sync::LazyLock;

/// Names of `<meta>` tags, less any prefix such as `dc.` or `og:`, the most trustworthy first.
const DATE_KEYS: [&str; 9] = [
    "published_time",
    "datepublished",
    "pubdate",
    "publishdate",
    "publish_date",
    "publishtime",
    "issued",
    "created",
    "date",
];
/// A live page has a time on every entry, and its own comes early.
const MAX_TIMES: usize = 100;
/// Elsewhere a `<time>` may be the site's clock, or belong to a teaser.
const TIMES: [&str; 5] = [
    "[itemprop=datePublished], time[pubdate], article time[class*=publish]",
    "article time",
    "main time",
    "time:not(header *, nav *, aside *, footer *, li *, a *), h1 ~ time, h1 ~ * time",
    ":is(h1 ~ *, h1 ~ * *, article *)[class*=date]:not(:has(p, div, [class*=date])), h1 + p",
];
/// These date a later change, or another article.
const OTHER_TIMES: &str = "[class*=updat]:not([class*=publish]), [class*=modif], \
    [itemprop=dateModified], article article *, [class*=relat] *, aside *, [class*=date]:is(li *, a *)";
/// What stands before a date of publication.
const DATE_LABELS: &str = "公開掲載配信投稿日時:： ";
/// Things in JSON-LD whose date is not the article's.
const NO_ARTICLES: [&str; 4] = ["WebSite", "Organization", "ImageObject", "Comment"];

/// The page by its metadata. Its title is whole: the library would cut it by counting words, which
/// Japanese does not space.
pub(super) fn read(document: &Document) -> Page {
    static HEAD: LazyLock<Matcher> = LazyLock::new(|| {
        matcher("script[type*=json], meta, link[rel=canonical], title:not(svg *)")
    });
    static TIME: LazyLock<Matcher> =
        LazyLock::new(|| matcher("time, [itemprop=datePublished], [class*=date], h1 + p"));
    static OTHER: LazyLock<Matcher> = LazyLock::new(|| matcher(OTHER_TIMES));
    static PLACES: LazyLock<[Matcher; 5]> = LazyLock::new(|| TIMES.map(matcher));
    let (head, times) = (document.select_matcher(&HEAD), document.select_matcher(&TIME));
    let named = |name: &'static str| head.nodes().iter().filter(move |node| node.has_name(name));

    let linked = named("script")
        .filter(|script| script.attr("type").is_some_and(|kind| kind.contains("ld+")));
    let linked: Vec<Value> = linked
        .filter_map(|script| serde_json::from_str(&script.text().replace(['\n', '\t'], " ")).ok())
        .collect();
    let article = linked.iter().find_map(published_thing);
    let of_article = |pointer: &str| filled(&strip_tags(article?.pointer(pointer)?.as_str()?));

    let tags: Vec<(String, String)> = named("meta").filter_map(meta_tag).collect();
    let of_tag = |key: &str| tags.iter().find(|(name, _)| name == key).map(|tag| tag.1.clone());
    let dates_under = |key: &'static str| {
        let named =
            tags.iter().filter(move |(name, _)| name.rsplit([':', '.']).next() == Some(key));
        named.map(|(_, value)| value.clone())
    };
    let first_time = |place: &Matcher| {
        let mut placed = times.nodes().iter().take(MAX_TIMES).filter(|time| time.is_match(place));
        let time = placed.find(|time| !time.is_match(&OTHER))?;
        let text = time.attr("datetime").or(time.attr("content")).unwrap_or(time.text());
        let text = text.trim().trim_start_matches(|c| DATE_LABELS.contains(c));
        // What merely follows the headline is seldom a date.
        let is_dated = |text: &String| {
            text.len() < 60 && text.starts_with(|c: char| c.is_numeric() || c == '令')
        };
        filled(text).filter(|text| time.has_name("time") || is_dated(text))
    };
    let dates = (of_article("/datePublished").into_iter())
        .chain(DATE_KEYS.into_iter().flat_map(dates_under))
        .chain(PLACES.iter().filter_map(first_time));

    let canonical = named("link").filter_map(|link| filled(&link.attr("href")?));
    let title = (of_tag("og:title").filter(|title| Some(title) != of_tag("og:site_name").as_ref()))
        .or_else(|| of_article("/headline"))
        .or_else(|| filled(&named("title").next()?.text()));
    Page {
        title: one_line(&title.unwrap_or_default()),
        body: of_article("/articleBody").unwrap_or_default(),
        dates: dates.collect(),
        url: canonical
            .chain(of_tag("og:url"))
            .chain(of_article("/url"))
            .find(|url| url.contains("://")),
        outlet: of_tag("og:site_name").or_else(|| of_article("/publisher/name")),
        ..Page::default()
    }
}

fn filled(text: &str) -> Option<String> {
    Some(text.trim().to_owned()).filter(|text| !text.is_empty())
}

/// A `<meta>` tag's name, in lower case, and its content.
fn meta_tag(tag: &NodeRef) -> Option<(String, String)> {
    let name = ["property", "name", "itemprop"].into_iter().find_map(|key| tag.attr(key))?;
    Some((name.to_lowercase(), filled(&tag.attr("content")?)?))
}

/// The first thing in JSON-LD that has a date of publication, alone, in a list or in a `@graph`.
fn published_thing(value: &Value) -> Option<&Value> {
    match value {
        Value::Array(things) => things.iter().find_map(published_thing),
        thing if NO_ARTICLES.iter().any(|&kind| thing["@type"] == kind) => None,
        thing if thing.get("datePublished").or(thing.get("articleBody")).is_some() => Some(thing),
        thing => published_thing(thing.get("@graph").or(thing.get("mainEntity"))?),
    }
}
