//! RSS and Atom. Their versions differ only in what they call the parts of an item.

use super::element::{Element, elements, escape_strays};
use super::{Item, articles};
use crate::article::is_url;
use crate::corpus::outcome::Outcome;
use crate::{Error, Place};
use base64::prelude::{BASE64_STANDARD, Engine};
use shiwake_markup::strip_tags;
use url::Url;

const ROOTS: [&str; 3] = ["rss", "feed", "RDF"];
/// A style sheet and a licence may stand before the root.
const MAX_PREAMBLE_BYTES: usize = 64 << 10;

// The elements that hold each part, the best first. A name that opens with a colon has any prefix.
const TITLES: &str = "title dc:title atom:title media:title";
const BODIES: &str = ":encoded content atom:content :full-text :fulltext description summary \
    atom:summary dc:description media:description itunes:summary";
const DATES: &str = "pubDate published :published issued :issued dc:date created :created date \
    updated :updated modified :modified";
const SOURCES: &str = "source atom:source news:source dc:publisher dc:source";
const CATEGORIES: &str = "category atom:category dc:subject";

/// Whether text that opens like this is a feed.
pub(crate) fn is_feed(opening: &[u8]) -> bool {
    use quick_xml::events::Event;
    let opening = opening[..opening.len().min(MAX_PREAMBLE_BYTES)].trim_ascii_start();
    let opening = opening.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    let mut reader = quick_xml::Reader::from_str(opening);
    while opening.starts_with('<') {
        match reader.read_event() {
            Ok(Event::Start(tag) | Event::Empty(tag)) => {
                return ROOTS.contains(&tag.local_name().as_ref());
            }
            Ok(Event::Eof) | Err(_) => break,
            Ok(_) => {}
        }
    }
    false
}

/// The articles of every feed in `text`. Files that were joined end to end have several.
pub(in crate::corpus) fn read(text: &str, place: &Place) -> Result<Vec<Outcome>, Error> {
    let broken = |cause: &dyn std::fmt::Display| {
        place.broken(format!("not a readable RSS or Atom feed ({cause})"))
    };
    let (text, mut outcomes, mut next_row) = (escape_strays(text), Vec::new(), 1);
    for root in elements(&text).map_err(|cause| broken(&cause))? {
        if !ROOTS.contains(&root.local_name()) {
            return Err(broken(&format!("it holds <{}>", root.name())));
        }
        for (title, items) in channels(&root).map_err(|cause| broken(&cause))? {
            let count = items.len() as u64;
            outcomes.extend(articles(title.as_deref(), items, next_row, place));
            next_row += count;
        }
    }
    if outcomes.is_empty() { Err(broken(&"it holds no XML")) } else { Ok(outcomes) }
}

type Channel = (Option<String>, Vec<Item>);

/// Each channel's title and items. RSS 1.0 has its items after the channel, and Atom has none.
fn channels(root: &Element) -> Result<Vec<Channel>, quick_xml::Error> {
    let (inner, mut outer): (Vec<_>, Vec<_>) =
        root.children()?.into_iter().partition(|child| child.local_name() == "channel");
    let mut groups = inner.iter().map(Element::children).collect::<Result<Vec<_>, _>>()?;
    groups.resize_with(groups.len().max(1), Vec::new);
    groups[0].append(&mut outer);
    let channel = |children: Vec<Element>| {
        let parts = Parts::new(root, children);
        let home = root.attribute("base").or_else(|| parts.link());
        let home = home.and_then(|home| Url::parse(&home).ok());
        let entries = parts.children.iter().filter(|c| matches!(c.local_name(), "item" | "entry"));
        let items = entries.map(|entry| item(entry, home.as_ref())).collect::<Result<_, _>>()?;
        Ok((parts.texts(TITLES).next().map(|title| strip_tags(&title).into_owned()), items))
    };
    groups.into_iter().map(channel).collect()
}

