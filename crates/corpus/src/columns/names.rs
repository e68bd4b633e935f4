//! The names that columns usually have.

use crate::{Error, Place, ReadOptions, fold};
use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

/// The part that a column plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Text,
    Title,
    Id,
    Date,
    Url,
    Outlet,
}

impl Role {
    pub const ALL: [Self; 6] =
        [Self::Text, Self::Title, Self::Id, Self::Date, Self::Url, Self::Outlet];

    fn usual_names(self) -> &'static str {
        match self {
            Self::Text => "text body content 本文 記事本文 テキスト 内容 記事内容 postcontent",
            Self::Title => {
                "title headline タイトル 見出し 記事タイトル 記事見出し 題名 表題 posttitle"
            }
            Self::Id => "id articleid docid 記事id 記事番号 no. no 番号",
            Self::Date => {
                "date published publishedat publisheddate pubdate datepublished datetime 日付 日時 \
                 公開日 公開日時 掲載日 掲載年月日 配信日 配信日時 投稿日 投稿日時 年月日 発行日 createdat \
                 timestamp タイムスタンプ"
            }
            Self::Url => {
                "url link リンク 記事url permalink canonicalurl canonical.0.href alternate.0.href"
            }
            Self::Outlet => {
                "outlet publisher 媒体 媒体名 配信元 掲載紙 新聞名 提供元 メディア source.name source \
                 media site 出典 publisher.name source.title origin.title メディア名 紙誌名 \
                 sourcename provider.0.name domain"
            }
        }
    }

    /// The place of `name` among the usual names, which come best first.
    pub fn rank(self, name: &str) -> Option<usize> {
        rank_among(self.usual_names(), name)
    }

    /// The role that has `name` among its usual ones.
    pub fn named(name: &str) -> Option<Self> {
        static ROLES: LazyLock<HashMap<&str, Role>> = LazyLock::new(|| {
            Role::ALL
                .into_iter()
                .flat_map(|role| role.usual_names().split(' ').map(move |name| (name, role)))
                .collect()
        });
        ROLES.get(&*plain_form(name)?).copied()
    }

    pub fn noun(self) -> &'static str {
        ["text", "title", "id", "date", "url", "outlet"][self as usize]
    }

    /// The setting that names this column, and its value.
    pub fn setting(self, options: &ReadOptions) -> (&'static str, Option<&str>) {
        match self {
            Self::Text => ("text_column", options.text_column.as_deref()),
            Self::Title => ("title_column", options.title_column.as_deref()),
            Self::Id => ("id_column", options.id_column.as_deref()),
            Self::Date => ("date_column", options.date_column.as_deref()),
            Self::Url => ("url_column", options.url_column.as_deref()),
            Self::Outlet => ("outlet_column", options.outlet_column.as_deref()),
        }
    }

    /// Whether a header cell names this role.
    pub fn is_named_by(self, name: &str, options: &ReadOptions) -> bool {
        match self.setting(options).1 {
            Some(given) => name.len() <= 4 * given.len() + 16 && fold(name) == fold(given),
            None => self.rank(name).is_some(),
        }
    }
}

/// The place of `name` in a list, whatever its case, width, spaces, `_` and `-`.
pub(crate) fn rank_among(names: &str, name: &str) -> Option<usize> {
    let form = plain_form(name)?;
    names.split(' ').position(|usual| usual == form)
}

fn plain_form(name: &str) -> Option<String> {
    const MAX_NAME_BYTES: usize = 200;
    (name.len() <= MAX_NAME_BYTES).then(|| fold(name).replace(['_', '-', ' '], ""))
}

/// Whether `name` has one of `words` in it.
pub(crate) fn mentions(words: &str, name: &str) -> bool {
    let name = fold(name);
    words.split(' ').any(|word| name.contains(word))
}

/// The position of exactly this name, or else of the first that folds to the same.
pub(crate) fn position_of(name: &str, names: &[impl AsRef<str>]) -> Option<usize> {
    let folded = fold(name);
    let exact = names.iter().position(|other| other.as_ref() == name);
    exact.or_else(|| names.iter().position(|other| fold(other.as_ref()) == folded))
}

/// The position of the column that a setting names.
pub(crate) fn require(
    setting: &'static str,
    name: &str,
    names: &[Arc<str>],
    place: &Place,
) -> Result<usize, Error> {
    let unknown = || Error::UnknownColumn {
        place: place.clone(),
        setting,
        name: name.into(),
        columns: listed(names),
    };
    position_of(name, names).ok_or_else(unknown)
}

/// Column names for a message. A file without a header offers whole articles as names.
pub(crate) fn listed(names: &[Arc<str>]) -> Vec<String> {
    names.iter().take(60).map(|name| name.chars().take(40).collect()).collect()
}
