//! Whether a name is an outlet's, by its form alone.

use crate::fold;

const MAX_NAME_CHARS: usize = 32;
/// Wire services and networks whose names have no telling form.
const AGENCIES: &str = "共同 時事 ロイター ブルームバーグ 新華社 聯合 共同通信 時事通信 日経 産経 \
    afp ap cnn bbc nhk reuters bloomberg";
/// Only a paper's or an agency's name ends so.
const PRESS_ENDINGS: &str = "新聞 新聞社 通信社 日報 新報 民報 民友 報知 タイムス タイムズ";
/// Ordinary nouns end so too.
const MEDIA_ENDINGS: &str = "ニュース 放送 通信 テレビ ラジオ ジャーナル ポータル 日本版 journal times \
    shimbun ドットコム .com .jp .net .org";
/// What tells one edition of an outlet from another.
const EDITIONS: &str = "電子版 デジタル オンライン ニュース online digital news web 社";
const OPENINGS: &str = "日刊 週刊 月刊 夕刊 デイリー テレビ";
/// Before any of those endings, these make an ordinary noun, such as 衛星通信 or フェイクニュース.
const COMMON_STEMS: &str = "衛星 携帯 無線 有線 光 量子 移動 高速 情報 データ 海底 宇宙 次世代 再 生 地上波 字幕 \
    中継 特別 海外 国際 国内 地域 地方 最新 重大 関連 注目 新着 主要 音声 動画 写真 フェイク 偽 ネット 経済 \
    政治 社会 芸能 スポーツ 液晶 有機el 大型 ケーブル 防災 学級 学校 壁 業務 fake breaking top";

fn has(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

fn stem_before<'n>(name: &'n str, endings: &str) -> Option<&'n str> {
    endings.split(' ').find_map(|ending| name.strip_suffix(ending))
}

/// A name as it is compared: one for every edition of an outlet, in any width and case.
pub fn outlet_key(name: &str) -> String {
    let whole: String = fold(name).chars().filter(|c| c.is_alphanumeric()).collect();
    let mut key = whole.as_str();
    while let Some(stem) = stem_before(key, EDITIONS).filter(|stem| stem.chars().nth(1).is_some()) {
        key = stem;
    }
    key.to_owned()
}

/// Whether it could be a name at all: short, with no grammar, date or sentence in it.
pub(crate) fn is_plain_name(name: &str) -> bool {
    let letters: Vec<char> = name.chars().take(MAX_NAME_CHARS + 1).collect();
    let is_hiragana = |c: char| ('ぁ'..='ゖ').contains(&c);
    let is_particle = |at: usize| {
        "のがをにはでとへも".contains(letters[at])
            && !is_hiragana(letters[at - 1])
            && letters.get(at + 1).is_none_or(|&next| !is_hiragana(next))
    };
    let is_count =
        |at: usize| letters[at - 1].is_numeric() && "年月日時分回人円位".contains(letters[at]);
    (2..=MAX_NAME_CHARS).contains(&letters.len())
        && letters[0].is_alphanumeric()
        && name.contains(char::is_alphabetic)
        && !name.contains(['、', '。', '「', '」', '？', '?', '…', '|', '｜', '：', ':', '／', '/'])
        && !name.contains(" - ")
        && !(1..letters.len()).any(|at| is_particle(at) || is_count(at))
}

/// The name without its spaces and a remark in brackets. `None` if it is several Japanese words.
fn core(name: &str) -> Option<String> {
    let name = is_plain_name(name).then(|| fold(name))?;
    let name = name.split('(').next()?.split(" powered by ").next()?;
    let words = name.split_whitespace().filter(|word| !word.is_ascii() && !has(EDITIONS, word));
    (words.count() <= 1).then(|| name.split_whitespace().collect())
}

fn is_proper(stem: &str) -> bool {
    // 5G通信 and 4Kテレビ are products.
    let is_model = stem.len() <= 2
        && stem.starts_with(|c: char| c.is_ascii_digit())
        && !stem.ends_with(|c: char| c.is_ascii_digit());
    // 進むデジタル is a phrase.
    let is_phrase = stem.ends_with(|c| "うくぐすつぶむるいたな".contains(c))
        && stem.contains(|c| ('一'..='龠').contains(&c));
    !stem.is_empty() && !has(COMMON_STEMS, stem) && !is_model && !is_phrase
}

/// Whether it is the name of a wire service.
pub(crate) fn is_agency(name: &str) -> bool {
    name.len() <= 30 && has(AGENCIES, &outlet_key(name))
}

/// Whether it is a paper or a wire service beyond doubt, even where it stands alone.
pub(crate) fn is_press(name: &str) -> bool {
    core(name).is_some_and(|core| {
        let is_paper =
            |name: &str| stem_before(name, PRESS_ENDINGS).is_some_and(|stem| !stem.is_empty());
        let key = outlet_key(&core);
        (is_paper(&core) || is_paper(&key)) && !is_ordinary(&core) || has(AGENCIES, &key)
    })
}

/// 経済新聞 alone is a kind of paper, and 学級新聞 is no outlet.
fn is_ordinary(name: &str) -> bool {
    stem_before(name, "新聞 新聞社 通信社").is_some_and(|stem| !is_proper(stem))
}

/// Whether it has the form of an outlet's name. That counts only where a credit would stand.
pub(crate) fn is_outlet(name: &str) -> bool {
    let is_service = |(owner, rest): (&str, &str)| rest.ends_with("ニュース") && is_press(owner);
    if name.split_once(' ').is_some_and(is_service) || name.ends_with("のプレスリリース") {
        return true;
    }
    let Some(core) = core(name) else { return false };
    // A network is credited as テレビ朝凪系.
    let core = core.trim_end_matches('系');
    let ends_in = |endings| stem_before(core, endings).is_some_and(is_proper);
    let is_titled = |opening: &str| {
        core.strip_prefix(opening)
            .is_some_and(|rest| (2..=8).contains(&rest.chars().count()) && !has(NOT_TITLES, rest))
    };
    is_press(name)
        || ends_in(MEDIA_ENDINGS)
        || ends_in(EDITIONS) && !core.ends_with('社')
        || OPENINGS.split(' ').any(is_titled)
        || fold(name)
            .split_once("news")
            .is_some_and(|(stem, rest)| is_proper(stem.trim()) && rest.starts_with(' '))
}

/// After those openings, these make an ordinary noun, such as テレビ番組.
const NOT_TITLES: &str =
    "番組 中継 会議 電話 業界 出演 報道 離れ ドラマ アニメ ゲーム ショッピング cm ランキング";

/// Whether it gathers other outlets' articles, and so credits them in brackets before its own name.
pub(crate) fn is_portal(name: &str) -> bool {
    stem_before(&fold(name), "ニュース ポータル ファイナンス news").is_some() && !is_press(name)
}
