//! Credits in a body: a dateline before it, and lines after it that name its source.

use super::Outlets;
use super::names::{is_agency, is_press};
use super::suffix::{bracketed_end, bracketed_start};
use crate::fold;

/// A longer line is news, whatever it opens with.
const MAX_CREDIT_BYTES: usize = 240;
const LABELS: [&str; 8] =
    ["提供", "配信", "配信元", "提供元", "出典", "出所", "情報提供", "記事提供"];
/// The body alone, and the outlet that its credits name.
pub(super) fn strip<'t>(
    body: &'t str,
    headline: &str,
    outlets: Outlets,
) -> (&'t str, Option<&'t str>) {
    let (mut news, mut outlet) = without_dateline(body);
    loop {
        let (above, last) = news.rsplit_once('\n').unwrap_or(("", news));
        let last = last.trim();
        if let Some((before, name)) = bracketed_end(news).filter(|(_, name)| outlets.accepts(name))
            && (before.len() <= above.len() || before.ends_with(['。', '」']))
        {
            (news, outlet) = (before, Some(name));
        } else if let Some(before) = without_byline(news) {
            news = before;
        } else if let Some(name) = named_by(last, outlets) {
            (news, outlet) = (above.trim_end(), Some(name));
        } else if is_copyright(last)
            || is_blog_notice(last)
            || repeats(last, headline, outlets)
            || above.is_empty() && last == headline && !last.is_empty()
        {
            news = above.trim_end();
        } else {
            return (news, outlet);
        }
    }
}

/// The text after an opening such as 【ワシントン共同】 or [東京 6日 ロイター] -, and that agency.
pub(super) fn without_dateline(text: &str) -> (&str, Option<&str>) {
    let found = bracketed_start(text).filter(|(inside, _)| inside.len() < 100).and_then(
        |(inside, rest)| {
            // A place may stand right before the agency, but Latin letters run on within a word.
            let starts = inside.char_indices().map(|(at, _)| at);
            let mut starts =
                starts.filter(|&at| !inside[..at].ends_with(|c: char| c.is_ascii_alphabetic()));
            let is_wire = |name: &str| name.starts_with(char::is_alphabetic) && is_agency(name);
            let agency = &inside[starts.find(|&at| is_wire(&inside[at..]))?..];
            let rest = rest.trim_start_matches([' ', '\u{3000}', '-', '－', '：', ':']);
            // In a headline, 【NHK】 says whom it is about.
            rest.contains('。').then_some((rest, Some(agency)))
        },
    );
    found.unwrap_or((text, None))
}

/// The outlet of a line that is nothing but its name, with or without a label.
fn named_by<'t>(line: &'t str, outlets: Outlets) -> Option<&'t str> {
    if line.len() > MAX_CREDIT_BYTES || line.ends_with('。') {
        return None;
    }
    match line.split_once(['：', ':', '＝']) {
        Some((label, name)) if LABELS.contains(&label.trim_start_matches(['(', '（']).trim()) => {
            Some(name.trim_end_matches([')', '）']).trim()).filter(|name| outlets.accepts(name))
        }
        _ => Some(line).filter(|name| outlets.has(name) || is_press(name)),
    }
}

fn is_copyright(line: &str) -> bool {
    line.len() <= MAX_CREDIT_BYTES
        && line.starts_with(['©', 'ⓒ', 'Ⓒ', '(', '（', 'C', 'c'])
        && ["©", "(c)", "copyright"]
            .iter()
            .any(|sign| fold(&line.replace(['ⓒ', 'Ⓒ'], "©")).starts_with(sign))
        && !line.contains('。')
}

/// The text before a closing 【山田太郎】 or （ロンドン＝山田太郎）.
fn without_byline(text: &str) -> Option<&str> {
    let (before, inside) = bracketed_end(text)?;
    let is_kanji = |c: char| ('一'..='龠').contains(&c) || c == '々';
    let is_reporter =
        |name: &str| (3..=6).contains(&name.chars().count()) && name.starts_with(is_kanji);
    let is_byline = match inside.split_once('＝') {
        Some((_, names)) => names.split('、').all(is_reporter),
        None => text.ends_with('】') && inside.split('、').all(is_reporter),
    };
    (is_byline && before.ends_with('。')).then_some(before)
}

/// A blog ends each item of its feed with a sentence made of the headline and its own name.
fn is_blog_notice(line: &str) -> bool {
    line.starts_with("The post ") && line.contains(" appeared ")
        || line.starts_with("投稿") && line.ends_with("に最初に表示されました。")
}

/// Whether the line is the headline again with its outlet, as a search feed's description is.
fn repeats(line: &str, headline: &str, outlets: Outlets) -> bool {
    let own = outlets.own.or(outlets.known.publisher.as_deref());
    let Some(own) = own.filter(|_| !headline.is_empty()) else { return false };
    line.strip_prefix(headline).filter(|after| !after.is_empty()).is_some_and(|after| {
        let rest = after.replace(own, "");
        let rest = rest.trim_matches(|c: char| !c.is_alphanumeric());
        rest.is_empty() || outlets.accepts(rest)
    })
}
