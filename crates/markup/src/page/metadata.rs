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
const TIMES: [&str; 4] = [
    "[itemprop=datePublished], time[pubdate]",
    "article time",
    "main time",
    "time:not(header *, nav *, aside *, footer *, li *, a *), h1 ~ time, h1 ~ * time",
];

/// A page with no text yet. Its title is whole: the library would cut it by counting words, which
/// Japanese does not space.
pub(super) fn read(document: &Document) -> Page {
    static HEAD: LazyLock<Matcher> = LazyLock::new(|| {
        matcher("script[type*=json], meta, link[rel=canonical], title:not(svg *)")
    });
    static TIME: LazyLock<Matcher> = LazyLock::new(|| matcher("time, [itemprop=datePublished]"));
    static PLACES: LazyLock<[Matcher; 4]> = LazyLock::new(|| TIMES.map(matcher));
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
        let time = times.nodes().iter().take(MAX_TIMES).find(|time| time.is_match(place))?;
        filled(&time.attr("datetime").or(time.attr("content")).unwrap_or(time.text()))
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
        thing if thing.get("datePublished").is_some() => Some(thing),
        thing => published_thing(thing.get("@graph").or(thing.get("mainEntity"))?),
    }
}
