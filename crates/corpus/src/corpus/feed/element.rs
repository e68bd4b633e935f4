//! XML as feeds really write it, through quick-xml with its checks off.

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, escape::resolve_predefined_entity};
use regex::{Captures, Regex};
use std::borrow::Cow;
use std::sync::LazyLock;

/// An element whose content has not been parsed yet.
pub(super) struct Element<'x> {
    tag: BytesStart<'x>,
    content: &'x str,
}

/// The text with each `<` and `&` escaped that opens no markup, as in `M&A` and `<速報>`.
pub(super) fn escape_strays(xml: &str) -> Cow<'_, str> {
    static SIGN: LazyLock<Regex> = LazyLock::new(|| {
        let kept =
            r"<!\[CDATA\[(?s:.*?)\]\]>|<!--(?s:.*?)-->|&#?[0-9A-Za-z]+;|<[!?]|</?[A-Za-z_][^<>]*>";
        Regex::new(&format!("{kept}|[<&]")).expect("the pattern is tested")
    });
    SIGN.replace_all(xml, |found: &Captures| match &found[0] {
        "<" => "&lt;".to_owned(),
        "&" => "&amp;".to_owned(),
        kept => kept.to_owned(),
    })
}

fn reader(xml: &str) -> Reader<&[u8]> {
    let mut reader = Reader::from_str(xml);
    let config = reader.config_mut();
    (config.check_end_names, config.allow_unmatched_ends) = (false, true);
    config.allow_dangling_amp = true;
    reader
}

/// The outermost elements of `xml`.
pub(super) fn elements(xml: &str) -> Result<Vec<Element<'_>>, quick_xml::Error> {
    let (mut reader, mut found) = (reader(xml), Vec::new());
    loop {
        match reader.read_event()? {
            Event::Start(tag) => {
                let span = reader.read_to_end(tag.name())?;
                found.push(Element { tag, content: &xml[span.start as usize..span.end as usize] });
            }
            Event::Empty(tag) => found.push(Element { tag, content: "" }),
            Event::Eof => return Ok(found),
            _ => {}
        }
    }
}

impl<'x> Element<'x> {
    /// With its prefix.
    pub fn name(&self) -> &str {
        self.tag.split(char::is_whitespace).next().unwrap_or_default()
    }

    pub fn local_name(&self) -> &str {
        self.name().rsplit(':').next().unwrap_or_default()
    }

    pub fn children(&self) -> Result<Vec<Element<'x>>, quick_xml::Error> {
        elements(self.content)
    }

    /// The value of the attribute with this name, under any prefix.
    pub fn attribute(&self, name: &str) -> Option<String> {
        let mut attributes = self.tag.html_attributes().flatten();
        let found = attributes.find(|attribute| attribute.key.local_name().as_ref() == name)?;
        Some(text_of(&found.value)).filter(|value| !value.is_empty())
    }

    /// Its content with entities resolved. Tags inside it stay, as the HTML that they are.
    pub fn text(&self) -> String {
        text_of(self.content)
    }
}

fn text_of(xml: &str) -> String {
    let (mut reader, mut text) = (reader(xml), String::with_capacity(xml.len()));
    loop {
        let start = reader.buffer_position() as usize;
        let event = reader.read_event();
        let written = &xml[start..(reader.buffer_position() as usize).clamp(start, xml.len())];
        match event {
            Ok(Event::CData(data)) => text.push_str(&data),
            Ok(Event::GeneralRef(name)) => match name.resolve_char_ref() {
                Ok(Some(letter)) => text.push(letter),
                _ => text.push_str(resolve_predefined_entity(&name).unwrap_or(written)),
            },
            Ok(Event::Comment(_)) => {}
            Ok(Event::Eof) => break,
            Ok(_) => text.push_str(written),
            Err(_) => {
                text.push_str(&xml[start..]);
                break;
            }
        }
    }
    text.trim().to_owned()
}
