//! IPADIC's tags, reduced to the classes that later stages tell apart.

/// The kind of word that a term was in its sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum WordClass {
    /// A common noun.
    Noun,
    /// The name of an organisation or a thing.
    Name,
    /// The name of a person.
    Person,
    /// The name of a place.
    Place,
    /// A noun that attaches to another, such as 氏 or 円.
    Suffix,
    /// A noun of time or amount, such as 今年 or 全部.
    Adverbial,
    /// A numeral.
    Numeral,
    /// A run of nouns.
    Compound,
    /// A verb.
    Verb,
    /// An adjective or adverb.
    Modifier,
    /// Anything else.
    Other,
}

impl WordClass {
    /// In the order of their declaration.
    pub const ALL: [Self; 11] = {
        use WordClass::*;
        [Noun, Name, Person, Place, Suffix, Adverbial, Numeral, Compound, Verb, Modifier, Other]
    };

    pub(crate) fn of(tag: &[&str]) -> Self {
        match tag {
            ["名詞", "固有名詞", "人名", ..] => Self::Person,
            ["名詞", "固有名詞", "地域", ..] => Self::Place,
            ["名詞", "固有名詞", ..] => Self::Name,
            ["名詞", "接尾", ..] => Self::Suffix,
            ["名詞", "副詞可能", ..] => Self::Adverbial,
            ["名詞", "数", ..] => Self::Numeral,
            ["名詞", ..] => Self::Noun,
            ["動詞", ..] => Self::Verb,
            ["形容詞" | "副詞", ..] => Self::Modifier,
            _ => Self::Other,
        }
    }

    /// Whether a word of this class can stand in a name by itself.
    pub fn makes_a_name(self) -> bool {
        matches!(self, Self::Noun | Self::Name | Self::Person | Self::Place | Self::Compound)
    }

    /// Whether IPADIC tags the word 名詞.
    pub fn is_noun(self) -> bool {
        !matches!(self, Self::Verb | Self::Modifier | Self::Other)
    }
}