fn item(entry: &Element, home: Option<&Url>) -> Result<Item, quick_xml::Error> {
    let mut parts = Parts::new(entry, entry.children()?);
    let grouped: Vec<_> = parts.named("media:group").map(Element::children).collect();
    parts.children.extend(grouped.into_iter().flatten().flatten());

    let id = parts.texts("guid id").next().or_else(|| entry.attribute("about"));
    let is_opaque = |guid: &Element| guid.attribute("isPermaLink").is_some_and(|is| is == "false");
    let permalink = id.clone().filter(|id| is_url(id) && !parts.named("guid").any(is_opaque));
    let own_base =
        entry.attribute("base").and_then(|base| Url::options().base_url(home).parse(&base).ok());
    let whole = |link: String| {
        Url::options().base_url(own_base.as_ref().or(home)).parse(&link).map_or(link, String::from)
    };
    let mut categories: Vec<String> = parts.named(CATEGORIES).filter_map(category).collect();
    categories.dedup();
    Ok(Item {
        id: id.map(Into::into).unwrap_or_default(),
        title: parts.texts(TITLES).next().unwrap_or_default(),
        bodies: parts.texts(BODIES).collect(),
        url: parts.link().or(permalink).map(whole),
        dates: parts.texts(DATES).collect(),
        source: parts.named(SOURCES).find_map(outlet),
        categories,
        ..Item::default()
    })
}

fn category(element: &Element) -> Option<String> {
    let named = element.attribute("label").or_else(|| element.attribute("term"));
    named.or_else(|| words(element)).map(|name| strip_tags(&name).into_owned())
}

/// RSS has the name as its text, and Atom as a `<title>` inside.
fn outlet(source: &Element) -> Option<String> {
    let inner = Parts::new(source, source.children().ok()?);
    let name = if inner.children.is_empty() { words(source) } else { inner.texts("title").next() };
    name.filter(|name| !is_url(name)).map(|name| strip_tags(&name).into_owned())
}

fn words(element: &Element) -> Option<String> {
    let text = Some(element.text()).filter(|text| !text.is_empty())?;
    if element.attribute("mode").is_none_or(|mode| mode != "base64") {
        return Some(text);
    }
    let bytes = BASE64_STANDARD.decode(text.split_whitespace().collect::<String>()).ok()?;
    String::from_utf8(bytes).ok()
}

/// The children of an element.
struct Parts<'x> {
    children: Vec<Element<'x>>,
    /// The parent's prefix with its colon, which its own children share.
    prefix: String,
}

impl<'x> Parts<'x> {
    fn new(parent: &Element, children: Vec<Element<'x>>) -> Self {
        let prefix = parent.name().strip_suffix(parent.local_name()).unwrap_or_default();
        Self { children, prefix: prefix.to_owned() }
    }

    /// Those that have one of `names`, in the order of the names.
    fn named(&self, names: &'static str) -> impl Iterator<Item = &Element<'x>> {
        names.split(' ').flat_map(move |wanted| {
            self.children.iter().filter(move |child| {
                let name = child.name().strip_prefix(&self.prefix).unwrap_or(child.name());
                name.eq_ignore_ascii_case(wanted)
                    || wanted.starts_with(':') && name.ends_with(wanted)
            })
        })
    }

    fn texts(&self, names: &'static str) -> impl Iterator<Item = String> {
        self.named(names).filter_map(words)
    }

    /// The address of the page itself, and not of its comments, its feed or its picture.
    fn link(&self) -> Option<String> {
        let is_page = |link: &&Element| link.attribute("rel").is_none_or(|rel| rel == "alternate");
        let mut links: Vec<_> = self.named("link atom:link").filter(is_page).collect();
        links.sort_by_key(|link| link.attribute("type").is_some_and(|kind| !kind.contains("html")));
        links.into_iter().find_map(|link| link.attribute("href").or_else(|| words(link)))
    }
}
