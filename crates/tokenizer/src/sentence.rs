//! Where sentences end, and the hashes that they are known by.

use crate::{Document, Sentence};

/// Folds `next` into a digest. A 0 leaves it as it is.
pub(crate) fn digest(so_far: u32, next: u32) -> u32 {
    if next == 0 { so_far } else { so_far.wrapping_mul(0x0100_0193).wrapping_add(next) }
}

/// The sentence that is being read.
#[derive(Default)]
pub(crate) struct OpenSentence {
    digest: u32,
    figures: u32,
    brackets: u8,
    has_words_outside: bool,
}

impl OpenSentence {
    pub(crate) fn add_clause(&mut self, hash: u64, figures: u32) {
        self.digest = digest(self.digest, hash as u32);
        self.figures = digest(self.figures, figures);
        self.has_words_outside |= self.brackets == 0;
    }

    /// Takes the character after a clause.
    pub(crate) fn add_sign(&mut self, sign: char, document: &mut Document) {
        match sign {
            '\n' | '。' | '!' | '?' => self.close(sign == '\n', document),
            '(' | '[' | '【' | '〈' | '<' => self.brackets = self.brackets.saturating_add(1),
            ')' | ']' | '】' | '〉' | '>' => self.brackets = self.brackets.saturating_sub(1),
            ' ' | '、' | ',' | '「' | '」' | '『' | '』' | '"' | '\'' => {}
            // Signs, points and marks such as ○ and × are facts.
            _ => self.digest = digest(self.digest, sign.into()),
        }
    }

    /// A sentence with no term, such as a score, counts towards the next.
    fn close(&mut self, ends_line: bool, document: &mut Document) {
        let end = document.terms.len() as u32;
        match document.sentences.last_mut() {
            Some(last) if last.end == end => last.ends_line |= ends_line,
            None if end == 0 => {}
            _ => {
                let Self { digest, figures, has_words_outside, .. } = std::mem::take(self);
                document.sentences.push(Sentence {
                    end,
                    digest,
                    figures,
                    ends_line,
                    is_aside: !has_words_outside,
                });
            }
        }
    }

    pub(crate) fn finish(self, document: &mut Document) {
        if let Some(last) = document.sentences.last_mut() {
            last.digest = digest(last.digest, self.digest);
        }
    }
}
