//! Markdown to text, through pulldown-cmark.

use crate::{Page, read_page};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd, html};

/// The article in a Markdown note. Its front matter may give a `title`, a `date` and a `url`.
pub fn read_markdown(source: &str) -> Page {
    let options = Options::ENABLE_YAML_STYLE_METADATA_BLOCKS
        | Options::ENABLE_PLUSES_DELIMITED_METADATA_BLOCKS
        | Options::ENABLE_TABLES
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_STRIKETHROUGH;
    let (mut front, mut in_front, mut rendered) = (String::new(), false, String::new());
    let events = Parser::new_ext(source, options).inspect(|event| match event {
        Event::Start(Tag::MetadataBlock(_)) => in_front = true,
        Event::End(TagEnd::MetadataBlock(_)) => in_front = false,
        Event::Text(text) if in_front => front.push_str(text),
        _ => {}
    });
    html::push_html(&mut rendered, events);
    let value = |key: &str| {
        let mut entries = front.lines().filter_map(|line| line.split_once([':', '=']));
        let (_, value) = entries.find(|(name, _)| name.trim_end().eq_ignore_ascii_case(key))?;
        Some(value.trim().trim_matches(['"', '\'']).to_owned())
    };
    let page = Page { date: value("date"), url: value("url"), text: String::new() };
    page.with_text(&value("title").unwrap_or_default(), &read_page(&rendered).text)
}
