//! Credits in a body: a dateline before it, and lines after it that name its source.

use super::Outlets;
use super::names::{is_agency, is_press};
use super::suffix::{bracketed_end, bracketed_start};
use crate::fold;

/// A longer line is news, whatever it opens with.
const MAX_CREDIT_BYTES: usize = 240;
const LABELS: [&str; 8] =
    ["提供", "配信", "配信元", "提供元", "出典", "出所", "情報提供", "記事提供"];
/// A blog ends each item of its feed with a sentence made of the headline and its own name.
const MAX_BYTES_BESIDE_HEADLINE: usize = 60;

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
        } else if let Some(name) = named_by(last, outlets) {
            (news, outlet) = (above.trim_end(), Some(name));
        } else if is_copyright(last)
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

/// Whether the line is the headline again with its outlet, as a search feed's description is.
fn repeats(line: &str, headline: &str, outlets: Outlets) -> bool {
    let own = outlets.own.or(outlets.known.publisher.as_deref());
    let Some(own) = own.filter(|_| !headline.is_empty()) else { return false };
    let Some((before, after)) = line.split_once(headline) else { return false };
    let is_blog = || {
        (before.starts_with("The post") || before.starts_with("投稿"))
            && after.len() <= own.len() + MAX_BYTES_BESIDE_HEADLINE
    };
    let is_name = || {
        let rest = after.replace(own, "");
        let rest = rest.trim_matches(|c: char| !c.is_alphanumeric());
        before.is_empty() && (rest.is_empty() || outlets.accepts(rest))
    };
    after.contains(own) && is_blog() || !after.is_empty() && is_name()
}
