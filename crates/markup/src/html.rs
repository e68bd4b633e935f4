//! HTML to text, through html5gum's tokenizer.

use crate::{Page, real_tags};
use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};
use std::borrow::Cow;
use std::ops::Range;

/// Tags that may stand inside a word or a line.
const INLINE: &str = "a abbr b big cite code del em font i ins mark nobr q rb rp rt ruby s small \
    span strong sub sup time u wbr";
const UNSEEN: [&str; 5] = ["script", "style", "template", "noscript", "svg"];
/// The parts of a site that every page repeats.
const FURNITURE: [&str; 5] = ["nav", "aside", "footer", "button", "select"];
const DATE_KEYS: [&str; 4] = ["article:published_time", "datepublished", "pubdate", "date"];

/// Whether the text is a whole web page.
pub fn is_page(text: &str) -> bool {
    let opens = |tag: &str| text.get(..tag.len()).is_some_and(|s| s.eq_ignore_ascii_case(tag));
    opens("<!doctype html") || opens("<html")
}

/// Text without its real tags and its readings, and with its entities resolved.
pub fn strip_tags(text: &str) -> Cow<'_, str> {
    let strip = |text: &str| Some(Reader::read(&real_tags::escape_others(text)?, &[]).text);
    // Feeds and exports often escape their markup once more.
    strip(text).map_or(text.into(), |once| strip(&once).unwrap_or(once).into())
}

/// The article in a web page.
pub fn read_page(html: &str) -> Page {
    let Reader { text, title, heading, articles, main, page, .. } = Reader::read(html, &FURNITURE);
    let is_filled = |range: &Range<usize>| !text[range.clone()].trim().is_empty();
    // Several are the items of a list, or teasers beside one that is far longer.
    let total: usize = articles.iter().map(Range::len).sum();
    let article = articles.into_iter().find(|range| 2 * range.len() > total.max(text.len() / 4));
    let body = article.or(main).filter(is_filled).unwrap_or(0..text.len());
    let heading = heading.iter().filter(|range| is_filled(range)).find(|range| {
        let is_in_title = title.contains(text[(*range).clone()].trim());
        body.contains(&range.start) && (title.is_empty() || body.start > 0)
            || is_in_title && 2 * range.len() >= title.len()
    });
    page.with_text(heading.map_or(&title, |range| &text[range.clone()]), &text[body])
}

#[derive(Default)]
struct Reader {
    text: String,
    title: String,
    heading: Vec<Range<usize>>,
    articles: Vec<Range<usize>>,
    main: Option<Range<usize>>,
    page: Page,
    /// The landmarks that are open, and where their text began.
    open: Vec<(String, usize)>,
    /// The element whose content is passed over, and how deeply it is nested in itself.
    skipped: Option<(String, usize)>,
    in_reading: bool,
    in_title: bool,
}

impl Reader {
    fn read(html: &str, also_skipped: &[&str]) -> Self {
        let mut emitter = DefaultEmitter::default();
        emitter.naively_switch_states(true);
        let mut reader = Self::default();
        for Ok(token) in Tokenizer::new_with_emitter(html, emitter) {
            match token {
                Token::StartTag(tag) => reader.start(&tag, also_skipped),
                Token::EndTag(tag) => reader.end(&String::from_utf8_lossy(&tag.name)),
                Token::String(_) if reader.skipped.is_some() || reader.in_reading => {}
                Token::String(words) => {
                    let into = if reader.in_title { &mut reader.title } else { &mut reader.text };
                    into.push_str(&String::from_utf8_lossy(&words.value));
                }
                _ => {}
            }
        }
        reader
    }

    fn start(&mut self, tag: &StartTag<()>, also_skipped: &[&str]) {
        let name = &*String::from_utf8_lossy(&tag.name);
        if let Some((skipped, depth)) = &mut self.skipped {
            *depth += usize::from(skipped == name && !tag.self_closing);
            return;
        }
        self.note_metadata(name, tag);
        self.separate(name);
        match name {
            "rt" | "rp" | "rb" => self.in_reading = name != "rb",
            // Only a whole page keeps its title apart.
            "title" => self.in_title = !also_skipped.is_empty(),
            "article" | "main" | "h1" => self.open.push((name.to_owned(), self.text.len())),
            _ if !tag.self_closing && (UNSEEN.contains(&name) || also_skipped.contains(&name)) => {
                self.skipped = Some((name.to_owned(), 1));
            }
            _ => {}
        }
    }

    fn end(&mut self, name: &str) {
        if let Some((skipped, depth)) = &mut self.skipped {
            *depth -= usize::from(skipped == name);
            self.skipped.take_if(|(_, depth)| *depth == 0);
            return;
        }
        self.in_reading &= !matches!(name, "rt" | "rp" | "ruby");
        self.in_title &= name != "title";
        if let Some((_, start)) = self.open.pop_if(|(open, _)| open == name) {
            let range = start..self.text.len();
            match name {
                "h1" => self.heading.push(range),
                "main" => self.main = Some(range),
                _ => self.articles.push(range),
            }
        }
        self.separate(name);
    }

    fn separate(&mut self, name: &str) {
        if !INLINE.split(' ').any(|inline| inline == name) {
            self.in_reading = false;
            self.text.push('\n');
        }
    }

    fn note_metadata(&mut self, name: &str, tag: &StartTag<()>) {
        let get = |key: &str| {
            Some(String::from_utf8_lossy(&tag.attributes.get(key.as_bytes())?.value).into_owned())
        };
        let key = || ["property", "name", "itemprop", "rel"].into_iter().find_map(get);
        let Page { date, url, .. } = &mut self.page;
        match (name, matches!(name, "meta" | "link").then(key).flatten()) {
            ("meta", Some(key)) if DATE_KEYS.contains(&&*key.to_lowercase()) => {
                *date = get("content")
            }
            ("meta", Some(key)) if key == "og:url" && url.is_none() => *url = get("content"),
            ("link", Some(key)) if key == "canonical" => *url = get("href"),
            ("time", _) if date.is_none() => *date = get("datetime"),
            _ => {}
        }
    }
}
