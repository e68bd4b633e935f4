//! Watches: what the user wants picked from the news.

mod evaluation;
mod identity;
mod learning;
mod picker;
mod review;
mod status;

pub use evaluation::{WatchEvaluation, WatchMistake, WatchScore, has_watches};
pub use review::Effect;
pub(super) use review::{Listed, Watching};
pub use status::{WatchReport, WatchStatus, Week};

use crate::TextQuery;
use crate::selection::searchable;
use serde::{Deserialize, Serialize};
use shiwake_store::{Pick, Reason};
use shiwake_watching::Cues;
use toml::Value;

/// What parts words that are typed on one line: spaces, and then commas.
const SEPARATORS: [char; 5] = [' ', '　', ',', '、', '，'];

/// One `[watch."name"]` of `desk.toml`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Watch {
    /// Its name.
    pub name: String,
    /// A query whose matches are never missed; empty for none.
    pub always: String,
    /// A query whose matches are never picked; empty for none.
    pub never: String,
    /// Words to start learning from.
    pub words: Vec<String>,
    /// The stories that it follows.
    pub stories: Vec<u64>,
}

impl Watch {
    /// The words of a line, parted by spaces or commas.
    pub fn words_of(line: &str) -> Vec<String> {
        line.split(SEPARATORS)
            .map(str::trim)
            .filter(|word| !word.is_empty())
            .map(String::from)
            .collect()
    }

    pub(super) fn from_toml(name: &str, keys: Value) -> Result<Self, String> {
        let Value::Table(keys) = keys else {
            return Err("a watch is a table with a name, as in [watch.\"自社\"]".to_owned());
        };
        let mut watch = Self { name: name.trim().to_owned(), ..Self::default() };
        if watch.name.is_empty() {
            return Err("it needs a name".to_owned());
        }
        for (key, value) in keys {
            let wrong = |kind: &str| format!("{key} = {value}: expected {kind}");
            let query = || query_of(&value).ok_or_else(|| wrong("a query between quotation marks"));
            match key.to_lowercase().as_str() {
                "always" => watch.always = query()?,
                "never" => watch.never = query()?,
                "words" => {
                    watch.words = (value
                        .as_str()
                        .map(Self::words_of)
                        .or_else(|| texts_of(&value).map(parted)))
                    .ok_or_else(|| wrong("a list of words, each between quotation marks"))?;
                }
                "stories" => {
                    let one = || value.clone().try_into().map(|number| vec![number]);
                    watch.stories = (value.clone().try_into().or_else(|_| one()))
                        .map_err(|_| wrong("a list of stories' numbers"))?;
                }
                _ => {
                    return Err(format!(
                        "unknown key {key}; a watch has always, never, words and stories"
                    ));
                }
            }
        }
        Ok(watch)
    }
}

fn texts_of(list: &Value) -> Option<Vec<String>> {
    let mut texts = list
        .as_array()?
        .iter()
        .map(|text| Some(text.as_str()?.trim().to_owned()))
        .collect::<Option<Vec<_>>>()?;
    texts.retain(|text| !text.is_empty());
    Some(texts)
}

/// An item of a list may be a phrase with spaces, but one with commas is several words.
fn parted(items: Vec<String>) -> Vec<String> {
    let words = items.iter().flat_map(|item| item.split(&SEPARATORS[2..])).map(str::trim);
    words.filter(|word| !word.is_empty()).map(String::from).collect()
}

/// Of a list of queries, any will do.
fn query_of(value: &Value) -> Option<String> {
    let bracketed = |query: String| {
        if query.contains(char::is_whitespace) { format!("({query})") } else { query }
    };
    let any = || Some(texts_of(value)?.into_iter().map(bracketed).collect::<Vec<_>>().join(" OR "));
    value.as_str().map(|query| query.trim().to_owned()).or_else(any)
}

/// What people put between names, and a query would take as part of them. A rule that silently
/// matches nothing would break its promise.
fn list_mark(query: &str) -> Option<String> {
    let unquoted = query.split(['"', '＂', '“', '”']).step_by(2).collect::<Vec<_>>().join(" ");
    let is_mark = |word: &&str| {
        let has_comma = word.contains(['、', ',', '，']) && !word.contains(char::is_numeric);
        has_comma || word.contains(['|', '｜']) || ["or", "Or", "ｏｒ", "または"].contains(word)
    };
    unquoted.split_whitespace().find(is_mark).map(|word| format!("{word:?}"))
}

/// The number and name of each watch, in the user's order.
#[derive(Clone, Debug)]
pub(super) struct WatchNames(Vec<(u64, String)>);

impl WatchNames {
    /// One article's `picks`, each after its watch's name.
    pub fn each<'a, 'p>(&'a self, picks: &'p [Pick]) -> impl Iterator<Item = (&'a str, &'p Pick)> {
        self.0.iter().filter_map(|(number, name)| {
            Some((name.as_str(), picks.iter().find(|pick| pick.watch == *number)?))
        })
    }

    /// The watches that such an article is in, or else those that ask about it.
    pub fn of(&self, picks: &[Pick], maybes: bool) -> Vec<String> {
        let wanted = self.each(picks).filter(|(_, pick)| (pick.reason == Reason::Maybe) == maybes);
        wanted.map(|(name, _)| name.to_owned()).collect()
    }
}

/// A watch, ready to be held against searchable texts.
#[derive(Clone, Debug)]
pub(super) struct Rules {
    pub watch: Watch,
    always: Option<TextQuery>,
    never: Option<TextQuery>,
    cues: Cues,
}

/// What the rules say of an article.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Ruling {
    Out,
    In(Reason),
    Open,
}

impl Rules {
    pub fn new(watch: Watch) -> Result<Self, String> {
        let parsed = |key: &str, query: &str| {
            if let Some(mark) = list_mark(query) {
                return Err(format!(
                    "{key}: {mark} would be searched for as it stands; write OR between names, or put a phrase between quotation marks"
                ));
            }
            let query = Some(query).filter(|query| !query.trim().is_empty());
            query.map(str::parse).transpose().map_err(|cause| format!("{key}: {cause}"))
        };
        let (always, never) = (parsed("always", &watch.always)?, parsed("never", &watch.never)?);
        let cues = Cues::new(watch.words.iter().map(|word| searchable(word)));
        Ok(Self { watch, always, never, cues })
    }

    fn ruling(&self, text: &[u8], is_followed: bool) -> Ruling {
        let matches = |rule: &Option<TextQuery>| {
            rule.as_ref().is_some_and(|rule| rule.matches_searchable(text))
        };
        if matches(&self.never) {
            Ruling::Out
        } else if matches(&self.always) {
            Ruling::In(Reason::Always)
        } else if is_followed {
            Ruling::In(Reason::Story)
        } else {
            Ruling::Open
        }
    }

    /// Whether a plain search by its rules and words finds this text.
    pub fn is_hit(&self, text: &[u8]) -> bool {
        match self.ruling(text, false) {
            Ruling::Out => false,
            Ruling::In(_) => true,
            Ruling::Open => self.cues.found_in(text).next().is_some(),
        }
    }

    /// The words that such a search looks for.
    pub fn wanted_words(&self) -> Vec<String> {
        let words = self.watch.words.iter().map(|word| searchable(word));
        self.rule_words().into_iter().chain(words).collect()
    }

    fn rule_words(&self) -> Vec<String> {
        self.always.as_ref().map(TextQuery::wanted_words).unwrap_or_default()
    }
}
