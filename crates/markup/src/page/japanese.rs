//! Makes a Japanese page look to the library as an English one would, and its result Japanese again.

use dom_query::{Document, NodeData, NodeRef};
use regex::Regex;

use std::sync::LazyLock;

/// The library knows prose by its commas. This one has a private mark, to be known again by.
const COMMA: &str = ",\u{E0FF}";
/// Stands for a line break of the source, which a browser does not show.
const SOFT_BREAK: char = '\u{E0FE}';

/// A short line with one of these opens what a site adds below an article.
const TRAILERS: &str = "この記事は 続きを読 続きをお読 続きは 続きをご覧 会員になると 会員限定 有料記事 ログインして \
    関連記事 関連ニュース 関連キーワード 関連リンク あわせて読 合わせて読 この記事を書いた 無断転載";
/// A polite sentence with one of these addresses the reader, and is no news.
const APPEALS: &str = "会員 ログイン 購読 有料 登録 この記事 続き 転載 こちら ※";
const MAX_TRAILER_BYTES: usize = 240;

pub(super) fn prepare(document: &Document) {
    for node in document.root().descendants_it().filter(NodeRef::is_text).collect::<Vec<_>>() {
        let keeps_lines = node.parent().is_some_and(|parent| parent.has_name("pre"));
        node.update(|node| {
            if let NodeData::Text { contents } = &mut node.data
                && contents.contains(['、', '\n'])
                && !contents.trim().is_empty()
                && !keeps_lines
            {
                *contents =
                    contents.replace('、', COMMA).replace('\n', &format!("{SOFT_BREAK}\n")).into();
            }
        });
    }
}

/// The text as a browser shows it, without what the site added below it.
pub(super) fn restore(text: &str) -> String {
    static BREAK: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(&format!(r"[ \t]*(?:{SOFT_BREAK}\n?[ \t]*)+")).expect("the pattern is tested")
    });
    let text = text.replace(COMMA, "、");
    let joined = BREAK.replace_all(&text, |found: &regex::Captures| {
        let found = found.get_match();
        match (text[..found.start()].chars().next_back(), text[found.end()..].chars().next()) {
            (Some('。'), _) => "\n",
            (Some(before), Some(after)) if before.is_ascii() && after.is_ascii() => " ",
            _ => "",
        }
    });
    let lines: Vec<&str> = joined
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty() && !is_advert_mark(line))
        .collect();
    let has = |words: &str, line: &str| {
        line.len() <= MAX_TRAILER_BYTES && words.split(' ').any(|word| line.contains(word))
    };
    let is_appeal = |line: &str| has(APPEALS, line) && has("です ます ください ません 禁じ", line);
    let last_news = lines.iter().rposition(|line| line.contains('。') && !is_appeal(line));
    let trailer =
        last_news.and_then(|last| (last + 1..lines.len()).find(|&at| has(TRAILERS, lines[at])));
    lines[..trailer.unwrap_or(lines.len())].join("\n")
}

fn is_advert_mark(line: &str) -> bool {
    ["PR", "AD", "広告", "スポンサーリンク"]
        .contains(&line.trim_matches(|c: char| !c.is_alphanumeric()))
}
