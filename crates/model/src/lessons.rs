//! What a model keeps of the examples that it was taught.

use shiwake_tokenizer::WordClass;

/// An example, without its text.
#[derive(Clone, Debug, PartialEq)]
pub struct Lesson {
    /// See [`text_key`].
    pub key: u64,
    /// The number of its cluster.
    pub cluster: usize,
    /// Its weightiest terms, in no order of the text's. Only some lessons of a large category have any.
    pub terms: Vec<RememberedTerm>,
    /// The user's embedding of it, if the model uses those.
    pub given: Vec<f32>,
}

/// One term of a [`Lesson`].
#[derive(Clone, Debug, PartialEq)]
pub struct RememberedTerm {
    /// The term.
    pub term: String,
    /// How often the example had it.
    pub times: u8,
    /// Whether it stood in the opening.
    pub is_early: bool,
    /// Its class.
    pub class: WordClass,
}

/// A hash by which a text is known again, however a spreadsheet has respaced its lines.
pub fn text_key(text: &str) -> u64 {
    let mut hasher = xxhash_rust::xxh3::Xxh3::new();
    text.lines().for_each(|line| hasher.update(line.trim().as_bytes()));
    hasher.digest()
}
