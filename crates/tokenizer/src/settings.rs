//! The `[tokenizer]` section of a config.

use serde::{Deserialize, Serialize};

/// What becomes of a run of nouns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Compounds {
    /// Each noun is a term.
    Off,
    /// The run is one term, numerals and suffixes included.
    Join,
    /// Each noun is a term, and so is the run.
    Both,
}

/// The steps from text to terms.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// Apply Unicode NFKC.
    pub nfkc: bool,
    /// Remove URLs, mail addresses and HTML, and unify characters that look alike.
    pub clean: bool,
    /// Use IPADIC with today's words added, and never leave a katakana letter astray.
    pub current_words: bool,
    /// Make one term of a word's spellings, such as 子供 and 子ども.
    pub variants: bool,
    /// What becomes of a run of nouns.
    pub compounds: Compounds,
    /// Drop tokens whose comma-separated IPADIC tag starts with one of these.
    pub stop_pos: Vec<String>,
    /// Drop tokens with no letter in them, whatever their tag.
    pub require_letter: bool,
    /// Use the dictionary form of inflected words.
    pub base_form: bool,
    /// Use lower case.
    pub lowercase: bool,
    /// Terms to drop.
    pub stop_words: Vec<String>,
    /// Words to keep whole.
    pub user_words: Vec<String>,
    /// Groups of words that count as the first of their group.
    pub synonyms: Vec<Vec<String>>,
}

impl Default for Settings {
    fn default() -> Self {
        let stop_pos = "記号 助詞 助動詞 接続詞 連体詞 感動詞 接頭詞 フィラー その他 名詞,数 \
                        名詞,非自立 名詞,代名詞 動詞,非自立 動詞,接尾 形容詞,非自立";
        Self {
            nfkc: true,
            clean: true,
            current_words: true,
            variants: true,
            compounds: Compounds::Both,
            stop_pos: stop_pos.split(' ').map(String::from).collect(),
            require_letter: true,
            base_form: true,
            lowercase: true,
            stop_words: Vec::new(),
            user_words: Vec::new(),
            synonyms: Vec::new(),
        }
    }
}
