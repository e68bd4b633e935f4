//! HTML to text, through html5gum's tokenizer.

use crate::real_tags;
use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};
use std::borrow::Cow;

/// Tags that may stand inside a word or a line.
const INLINE: &str = "a abbr b big cite code del em font i ins mark nobr q rb rp rt ruby s small \
    span strong sub sup time u wbr";
const UNSEEN: [&str; 5] = ["script", "style", "template", "noscript", "svg"];

/// Text without its real tags and its readings, and with its entities resolved.
pub fn strip_tags(text: &str) -> Cow<'_, str> {
    let strip = |text: &str| Some(visible_text(&real_tags::escape_others(text)?));
    // Feeds and exports often escape their markup once more.
    strip(text).map_or(text.into(), |once| strip(&once).unwrap_or(once).into())
}

/// The words of `html`, with a line break at each end of a block.
pub(crate) fn visible_text(html: &str) -> String {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let mut reader = Reader::default();
    for Ok(token) in Tokenizer::new_with_emitter(html, emitter) {
        match token {
            Token::StartTag(tag) => reader.start(&tag),
            Token::EndTag(tag) => reader.end(&String::from_utf8_lossy(&tag.name)),
            Token::String(words) if reader.skipped.is_none() && !reader.in_reading => {
                reader.text.push_str(&String::from_utf8_lossy(&words.value));
            }
            _ => {}
        }
    }
    reader.text
}

#[derive(Default)]
struct Reader {
    text: String,
    /// The element whose content is passed over, and how deeply it is nested in itself.
    skipped: Option<(String, usize)>,
    in_reading: bool,
}

impl Reader {
    fn start(&mut self, tag: &StartTag<()>) {
        let name = &*String::from_utf8_lossy(&tag.name);
        if let Some((skipped, depth)) = &mut self.skipped {
            *depth += usize::from(skipped == name && !tag.self_closing);
            return;
        }
        self.separate(name);
        if matches!(name, "rt" | "rp" | "rb") {
            self.in_reading = name != "rb";
        } else if !tag.self_closing && UNSEEN.contains(&name) {
            self.skipped = Some((name.to_owned(), 1));
        }
    }

    fn end(&mut self, name: &str) {
        if let Some((skipped, depth)) = &mut self.skipped {
            *depth -= usize::from(skipped == name);
            self.skipped.take_if(|(_, depth)| *depth == 0);
            return;
        }
        self.in_reading &= !matches!(name, "rt" | "rp" | "ruby");
        self.separate(name);
    }

    fn separate(&mut self, name: &str) {
        if !INLINE.split(' ').any(|inline| inline == name) {
            self.in_reading = false;
            self.text.push('\n');
        }
    }
}
