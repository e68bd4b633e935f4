//! How articles spell a term. A term is in lower case, and stands for all of its variants.

use crate::{Settings, variants};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// Finds how some texts write one term.
#[derive(Clone, Debug)]
pub struct Speller {
    /// In lower case, the longest first.
    forms: Vec<String>,
    /// Each spelling that was found, with the number of texts that have it.
    found: BTreeMap<String, usize>,
}

/// A text in which terms can be looked for.
#[derive(Debug)]
pub struct Spelled {
    written: String,
    /// Letter for letter the same, in lower case.
    lower: String,
}

impl Spelled {
    /// `text` as the tokenizer reads it, with its letter case.
    pub fn new(text: &str, settings: &Settings) -> Self {
        let written = settings.normalize_keeping_case(text);
        Self { lower: in_lower_case(&written), written }
    }

    fn find(&self, form: &str) -> Option<&str> {
        let is_letter = |c: char| c.is_ascii_alphabetic();
        let is_whole = |&start: &usize| {
            !(form.starts_with(is_letter) && self.lower[..start].ends_with(is_letter)
                || form.ends_with(is_letter)
                    && self.lower[start + form.len()..].starts_with(is_letter))
        };
        let start = self.lower.match_indices(form).map(|(start, _)| start).find(is_whole)?;
        Some(&self.written[start..start + form.len()])
    }
}

/// A letter whose lower case has another length stays, so that places in the text do.
fn in_lower_case(text: &str) -> String {
    let lower = |c: char| match c {
        '\u{3000}'..='\u{9FFF}' => c,
        _ => c.to_lowercase().next().filter(|lower| lower.len_utf8() == c.len_utf8()).unwrap_or(c),
    };
    text.chars().map(lower).collect()
}

impl Speller {
    /// For the term that `word` is.
    pub fn new(word: &str, settings: &Settings) -> Self {
        let term = settings.term_for(word);
        let is_its_group = |group: &&Vec<String>| {
            group.first().is_some_and(|first| settings.term_for(first) == term)
        };
        let synonyms = settings.synonyms.iter().filter(is_its_group).flatten();
        let variants = variants::other_spellings(&term).iter().filter(|_| settings.variants);
        let mut forms: Vec<String> = synonyms.map(|word| settings.normalize(word)).collect();
        forms.extend(variants.map(|spelling| spelling.to_string()).chain([term.clone()]));
        forms.iter_mut().for_each(|form| *form = in_lower_case(form));
        forms.sort_by_key(|form| Reverse(form.len()));
        Self { forms, found: BTreeMap::new() }
    }

    /// Whether the term has one form and no letter case, so that no text can write it otherwise.
    pub fn is_settled(&self) -> bool {
        matches!(&self.forms[..], [only] if !only.contains(char::is_lowercase))
    }

    /// Counts how `text` writes it.
    pub fn read(&mut self, text: &Spelled) {
        if let Some(spelling) = self.forms.iter().find_map(|form| text.find(form)) {
            *self.found.entry(spelling.to_owned()).or_default() += 1;
        }
    }

    /// The commonest spelling, if any text had the term as it stands.
    pub fn commonest(self) -> Option<String> {
        self.found.into_iter().rev().max_by_key(|&(_, texts)| texts).map(|(spelling, _)| spelling)
    }
}
