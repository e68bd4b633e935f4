//! The labels that outlets put on a headline, such as 【速報】.

const BRACKETS: [(char, char); 8] = [
    ('【', '】'),
    ('[', ']'),
    ('［', '］'),
    ('〈', '〉'),
    ('<', '>'),
    ('＜', '＞'),
    ('《', '》'),
    ('〔', '〕'),
];
/// A label with one of these says how the news is told, and not what it is.
const GENRES: [&str; 17] = [
    "速報",
    "続報",
    "詳報",
    "詳細",
    "独自",
    "動画",
    "映像",
    "写真",
    "画像",
    "解説",
    "中継",
    "ライブ",
    "LIVE",
    "更新",
    "特集",
    "全文",
    "スクープ",
];

/// The name in brackets that opens a headline, and the rest.
pub(crate) fn split_label(headline: &str) -> Option<(&str, &str)> {
    let inside = |&(open, close): &(char, char)| headline.strip_prefix(open)?.split_once(close);
    BRACKETS.iter().find_map(inside)
}

/// A headline without labels such as 【速報】, and without a site's section after a bar.
pub fn plain_title(headline: &str) -> &str {
    let mut title = headline.trim();
    while let Some(shorter) = without_one_label(title).map(str::trim).filter(|t| !t.is_empty()) {
        title = shorter;
    }
    title
}

fn without_one_label(title: &str) -> Option<&str> {
    const MAX_LABEL_CHARS: usize = 12;
    let is_short = |label: &str| label.chars().nth(MAX_LABEL_CHARS).is_none();
    let is_genre = |label: &str| is_short(label) && GENRES.iter().any(|word| label.contains(word));
    let all_brackets = || BRACKETS.into_iter().chain([('(', ')'), ('（', '）')]);
    let in_brackets = all_brackets().find_map(|(open, close)| {
        let before = title.strip_prefix(open).and_then(|rest| rest.split_once(close));
        let after = title.strip_suffix(close).and_then(|rest| rest.rsplit_once(open));
        let mut parts = before.into_iter().chain(after.map(|(rest, label)| (label, rest)));
        parts.find(|&(label, _)| is_genre(label)).map(|(_, rest)| rest)
    });
    let before_colon = || {
        let (label, rest) = title.split_once([':', '：', '／', '/', ' ', '\u{3000}'])?;
        ["速報", "続報", "詳報", "独自"].contains(&label).then_some(rest)
    };
    let before_section = || {
        let (rest, section) = title.rsplit_once(" | ").or_else(|| title.rsplit_once('｜'))?;
        (is_short(section) && section.len() < rest.len()).then_some(rest)
    };
    in_brackets.or_else(before_colon).or_else(before_section)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plain_title_loses_its_genre_and_keeps_its_subject() {
        for (headline, title) in [
            ("【速報】【独自】工場で火災", "工場で火災"),
            ("速報：工場で火災（動画あり）", "工場で火災"),
            ("＜詳報＞工場で火災が起きた | 社会", "工場で火災が起きた"),
            ("【汐見地震】断水が続く", "【汐見地震】断水が続く"),
            ("速報値は2%増", "速報値は2%増"),
            ("【速報】", "【速報】"),
        ] {
            assert_eq!(plain_title(headline), title);
        }
    }
}
