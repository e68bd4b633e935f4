//! Columns that say whom or what a row is about, where its text is too short to.

use super::content::{Content, Profile};
use super::names::mentions;
use crate::credit::names::is_outlet;
use crate::{Cell, value_key};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A longer text names its own subject.
const MAX_SHORT_CHARS: usize = 200;
const USUAL_WORDS: &str = "会社 企業 社名 銘柄 法人 提出者 発表者 発行者 団体 自治体 市区町村 店舗 商品 製品 \
    氏名 コード company firm issuer filer ticker organi";
/// These differ between the reprints of one article.
const OTHER_WORDS: &str = "著者 記者 筆者 担当 分野 分類 区分 種別 種類 面 欄 ジャンル カテゴリ タグ キーワード 検索 \
    フィード サイト 媒体 メモ 備考 ファイル リスト author writer creator byline categor section genre topic label tag \
    keyword query feed site source file list correction";

/// A hash of what a row's other columns say that it is about. It is never analysed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Subject {
    /// Of the columns whose names say so, such as 会社名; 0 if there is none.
    pub stated: u64,
    /// Of those, and of the columns that merely hold names.
    pub likely: u64,
}

/// How sure it is that a column is a subject.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Evidence {
    Name,
    Content,
}

/// Whether a column that has no other role is a subject.
pub(super) fn evidence(name: &str, cells: &[&Cell], profile: &Profile) -> Option<Evidence> {
    if mentions(OTHER_WORDS, name) && !mentions("filer", name)
        || profile.is_mostly(Content::Date)
        || profile.is_mostly(Content::Link)
    {
        return None;
    }
    let is_name =
        |cell: &&&Cell| cell.as_str().is_some_and(|text| !text.is_ascii() && !is_outlet(text));
    let holds_names = || {
        profile.is_mostly(Content::Word)
            && 4 * cells.iter().filter(is_name).count() >= 3 * cells.len()
    };
    if mentions(USUAL_WORDS, name) {
        Some(Evidence::Name)
    } else {
        holds_names().then_some(Evidence::Content)
    }
}

impl Subject {
    pub(super) fn of<'c>(
        text: &str,
        cells: impl Iterator<Item = (&'c Cell, Evidence)>,
    ) -> Option<Self> {
        let mut subject = Self { stated: 0, likely: 0 };
        for (cell, evidence) in cells.filter(|(cell, _)| !cell.is_blank()) {
            // A sum, so that the order of the columns does not matter.
            let hash = xxh3_64_with_seed(value_key(cell.text()).as_bytes(), 0);
            subject.likely = subject.likely.wrapping_add(hash);
            subject.stated =
                subject.stated.wrapping_add(if evidence == Evidence::Name { hash } else { 0 });
        }
        (subject.likely != 0 && text.chars().nth(MAX_SHORT_CHARS).is_none()).then_some(subject)
    }
}
