//! Removes what scraping leaves in a text.

use regex::{Captures, Regex, Replacer};
use std::{borrow::Cow, sync::LazyLock};

fn compile<const N: usize>(patterns: [&str; N]) -> [Regex; N] {
    patterns.map(|pattern| Regex::new(pattern).expect("the patterns are fixed and tested"))
}

// One pattern per kind: each then starts from a literal, and the search stays fast and linear.
static HIDDEN: LazyLock<[Regex; 3]> = LazyLock::new(|| {
    compile([
        r"(?s)<!--.*?-->",
        r"(?s)<(?i-u:script\b).*?</(?i-u:script)>",
        r"(?s)<(?i-u:style\b).*?</(?i-u:style)>",
    ])
});
static TAG: LazyLock<[Regex; 1]> =
    LazyLock::new(|| compile([r"<[/!?]?([A-Za-z][A-Za-z0-9:-]*)(?:[ \t\r\n][^<>]*)?/?>"]));
static ADDRESSES: LazyLock<[Regex; 3]> = LazyLock::new(|| {
    compile([
        r"(?i-u:https?|ftp)://[!-~]+",
        r"[A-Za-z0-9._%+-]+@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+",
        r"www\.[A-Za-z0-9-]+\.[!-~]+",
    ])
});

/// Tags that may stand inside a word.
const INLINE_TAGS: [&str; 11] =
    ["a", "b", "i", "u", "em", "strong", "span", "font", "mark", "small", "wbr"];

/// Removes HTML tags and resolves entities.
pub(crate) fn strip_html(text: &str) -> Cow<'_, str> {
    let mut text = Cow::Borrowed(text);
    if text.contains('<') {
        for pattern in HIDDEN.iter() {
            replace(&mut text, pattern, "");
        }
        replace(&mut text, &TAG[0], |tag: &Captures| {
            let inline = INLINE_TAGS.iter().any(|t| t.eq_ignore_ascii_case(&tag[1]));
            if inline { "" } else { "\n" }
        });
    }
    shiwake_markup::strip_tags(&text).into_owned().into()
}

/// Blanks out URLs and mail addresses.
pub(crate) fn strip_addresses(text: &mut Cow<str>) {
    for pattern in ADDRESSES.iter() {
        replace(text, pattern, " ");
    }
}

fn replace(text: &mut Cow<str>, pattern: &Regex, with: impl Replacer) {
    if let Cow::Owned(changed) = pattern.replace_all(text, with) {
        *text = Cow::Owned(changed);
    }
}
