//! The words that a watch starts from.

use memchr::memmem::Finder;

/// A watch's words, without their differences of width and case.
#[derive(Clone, Debug, Default)]
pub struct Cues(Vec<(String, Finder<'static>)>);

impl Cues {
    /// Of these words.
    pub fn new(words: impl Iterator<Item = String>) -> Self {
        let with_finder = |word: String| {
            let finder = Finder::new(&word).into_owned();
            (word, finder)
        };
        Self(words.filter(|word| !word.is_empty()).map(with_finder).collect())
    }

    pub(crate) fn words(&self) -> impl ExactSizeIterator<Item = &str> {
        self.0.iter().map(|(word, _)| word.as_str())
    }

    /// The places of the words that `text` has. One in Latin letters is not found inside another.
    pub fn found_in<'a>(&'a self, text: &'a [u8]) -> impl Iterator<Item = usize> + 'a {
        let runs_on = |at: usize| {
            at > 0
                && text
                    .get(at - 1..=at)
                    .is_some_and(|pair| pair.iter().all(u8::is_ascii_alphabetic))
        };
        (0..self.0.len()).filter(move |&place| {
            let (word, finder) = &self.0[place];
            finder.find_iter(text).any(|at| !runs_on(at) && !runs_on(at + word.len()))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_latin_word_is_not_found_inside_another() {
        let cues = Cues::new(["ai", "製紙"].map(String::from).into_iter());
        for (text, found) in [
            ("生成aiの波", &[0][..]),
            ("ai", &[0]),
            ("gmailの障害", &[]),
            ("mail と ai、北浜製紙", &[0, 1]),
        ] {
            assert_eq!(Vec::from_iter(cues.found_in(text.as_bytes())), found, "{text}");
        }
    }
}
