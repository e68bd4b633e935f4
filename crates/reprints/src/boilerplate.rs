//! Sentences that belong to an outlet and not to a story.

use crate::fingerprints::Fingerprints;
use foldhash::{HashMap, HashMapExt};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use shiwake_tokenizer::{Document, Sentence, TermId, Tokenized, WordClass};

/// Fewer articles may share a sentence by quoting one source.
const MIN_CARRIERS: u32 = 5;
/// A byline or a dateline brings fewer words of its own than this, and a headline more.
const MIN_OWN_WORDS: usize = 4;
/// Text that takes this share of its words from the repeated part is that part's headline.
const HEADLINE_OVERLAP: f32 = 0.4;
/// An article that opens with repeated text, and has less than this share of its own, is a reprint.
const REPRINT_OWN_SHARE: f32 = 0.3;

/// The hashes of boilerplate sentences, sorted. No text is kept.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Boilerplate(Vec<u64>);

impl Boilerplate {
    pub(crate) fn find(prints: &Fingerprints, articles: &[usize]) -> Self {
        let (carriers, frequencies) = rayon::join(
            || Carriers::count(prints, articles),
            || document_frequencies(prints, articles),
        );
        let vouch = |&article: &usize| carriers.vouched_by(prints, article, &frequencies);
        let mut votes: Vec<u64> = articles.par_iter().flat_map_iter(vouch).collect();
        votes.sort_unstable();
        let elected = votes.chunk_by(u64::eq).filter(|run| run.len() >= MIN_CARRIERS as usize);
        Self(elected.map(|run| run[0]).collect())
    }

    /// The number of boilerplate sentences.
    pub fn sentences(&self) -> usize {
        self.0.len()
    }

    /// Which of an article's sentences count: those that are not boilerplate, or all if none is left.
    pub(crate) fn kept(&self, sentences: &[u64]) -> Vec<bool> {
        let kept: Vec<bool> = sentences.iter().map(|s| self.0.binary_search(s).is_err()).collect();
        if kept.contains(&true) { kept } else { vec![true; sentences.len()] }
    }

    /// Removes the boilerplate from every document.
    pub fn strip(&self, tokenized: &mut Tokenized) {
        if !self.0.is_empty() {
            let sentences = Fingerprints::new(tokenized).sentences;
            self.strip_sentences(&mut tokenized.documents, sentences);
        }
    }

    pub(crate) fn strip_sentences(&self, documents: &mut [Document], sentences: Vec<Vec<u64>>) {
        documents.par_iter_mut().zip(sentences).for_each(|(document, sentences)| {
            let kept = self.kept(&sentences);
            if kept.contains(&false) {
                retain_sentences(document, &kept);
            }
        });
    }
}

fn retain_sentences(document: &mut Document, kept: &[bool]) {
    let (mut start, mut end, mut kept) = (0, 0, kept.iter());
    document.sentences.retain_mut(|sentence: &mut Sentence| {
        let words = std::mem::replace(&mut start, sentence.end as usize)..sentence.end as usize;
        let keep = kept.next() == Some(&true);
        if keep {
            document.terms.copy_within(words.clone(), end);
            end += words.len();
            sentence.end = end as u32;
        }
        keep
    });
    document.terms.truncate(end);
}

/// A count of articles, each once however often it is noted in a row.
#[derive(Clone, Copy, Default)]
struct Tally {
    articles: u32,
    after_last: u32,
}

impl Tally {
    fn note(&mut self, article: usize) {
        self.articles += u32::from(self.after_last != article as u32 + 1);
        self.after_last = article as u32 + 1;
    }
}

/// For each sentence, the number of articles that carry it.
struct Carriers {
    sentences: HashMap<u64, Tally>,
}

impl Carriers {
    fn count(prints: &Fingerprints, articles: &[usize]) -> Self {
        let total = articles.iter().map(|&article| prints.sentences[article].len()).sum();
        let mut sentences = HashMap::<u64, Tally>::with_capacity(total);
        for &article in articles {
            for &sentence in &prints.sentences[article] {
                sentences.entry(sentence).or_default().note(article);
            }
        }
        Self { sentences }
    }

    /// The repeated sentences beside which this article tells a story of its own.
    fn vouched_by(&self, prints: &Fingerprints, article: usize, frequencies: &[Tally]) -> Vec<u64> {
        let counts: Vec<u32> =
            prints.sentences[article].iter().map(|s| self.sentences[s].articles).collect();
        if counts.iter().all(|&count| count < MIN_CARRIERS) {
            return Vec::new();
        }
        let (mut own, mut repeated) = (Vec::<TermId>::new(), Vec::new());
        for ((_, words), &count) in prints.documents[article].split().zip(&counts) {
            // Bylines differ in their people and places.
            let telling = words.iter().filter(|word| {
                !matches!(word.class(), WordClass::Person | WordClass::Place | WordClass::Compound)
            });
            match count {
                1 => own.extend(telling.map(|word| word.term())),
                MIN_CARRIERS.. => repeated.extend(telling.map(|word| word.term())),
                _ => {}
            }
        }
        let own_count = own.len() as f32;
        let is_reprint = counts[0] >= MIN_CARRIERS
            && own_count < REPRINT_OWN_SHARE * (own_count + repeated.len() as f32);
        repeated.sort_unstable();
        own.retain(|term| repeated.binary_search(term).is_err());
        if is_reprint || (own.len() as f32) < (1.0 - HEADLINE_OVERLAP) * own_count {
            return Vec::new();
        }

        // The words of a template are as common as the sentence that it goes with.
        let mut rarest = [(u32::MAX, TermId(0)); MIN_OWN_WORDS];
        for entry in own.into_iter().map(|term| (frequencies[term.index()].articles, term)) {
            if entry < rarest[MIN_OWN_WORDS - 1] && !rarest.contains(&entry) {
                rarest[MIN_OWN_WORDS - 1] = entry;
                rarest.sort_unstable();
            }
        }
        let enough = rarest[MIN_OWN_WORDS - 1].0.saturating_mul(2).max(MIN_CARRIERS);
        let sentences = prints.sentences[article].iter().zip(counts);
        let mut vouched: Vec<u64> =
            sentences.filter(|&(_, n)| n >= enough).map(|(&s, _)| s).collect();
        vouched.sort_unstable();
        vouched.dedup();
        vouched
    }
}

fn document_frequencies(prints: &Fingerprints, articles: &[usize]) -> Vec<Tally> {
    let mut tallies = vec![Tally::default(); prints.terms.len()];
    for &article in articles {
        for word in &prints.documents[article].terms {
            tallies[word.term().index()].note(article);
        }
    }
    tallies
}
