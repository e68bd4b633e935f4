//! How well a term reads when it stands alone in a name.

/// No reader takes a longer term for a word.
const MAX_CHARS: usize = 16;
const UNREADABLE: f32 = 0.005;
/// A lone kanji or two hiragana are more often a piece of a word than a word.
const DOUBTFUL: f32 = 0.12;

const FUNCTION_WORDS: &str = "a about all am an and are as at be but by can com de do for from has have he her his i if in is it its jp la me my new \
    no not of on one or our out pm she so that the their there they this to up us vol vs was we what when who will with www you your";
const TITLES: [&str; 14] = [
    "氏",
    "さん",
    "ちゃん",
    "くん",
    "君",
    "様",
    "さま",
    "被告",
    "容疑者",
    "選手",
    "監督",
    "首相",
    "大統領",
    "社長",
];
const COUNTERS: [&str; 18] = [
    "年", "月", "日", "時", "分", "円", "人", "名", "回", "歳", "位", "点", "戦", "度", "件", "万",
    "億", "第",
];

/// Whether a compound is somebody with a title.
pub(crate) fn is_person(parts: &[&str]) -> bool {
    matches!(parts, [_, .., last] if TITLES.contains(last))
}

/// From nearly 0 to 1. `parts` are the words that `term` is made of.
pub(crate) fn readability(term: &str, parts: &[&str]) -> f32 {
    let is_kanji = |c: char| ('一'..='\u{9FFF}').contains(&c);
    let is_hiragana = |c: char| ('ぁ'..='ゖ').contains(&c);
    match term.chars().count() {
        length if length > MAX_CHARS || !term.starts_with(char::is_alphabetic) => UNREADABLE,
        // A word that starts so is the tail of one that was cut in the wrong place.
        _ if term.starts_with(|c| "ぁぃぅぇぉっゃゅょんァィゥェォッャュョンー".contains(c)) => {
            UNREADABLE
        }
        _ if term.is_ascii() && FUNCTION_WORDS.split(' ').any(|word| word == term) => UNREADABLE,
        // Its number has been cut off, as in 日午後.
        _ if COUNTERS.contains(&parts[0]) => UNREADABLE,
        1 if term.starts_with(is_kanji) => DOUBTFUL,
        1 => UNREADABLE,
        2 if term.chars().all(is_hiragana) => DOUBTFUL,
        _ => 1.0,
    }
}
