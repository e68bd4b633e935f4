//! Which of several columns of dates is that of publication.

use super::names::{Role, mentions, rank_among};

const OF_PUBLICATION: &str = "pub issued posted release 公開 掲載 配信 発行 投稿 発表 開示 放送";
/// When a program or an editor handled the article.
const OF_HANDLING: &str = "updat modif edit index crawl fetch scrap retriev collect import insert \
    saved seen access download 更新 取得 収集 登録 保存 編集 取込 入力 確認";
/// These date something other than the article.
const OF_OTHER_THINGS: &str = "生年 誕生 birth 期限 締切 終了 expir deadline";
/// Usual names that may as well be those of the row in its database.
const OF_THE_ROW: &str = "createdat timestamp タイムスタンプ";
const OF_TIMES: &str = "time 時刻 配信時刻 掲載時刻 公開時刻 投稿時刻 開示時刻";

/// What a column's name says of its dates, the likeliest date of publication first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Dating {
    Publication,
    Usual,
    OfTheRow,
    Unknown,
    Handling,
    Other,
}

impl Dating {
    pub fn of(name: &str) -> Self {
        if mentions(OF_OTHER_THINGS, name) {
            Self::Other
        } else if mentions(OF_HANDLING, name) {
            Self::Handling
        } else if mentions(OF_PUBLICATION, name) {
            Self::Publication
        } else if rank_among(OF_THE_ROW, name.trim_start_matches("tweet.")).is_some() {
            Self::OfTheRow
        } else if Role::Date.rank(name).is_some() {
            Self::Usual
        } else {
            Self::Unknown
        }
    }
}

/// Whether a column of this name has the time of day that the date lacks.
pub(super) fn is_time(name: &str) -> bool {
    rank_among(OF_TIMES, name).is_some()
}

/// Whether a column of this name has the zone of the dates.
pub(super) fn is_zone(name: &str) -> bool {
    rank_among("tz timezone pubdatetz タイムゾーン", name).is_some()
}

/// Whether the column's name says that its times are in UTC.
pub(super) fn is_in_utc(name: &str) -> bool {
    let name = crate::fold(name);
    ["utc", "gmt"].iter().any(|zone| name.trim_end_matches(')').ends_with(zone))
}

/// A time cell as text. A workbook stores it as a share of the day.
pub(super) fn time_text(cell: &crate::Cell) -> String {
    match cell.as_f64().filter(|share| (0.0..1.0).contains(share)) {
        Some(share) => {
            let minutes = (share * 24.0 * 60.0).round() as u32;
            format!("{}:{:02}", minutes / 60, minutes % 60)
        }
        None => crate::fold(cell.text()),
    }
}
