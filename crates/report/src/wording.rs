//! The pages' wording, for what is written without a browser.

use crate::Lang;
use std::collections::BTreeMap;
use std::fmt::Display;

/// The strings of one language.
#[derive(Clone, Debug)]
pub struct Wording {
    lang: Lang,
    pub(crate) strings: BTreeMap<String, String>,
}

impl Wording {
    /// Those of `lang`.
    pub fn of(lang: Lang) -> Self {
        Self {
            lang,
            strings: serde_json::from_str(lang.strings()).expect("a test reads both files"),
        }
    }

    /// The wording for `key`, as `say` in `format.js` gives it: `{n}` inserts a value, and
    /// `{n|row|rows}` picks a form by it.
    pub fn say(&self, key: &str, values: &[(&str, &dyn Display)]) -> String {
        let mut pieces = self.strings[key].split('{');
        let mut said = pieces.next().unwrap_or_default().to_owned();
        for (field, after) in pieces.filter_map(|piece| piece.split_once('}')) {
            let parts: Vec<&str> = field.split('|').collect();
            let value = values
                .iter()
                .find(|(name, _)| *name == parts[0])
                .map(|(_, value)| value.to_string());
            let value = value.unwrap_or_default();
            said += match parts[..] {
                [_, one, many] => {
                    if value == "1" {
                        one
                    } else {
                        many
                    }
                }
                _ => &value,
            };
            said += after;
        }
        said
    }

    /// Items as the language lists them.
    pub fn list(&self, items: &[String]) -> String {
        items.join(if self.lang == Lang::Ja { "、" } else { ", " })
    }
}
