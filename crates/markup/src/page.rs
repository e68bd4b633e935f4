//! The article in a web page, which dom_smoothie finds.

mod furniture;
mod japanese;
mod metadata;
mod recovery;

use crate::html::visible_text;
use crate::{Heading, Page, one_line};
use dom_query::{Document, Matcher, NodeRef};
use dom_smoothie::{Config, Readability};
use furniture::matcher;
use recovery::Paragraphs;
use std::sync::LazyLock;

/// Parsing and scoring a page take time in the square of its depth. Browsers stop at 512.
pub const MAX_NESTING: usize = 2000;
/// With fewer characters, the library looks again, less strictly. Its own 500 suit English, and
/// would bring the menus back around a Japanese brief.
const MIN_ARTICLE_CHARS: usize = 60;

/// The page's elements are nested beyond [`MAX_NESTING`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooDeep;

/// Whether the text is a whole web page.
pub fn is_page(text: &str) -> bool {
    let opens = |tag: &str| text.get(..tag.len()).is_some_and(|s| s.eq_ignore_ascii_case(tag));
    opens("<!doctype html") || opens("<html")
}

/// The article in a web page.
///
/// # Errors
/// If its elements are nested too deeply.
pub fn read_page(html: &str) -> Result<Page, TooDeep> {
    // Parsers close many tags by themselves, so this count only spares the wait for the real one.
    let most = 5 * MAX_NESTING;
    if memchr::memchr_iter(b'<', html.as_bytes()).count() > most && open_tags(html) > most {
        return Err(TooDeep);
    }
    let document = Document::from(html);
    if nesting(&document) > MAX_NESTING {
        return Err(TooDeep);
    }
    let stated = metadata::read(&document);
    furniture::remove(&document);
    let headline = headline(&document, &stated.title);
    headline.inspect(|&headline| furniture::keep_only_article_of(headline, &document));
    let headings = headings(&document);
    japanese::prepare(&document);
    let paragraphs = headline.and_then(|headline| Paragraphs::below(headline, &document));
    let config = Config { char_threshold: MIN_ARTICLE_CHARS, ..Config::default() };
    let found = Readability::with_document(document, None, Some(config))
        .and_then(|mut reader| Ok((reader.parse()?, reader.doc)));
    let Ok((article, document)) = found else { return Ok(Page { headings, ..stated }) };
    let body = body(&document, paragraphs.as_ref());
    Ok(Page {
        headings,
        // A script may write the text that the metadata already has.
        body: if body.contains('。') || stated.body.is_empty() { body } else { stated.body },
        dates: stated.dates.into_iter().chain(article.published_time).collect(),
        outlet: article.site_name.map(|name| one_line(&name)).or(stated.outlet),
        ..stated
    })
}

/// The article's own words. Links that are still links stand outside its sentences.
fn body(document: &Document, paragraphs: Option<&Paragraphs>) -> String {
    static ARTICLE: LazyLock<Matcher> = LazyLock::new(|| matcher("#readability-page-1"));
    static LINKS: LazyLock<Matcher> =
        LazyLock::new(|| matcher("a:not(td a, h1 a, h2 a, h3 a, h4 a)"));
    let article = document.select_single_matcher(&ARTICLE);
    article.select_matcher(&LINKS).remove();
    let found = visible_text(&article.html());
    japanese::restore(&paragraphs.into_iter().fold(found, |found, all| all.complete(found)))
}

/// The first-level heading that makes up the largest part of the page's title.
fn headline<'d>(document: &'d Document, title: &str) -> Option<NodeRef<'d>> {
    let unspaced = |text: &str| text.split_whitespace().collect::<String>();
    let title = unspaced(title);
    let in_title = document.root().find(&["h1"]).into_iter().filter_map(|heading| {
        let text = unspaced(&heading.text());
        (3 * text.len() > title.len() && title.contains(&text)).then_some((text.len(), heading))
    });
    in_title.max_by_key(|&(bytes, _)| bytes).map(|(_, heading)| heading)
}

/// The most tags that are open at once, of those that no other tag closes.
fn open_tags(html: &str) -> usize {
    const SELF_ENDING: &str =
        "p br li dd dt td th tr hr img wbr col meta link area input option source path use";
    let (mut open, mut most) = (0usize, 0);
    for tag in html.split('<').skip(1) {
        let name = tag.trim_start_matches('/');
        let name = &name[..name.bytes().take_while(u8::is_ascii_alphanumeric).count()];
        if !name.is_empty() && !SELF_ENDING.split(' ').any(|own| own.eq_ignore_ascii_case(name)) {
            open = if tag.starts_with('/') { open.saturating_sub(1) } else { open + 1 };
            most = most.max(open);
        }
    }
    most
}

fn nesting(document: &Document) -> usize {
    let (mut level, mut depth) = (vec![document.root()], 0);
    while !level.is_empty() && depth <= MAX_NESTING {
        level = level.iter().flat_map(|node| node.children_it(false)).collect();
        depth += 1;
    }
    depth
}

fn headings(document: &Document) -> Vec<Heading> {
    static ALL: LazyLock<Matcher> = LazyLock::new(|| matcher("h1, h2, h3"));
    static OPENING: LazyLock<Matcher> = LazyLock::new(|| matcher("article h1, main h1"));
    let heading = |node: &NodeRef| Heading {
        text: one_line(&node.text()),
        opens_article: node.is_match(&OPENING),
    };
    let all = document.select_matcher(&ALL);
    all.nodes().iter().map(heading).filter(|heading| !heading.text.is_empty()).collect()
}
