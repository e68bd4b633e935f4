//! An article as a brief or a search shows it.

use super::watches::WatchNames;
use crate::selection::searchable;
use crate::{Article, Date, Error, Reason, clip, excerpt};
use serde::Serialize;
use shiwake_store::{Kept, Pick, Store};

/// A headline that runs on is the first line of a body.
const MAX_TITLE_CHARS: usize = 200;
/// A passage begins at most so far before the word that it is shown for.
const LEAD_IN_CHARS: usize = 40;

/// One article, without its body.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Clip {
    /// Its lasting number.
    pub article: u64,
    /// Its story's number.
    pub story: u64,
    /// Its headline.
    pub title: String,
    /// Its address, if that is on the web.
    pub url: Option<String>,
    /// Who published it.
    pub outlet: Option<String>,
    /// Its day.
    pub date: Option<Date>,
    /// Its time, as `06:30`.
    pub time: Option<String>,
    /// The opening of its body, or the passage that has the first of `words` if the headline has none.
    pub excerpt: String,
    /// The names of the watches that it is in.
    pub watches: Vec<String>,
    /// Why it stands under the watch that it is shown for.
    pub reason: Option<Reason>,
    /// The words that put it there, or that were searched for, without width and case.
    pub words: Vec<String>,
}

impl Clip {
    /// The article, as the watch of this `pick` has it or as a search for `words` finds it.
    pub(super) fn read(
        store: &Store,
        names: &WatchNames,
        number: u64,
        pick: Option<&Pick>,
        words: &[String],
    ) -> Result<Option<Self>, Error> {
        let Some(Kept { story, article, .. }) = store.kept(number)? else { return Ok(None) };
        let words = pick.map_or(words, |pick| &pick.words);
        let [_, (_, time), ..] = crate::rows::found_fields(&article);
        Ok(Some(Self {
            article: number,
            story,
            title: clip(&article.headline(), MAX_TITLE_CHARS).into_owned(),
            url: article.url.as_deref().and_then(web_address),
            date: article.date,
            time,
            excerpt: excerpt(passage(&article, words)),
            outlet: article.outlet,
            watches: names.of(&store.memberships_of(number)?, false),
            reason: pick.map(|pick| pick.reason),
            words: words.to_vec(),
        }))
    }
}

/// Only http and https make a link. What no address may hold is escaped.
fn web_address(written: &str) -> Option<String> {
    let url =
        url::Url::parse(written).ok().filter(|url| matches!(url.scheme(), "http" | "https"))?;
    let is_plain =
        written.starts_with("http") && written.chars().all(|letter| letter.is_ascii_graphic());
    Some(if is_plain { written.to_owned() } else { url.into() })
}

/// The body, from where it shows why the article was found.
fn passage<'a>(article: &'a Article, words: &[String]) -> &'a str {
    let has_word = |text: &str| {
        let text = searchable(text);
        words.iter().any(|word| text.contains(word))
    };
    let body = article.news_body();
    if words.is_empty() || has_word(&article.headline()) {
        return body;
    }
    let (mut start, mut sentence) = (0, 0);
    for clause in body.split_inclusive(['。', '、', '\n']) {
        if has_word(clause) {
            let is_near = body[sentence..start].chars().count() <= LEAD_IN_CHARS;
            return &body[if is_near { sentence } else { start }..];
        }
        start += clause.len();
        sentence = if clause.ends_with('、') { sentence } else { start };
    }
    body
}

/// Each outlet in the first of its spellings.
pub(super) fn distinct_outlets(mut names: Vec<String>) -> Vec<String> {
    let mut seen = std::collections::HashSet::new();
    names.retain(|name| seen.insert(crate::outlet_key(name)));
    names
}
