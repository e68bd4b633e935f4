//! Removes what scraping leaves in a text.

use regex::{Captures, Regex};
use std::{borrow::Cow, sync::LazyLock};

fn compile(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the patterns are fixed and tested")
}

/// Each pattern follows a sign that it needs, so that a text without it is not searched.
static ADDRESSES: [(&str, LazyLock<Regex>); 6] = [
    ("://", LazyLock::new(|| compile(r"(?i-u:https?|ftp)://[!-~]+"))),
    ("@", LazyLock::new(|| compile(r"[A-Za-z0-9._%+-]+@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+"))),
    ("www.", LazyLock::new(|| compile(r"www\.[A-Za-z0-9-]+\.[!-~]+"))),
    (
        "/",
        LazyLock::new(|| {
            compile(r"[A-Za-z0-9.-]+\.(?:com|net|org|info|news|link|[a-ik-z][a-z]|jp)/[!-~]*")
        }),
    ),
    (
        "@",
        LazyLock::new(|| {
            compile(r"(?:(?-u:\b)(?:RT|QT|via) ?)?@[A-Za-z0-9_]*[A-Za-z_][A-Za-z0-9_]*")
        }),
    ),
    ("_x00", LazyLock::new(|| compile(r"_x00[01][0-9A-Fa-f]_"))),
];

/// A reading in brackets. Katakana in round ones is more often a gloss, and stays.
static READINGS: [(&str, LazyLock<Regex>); 2] = [
    ("《", LazyLock::new(|| compile(r"《[ぁ-ゖァ-ヺー・ ]+》"))),
    ("(", LazyLock::new(|| compile(r"\([ぁ-ゖー・ ]+\)"))),
];

/// Aozora Bunko's notes to the typesetter, and its bar before a word that has a reading.
static NOTES: [(&str, LazyLock<Regex>); 2] = [
    ("［＃", LazyLock::new(|| compile(r"※?［＃[^］\n]*］"))),
    ("｜", LazyLock::new(|| compile(r"｜([^｜《\n]{1,20}《)"))),
];

fn needed<'p>(patterns: &'p [(&str, LazyLock<Regex>)], text: &str) -> Vec<&'p Regex> {
    let has_sign =
        |(sign, _): &&(&str, _)| memchr::memmem::find(text.as_bytes(), sign.as_bytes()).is_some();
    patterns.iter().filter(has_sign).map(|(_, pattern)| &**pattern).collect()
}

/// Blanks out URLs, mail addresses, handles, and the escapes that Excel writes for control characters.
pub(crate) fn strip_addresses(text: &mut Cow<str>) {
    for pattern in needed(&ADDRESSES, text) {
        if let Cow::Owned(changed) = pattern.replace_all(text, " ") {
            *text = changed.into();
        }
    }
}

/// Removes notes that stand inside a sentence, so that they are no terms and cut no word.
pub(crate) fn strip_notes(text: &mut Cow<str>) {
    for pattern in needed(&NOTES, text) {
        if let Cow::Owned(changed) = pattern.replace_all(text, "$1") {
            *text = changed.into();
        }
    }
}

/// Removes the reading after a kanji, so that it is no term and does not cut its word.
pub(crate) fn strip_readings(text: &mut Cow<str>) {
    let is_kanji =
        |c: char| matches!(c, '々' | '〆' | 'ヶ' | '\u{3400}'..='\u{9FFF}' | '\u{20000}'..);
    for pattern in needed(&READINGS, text) {
        let stripped = pattern.replace_all(text, |found: &Captures| {
            let found = found.get_match();
            if text[..found.start()].ends_with(is_kanji) { "" } else { &text[found.range()] }
        });
        if let Cow::Owned(stripped) = stripped {
            *text = stripped.into();
        }
    }
}
