//! Tells tags and entities from prose that only looks like them.
//!
//! A browser takes `<J1 第5節>` for a tag and `&region` for `®ion`. In an article they are text, so
//! they are escaped before the HTML tokenizer sees them.

use regex::{Captures, Regex};
use std::collections::HashSet;
use std::sync::LazyLock;

const ELEMENTS: &str = "a abbr address area article aside audio b base bdi bdo big blockquote body \
    br button canvas caption center cite code col colgroup dd del details dfn div dl dt em embed \
    fieldset figcaption figure font footer form h1 h2 h3 h4 h5 h6 head header hr html i iframe img \
    input ins kbd label legend li link main mark meta nav nobr noscript object ol option p param \
    picture pre q rb rp rt ruby s samp script section select small source span strike strong style \
    sub summary sup svg table tbody td template textarea tfoot th thead time title tr track tt u \
    ul var video wbr";

static CANDIDATE: LazyLock<Regex> = LazyLock::new(|| {
    let attribute =
        r#"[A-Za-z_:@][A-Za-z0-9_:.-]*(?:[ \t]*=[ \t]*(?:"[^"]*"|'[^']*'|[^ \t\r\n>]*))?"#;
    let tag =
        format!(r"<(/?)([A-Za-z][A-Za-z0-9:-]*)((?:[ \t\r\n]+(?:{attribute}[ \t\r\n]*)*)?/?)>");
    let declaration = r"<!--(?s:.*?)-->|<(?i-u:!doctype|\?xml)[^<>]*>";
    let entity = r"&(?:#[xX]?[0-9A-Fa-f]+|[A-Za-z][A-Za-z0-9]*;|nbsp)";
    Regex::new(&format!("{tag}|{declaration}|{entity}|[<&]")).expect("the pattern is tested")
});

/// The text with every false `<` and `&` escaped; `None` if it has no real markup.
pub(crate) fn escape_others(text: &str) -> Option<String> {
    memchr::memchr2(b'<', b'&', text.as_bytes())?;
    let closed: HashSet<String> = (text.split("</").skip(1))
        .filter_map(|rest| Some(rest.split_once('>')?.0.to_ascii_lowercase()))
        .collect();
    let mut has_markup = false;
    let escaped = CANDIDATE.replace_all(text, |found: &Captures| {
        let is_real = found.get(2).map_or(found[0].len() > 1, |name| {
            let name = name.as_str().to_ascii_lowercase();
            let is_known = ELEMENTS.split(' ').any(|element| element == name);
            let has_words = found[3].contains(|c: char| c.is_ascii_alphabetic());
            closed.contains(&name)
                || found[3].contains('=')
                || found[3].ends_with('/')
                || (is_known && !has_words)
        });
        has_markup |= is_real;
        if is_real {
            found[0].to_owned()
        } else {
            found[0].replace('&', "&amp;").replace('<', "&lt;")
        }
    });
    has_markup.then(|| escaped.into_owned())
}
