//! What each line of a text file is.

use crate::Written;
use crate::article::is_url;
use crate::columns::names::Role;
use crate::credit::names::{is_outlet, is_press};
use crate::date::parse_date;
use regex::Regex;
use std::sync::LazyLock;

/// A longer line is prose, even with no full stop.
const MAX_HEADING_BYTES: usize = 240;
const MAX_LABEL_BYTES: usize = 24;
const RULE_SIGNS: &str = "-=_*~#+・－ー―—─━＝＊■□◆◇";
const CREDIT_WORDS: [&str; 10] =
    ["ニュース", "放送", "朝刊", "夕刊", "面", "版", "新聞", "通信", "日報", "新報"];
/// Only a database says on which page an article stood, or how long it is.
const DATABASE_WORDS: [&str; 5] = ["ページ", "頁", "文字", "字)", "字）"];
const LABEL_ENDS: [char; 4] = ['：', ':', '】', ']'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A row of dashes or the like, or a form feed.
    Rule,
    /// A date with a paper, an edition or a page.
    Dateline,
    /// A date alone.
    Date,
    Url,
    /// As `No.00001` or `[3/20]`.
    Counter,
    /// An archive's field that is no part of the article.
    Code,
    /// As `見出し：…`.
    Labelled(Role),
    /// A short line that is no sentence.
    Heading,
    Prose,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Line<'t> {
    /// From 1.
    pub number: u64,
    pub text: &'t str,
    pub kind: Kind,
}

/// The lines that are not blank.
pub(super) fn classify(text: &str) -> Vec<Line<'_>> {
    let mut lines = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        if line.starts_with('\x0c') {
            lines.push(Line { number, text: "", kind: Kind::Rule });
        }
        let text = line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        lines.extend((!text.is_empty()).then(|| Line { number, text, kind: kind(text) }));
    }
    lines
}

fn kind(text: &str) -> Kind {
    if let Some((role, _)) = label(text) {
        Kind::Labelled(role)
    } else if text.starts_with('＼') && text.matches('＼').count() == 2 {
        Kind::Code
    } else if is_url(text) {
        Kind::Url
    } else if text.ends_with(['。', '．']) || text.len() > MAX_HEADING_BYTES || text.contains("。")
    {
        Kind::Prose
    } else if text.chars().nth(2).is_some()
        && text.chars().all(|c| c == ' ' || RULE_SIGNS.contains(c))
    {
        Kind::Rule
    } else if !text.contains(|c: char| c.is_ascii_digit() || ('０'..='９').contains(&c)) {
        Kind::Heading
    } else if is_dateline(text) {
        Kind::Dateline
    } else if text.starts_with(|c: char| c.is_numeric() || "令平昭".contains(c))
        && parse_date(text, None).is_some()
    {
        Kind::Date
    } else if is_counter(text) {
        Kind::Counter
    } else {
        Kind::Heading
    }
}

fn label(text: &str) -> Option<(Role, &str)> {
    // Newspapers' yearly archives open every line with a code, as in ＼Ｔ１＼.
    if let Some((code, value)) = text.strip_prefix('＼').and_then(|rest| rest.split_once('＼')) {
        let role = match code {
            "ＩＤ" => Role::Id,
            "Ｔ１" => Role::Title,
            "Ｔ２" => Role::Text,
            _ => return None,
        };
        return Some((role, value.trim_start()));
    }
    let opening = &text[..text.floor_char_boundary(MAX_LABEL_BYTES)];
    let name = opening.split_once(LABEL_ENDS)?.0;
    let value = text[name.len()..].trim_start_matches(LABEL_ENDS).trim_start();
    let name = name.trim_start_matches(['【', '[']);
    Some((Role::named(name)?, value))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_gap = |c: char| c.is_whitespace() || ",、|｜【】[]".contains(c);
    text.split(is_gap)
        .map(|word| word.trim_start_matches(['(', '（']))
        .filter(|word| !word.is_empty())
}

fn is_dateline(text: &str) -> bool {
    static CREDIT: LazyLock<Regex> = LazyLock::new(|| {
        let words = CREDIT_WORDS.iter().chain(&DATABASE_WORDS).map(|word| regex::escape(word));
        Regex::new(&words.collect::<Vec<_>>().join("|")).expect("the words are escaped")
    });
    let is_credit = CREDIT.is_match(text);
    let is_grammar = |word: &str| {
        word.contains(['の', 'が', 'を', 'に', 'は', 'で', '「', '『']) && !is_outlet(word)
    };
    is_credit
        && !words(text).any(is_grammar)
        && words(text).any(|word| parse_date(word, None).is_some())
}

fn is_counter(text: &str) -> bool {
    let rest = text.trim_matches(|c: char| {
        c.is_numeric()
            || c.is_whitespace()
            || "[]【】()（）./／件目".contains(c)
            || RULE_SIGNS.contains(c)
    });
    text.len() <= 80
        && ["no", "ｎｏ", "記事", "語", "words", ""].contains(&rest.to_lowercase().as_str())
}

impl<'t> Line<'t> {
    /// What follows its label.
    pub fn value(&self) -> &'t str {
        label(self.text).map_or(self.text, |(_, value)| value)
    }

    pub fn date(&self) -> Option<Written> {
        parse_date(self.text, None)
            .or_else(|| words(self.text).find_map(|word| parse_date(word, None)))
    }

    pub fn outlet(&self) -> Option<&'t str> {
        words(self.text)
            .find(|word| is_press(word))
            .or_else(|| words(self.text).find(|word| is_outlet(word)))
    }

    pub fn is_from_database(&self) -> bool {
        DATABASE_WORDS.iter().any(|word| self.text.contains(word))
    }
}
