//! What the filters make of each token.

use crate::dictionary::TAG_FIELDS;
use crate::lexicon::Interner;
use crate::{Compounds, TermId, Tokenizer, WordClass};
use foldhash::HashMap;
use lindera::token::Token;

#[derive(Clone, Copy)]
pub(crate) enum Verdict {
    Keep(TermId),
    StopWord(TermId),
    Drop,
}

#[derive(Clone, Copy)]
pub(crate) struct Word {
    pub(crate) verdict: Verdict,
    pub(crate) class: WordClass,
}

/// One thread's decisions.
pub(crate) struct Words<'t> {
    tokenizer: &'t Tokenizer,
    pub(crate) interner: Interner,
    /// By word id, since reading an entry's details costs a third of the speed.
    known: HashMap<u32, Word>,
    /// The class of each kind of unknown word, and whether its tag is stopped.
    unknown_tags: HashMap<u32, (WordClass, bool)>,
}

impl<'t> Words<'t> {
    pub(crate) fn new(tokenizer: &'t Tokenizer) -> Self {
        Self {
            tokenizer,
            interner: Interner::default(),
            known: HashMap::default(),
            unknown_tags: HashMap::default(),
        }
    }

    #[inline]
    pub(crate) fn of(&mut self, token: &mut Token) -> Word {
        let id = token.word_id;
        if id.is_unknown() {
            return self.unknown(token);
        }
        let key = id.id() << 1 | u32::from(id.is_system());
        self.known.get(&key).copied().unwrap_or_else(|| {
            let word = self.look_up(token);
            self.known.insert(key, word);
            word
        })
    }

    fn look_up(&mut self, token: &mut Token) -> Word {
        let surface = token.surface.clone();
        let mut fields = token.details_iter();
        let details: [&str; TAG_FIELDS + 1] = std::array::from_fn(|_| fields.next().unwrap_or("*"));
        let (class, stopped) = self.read_tag(&details);
        let verdict = match details[TAG_FIELDS] {
            _ if stopped => Verdict::Drop,
            base if self.tokenizer.settings.base_form && base != "*" => self.judge(base),
            _ => self.judge(&surface),
        };
        Word { verdict, class }
    }

    fn unknown(&mut self, token: &mut Token) -> Word {
        let key = token.word_id.id();
        let (class, stopped) = self.unknown_tags.get(&key).copied().unwrap_or_else(|| {
            let details = token.details();
            // IPADIC guesses that some foreign words are interjections. The classic recipe keeps the guess.
            let is_misread =
                details[0] == "感動詞" && self.tokenizer.settings.compounds != Compounds::Join;
            let tag =
                self.read_tag(if is_misread { &["名詞", "一般", "*", "*"] } else { &details });
            self.unknown_tags.insert(key, tag);
            tag
        });
        let verdict = if stopped { Verdict::Drop } else { self.judge(&token.surface) };
        Word { verdict, class }
    }

    fn read_tag(&self, details: &[&str]) -> (WordClass, bool) {
        let tag = details[..TAG_FIELDS].join(",");
        let mut stop_pos = self.tokenizer.settings.stop_pos.iter();
        (WordClass::of(details), stop_pos.any(|prefix| tag.starts_with(prefix)))
    }

    pub(crate) fn judge(&mut self, mut term: &str) -> Verdict {
        let Tokenizer { settings, words, .. } = self.tokenizer;
        if settings.require_letter && !words.whole.contains(term) {
            term = term.trim_matches('・');
            if !term.chars().any(is_letter) {
                return Verdict::Drop;
            }
        }
        let id = self.interner.intern(term);
        let (counts_as, id) = match words.synonyms.get(term) {
            Some(main) if !words.stop.contains(term) => (main.as_str(), self.interner.intern(main)),
            _ => (term, id),
        };
        if words.stop.contains(counts_as) { Verdict::StopWord(id) } else { Verdict::Keep(id) }
    }
}

/// ー alone is a dash, although Unicode calls it a letter.
fn is_letter(c: char) -> bool {
    matches!(c, 'ぁ'..='ゖ' | 'ァ'..='ヺ' | '一'..='\u{9FFF}') || (c.is_alphabetic() && c != 'ー')
}
