//! An outlet's name in a headline, as in 「火災（共同通信） - 朝凪ニュース」.

use super::Outlets;
use super::names::{is_agency, is_outlet, is_plain_name, is_portal, is_press};
use crate::date::parse_date;

/// These part a name from a headline with or without spaces.
pub(super) const SEPARATORS: [char; 6] = ['|', '｜', '：', ':', '／', '/'];
const BARS: [char; 2] = ['|', '｜'];
const DASHES: [char; 7] = ['-', '–', '—', '―', '−', '‐', '－'];
const BRACKETS: [(char, char); 7] =
    [('（', '）'), ('(', ')'), ('【', '】'), ('[', ']'), ('［', '］'), ('〈', '〉'), ('〔', '〕')];
/// No run of suffixes is longer.
const MAX_SUFFIX_BYTES: usize = 200;

/// What stands before and after the last bar or spaced dash.
pub(super) fn spaced(title: &str) -> Option<(&str, &str)> {
    let (at, sign) = signs(title).filter(|&(at, sign)| is_spaced(title, at, sign)).last()?;
    Some(sides(title, at, sign))
}

/// Each place in the end of a title where a suffix could begin.
fn signs(title: &str) -> impl Iterator<Item = (usize, char)> {
    let start = title.floor_char_boundary(title.len().saturating_sub(MAX_SUFFIX_BYTES));
    let all = title[start..].char_indices().map(move |(at, sign)| (start + at, sign));
    all.filter(|(at, sign)| *at > 0 && (SEPARATORS.contains(sign) || DASHES.contains(sign)))
}

fn is_spaced(title: &str, at: usize, sign: char) -> bool {
    BARS.contains(&sign) || DASHES.contains(&sign) && title[..at].ends_with(char::is_whitespace)
}

fn sides(title: &str, at: usize, sign: char) -> (&str, &str) {
    (title[..at].trim_end(), title[at + sign.len_utf8()..].trim())
}

/// The headline alone, and the outlet that it names. Of several, the first wrote the article.
pub(super) fn strip<'t>(title: &'t str, outlets: Outlets) -> (&'t str, Option<&'t str>) {
    let forced =
        || spaced(title).filter(|(_, name)| outlets.known.every_suffix && is_plain_name(name));
    let is_gathered = outlets.known.publisher.as_deref().is_some_and(is_portal);
    let mut found = after_sign(title, outlets)
        .or_else(forced)
        .or_else(|| in_brackets(title, outlets, is_gathered && outlets.known.mostly_bracketed));
    let (mut headline, mut outlet) = (title, None);
    while let Some((head, name)) = found.filter(|(head, _)| head.contains(char::is_alphabetic)) {
        let follows_portal = outlet.is_none() && is_portal(name);
        let head = without_sections(head, headline[head.len()..].trim_start());
        (headline, outlet) = (head, Some(name));
        found = after_sign(head, outlets).or_else(|| in_brackets(head, outlets, follows_portal));
    }
    match before_headline(headline, outlets) {
        Some((name, rest)) => (rest, outlet.or(Some(name))),
        None => (headline, outlet),
    }
}

/// The sections and the date that a site sets before its name, as in 「火災 | 社会 | 朝凪新聞」.
/// `suffix` opens with the sign before that name.
fn without_sections<'t>(mut head: &'t str, suffix: &str) -> &'t str {
    const MAX_SECTION_CHARS: usize = 10;
    // Two dashes may both be a headline's own.
    let follows_sections = suffix.starts_with(BARS) || suffix.starts_with(": ");
    while follows_sections
        && let Some((at, sign)) = signs(head).last()
        && (BARS.contains(&sign) || head[..at].ends_with(' ') && suffix.starts_with(':'))
        && let (rest, section) = sides(head, at, sign)
        && is_plain_name(section)
        && !is_outlet(section)
        && section.chars().count() <= MAX_SECTION_CHARS.min(rest.chars().count())
    {
        head = rest;
    }
    bracketed_end(head)
        .filter(|(_, inside)| parse_date(inside, None).is_some())
        .map_or(head, |(rest, _)| rest)
}

fn after_sign<'t>(title: &'t str, outlets: Outlets) -> Option<(&'t str, &'t str)> {
    signs(title).find_map(|(at, sign)| {
        let (head, tail) = sides(title, at, sign);
        if outlets.has(tail) {
            return Some((head, tail));
        }
        // Without a space, a dash is a hyphen, or says whom the headline is about.
        if DASHES.contains(&sign) && !is_spaced(title, at, sign) || head.ends_with(['/', ':']) {
            return None;
        }
        // Sections may follow the outlet, as in 「火災 | 朝凪新聞 | 社会」.
        let mut parts = tail.split(BARS).map(str::trim);
        let name = parts.next()?;
        (outlets.accepts(name) && parts.all(is_plain_name)).then_some((head, name))
    })
}

/// Before a portal's name, any name in brackets is the outlet that it took the article from.
fn in_brackets<'t>(
    title: &'t str,
    outlets: Outlets,
    follows_portal: bool,
) -> Option<(&'t str, &'t str)> {
    let (head, name) = bracketed_end(title)?;
    let is_provider = follows_portal && name.chars().nth(2).is_some() && is_plain_name(name);
    // 【みなと通信】 is the tag of a column.
    let is_named = if title.ends_with('】') {
        outlets.has(name) || is_press(name)
    } else {
        outlets.accepts(name)
    };
    (is_provider || is_named).then_some((head, name))
}

/// What stands before the brackets that end `text`, and what is in them.
pub(super) fn bracketed_end(text: &str) -> Option<(&str, &str)> {
    let &(open, close) = BRACKETS.iter().find(|(_, close)| text.ends_with(*close))?;
    let mut depth = 0;
    let (at, _) = text.char_indices().rev().take(MAX_SUFFIX_BYTES).find(|&(_, sign)| {
        depth += i32::from(sign == close) - i32::from(sign == open);
        depth == 0
    })?;
    Some((text[..at].trim_end(), text[at + open.len_utf8()..text.len() - close.len_utf8()].trim()))
}

/// What is in the brackets that open `text`, and what follows them.
pub(super) fn bracketed_start(text: &str) -> Option<(&str, &str)> {
    let &(open, close) = BRACKETS.iter().find(|(open, _)| text.starts_with(*open))?;
    let (inside, rest) = text[open.len_utf8()..].split_once(close)?;
    Some((inside.trim(), rest.trim_start()))
}

/// A name that opens a headline is usually its subject, unless it is the article's own outlet.
fn before_headline<'t>(title: &'t str, outlets: Outlets) -> Option<(&'t str, &'t str)> {
    let by_sign = || {
        let is_sign =
            |&(at, sign): &(usize, char)| is_spaced(title, at, sign) || "：:".contains(sign);
        let (at, sign) = title.char_indices().take(40).find(is_sign)?;
        Some(sides(title, at, sign)).filter(|(name, _)| outlets.has(name))
    };
    let in_brackets = bracketed_start(title)
        .filter(|(name, _)| outlets.has(name) || is_agency(name) && name.ends_with("通信"));
    in_brackets.or_else(by_sign).filter(|(_, rest)| rest.contains(char::is_alphabetic))
}
