//! Japanese text to terms: clean-up, NFKC, lindera on IPADIC, compounds, filters and base forms.
//!
//! ```
//! use shiwake_tokenizer::{Settings, Tokenizer};
//!
//! let tokenized = Tokenizer::new(&Settings::default())?.tokenize(&["新しい製品を買った"])?;
//! let terms: Vec<&str> = tokenized.terms_of(0).collect();
//! assert_eq!(terms, ["新しい", "製品", "買う"]);
//! # Ok::<(), shiwake_tokenizer::Error>(())
//! ```

mod clauses;
mod concordance;
mod dictionary;
mod document;
mod lexicon;
mod markup;
mod normalize;
mod pieces;
mod sentence;
mod settings;
mod spelling;
mod tokenizer;
mod user_words;
mod variants;
mod word_class;
mod words;
mod worker;

pub use concordance::Hit;
pub use document::{Document, Occurrence, Sentence, Tokenized};
pub use lexicon::{Lexicon, TermId};
pub use settings::{Compounds, Settings};
pub use spelling::{Spelled, Speller};
pub use tokenizer::Tokenizer;
pub use word_class::WordClass;

/// The licences of the built-in dictionaries.
pub const NOTICE: &str = include_str!("../assets/NOTICE.txt");

/// Why text could not be tokenized.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A `stop_pos` entry would never match.
    #[error(
        "tokenizer.stop_pos: no part of speech starts with `{0}`; write IPADIC tags such as \
         `助詞` or `名詞,数`"
    )]
    UnknownTag(String),
    /// One word is given as a synonym of two others.
    #[error("tokenizer.synonyms: `{word}` stands for both `{first}` and `{second}`")]
    AmbiguousSynonym {
        /// The word.
        word: String,
        /// One term that it stands for.
        first: String,
        /// The other.
        second: String,
    },
    /// The user's words could not be written as dictionary rows.
    #[error("tokenizer.user_words: {0}")]
    UserWords(#[from] csv::Error),
    /// The user's words are too many to search for.
    #[error("too many words to search for: {0}")]
    TooManyWords(#[from] regex::Error),
    /// The caller asked to stop.
    #[error("stopped")]
    Stopped,
    /// lindera failed.
    #[error("morphological analysis failed: {0}")]
    Lindera(#[from] lindera::error::LinderaError),
}
