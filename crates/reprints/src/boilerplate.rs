//! Sentences that belong to an outlet and not to a story.

use crate::{Print, fingerprints::Fingerprints};
use foldhash::{HashMap, HashMapExt};
use rayon::prelude::*;
use shiwake_tokenizer::{Document, Sentence, TermId, Tokenized, WordClass};

/// Fewer articles may share a sentence by quoting one source.
const MIN_CARRIERS: u32 = 5;
/// A byline or a dateline brings fewer words of its own than this, and a headline more.
const MIN_OWN_WORDS: usize = 4;
/// Text that takes this share of its words from the repeated part is that part's headline.
const HEADLINE_OVERLAP: f32 = 0.4;
/// An article that opens with repeated text, and has less than this share of its own, is a reprint.
const REPRINT_OWN_SHARE: f32 = 0.3;

/// A line of no more terms than this may be a byline, wherever it stands.
const BYLINE_TERMS: usize = 6;
/// An opening that this many articles share is their outlet's. Fewer share a wire service's lead.
const MIN_HEADER_CARRIERS: u32 = 30;

/// The hashes of boilerplate sentences, sorted. No text is kept.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Boilerplate(pub Vec<u64>);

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

    /// Finds the boilerplate of all the documents, and removes it.
    pub fn remove(tokenized: &mut Tokenized) -> Self {
        let prints = Fingerprints::new(tokenized);
        let (found, sentences) =
            (Self::find(&prints, &prints.distinct(0..prints.documents.len())), prints.sentences);
        found.strip_sentences(&mut tokenized.documents, sentences);
        found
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

    /// Removes the boilerplate from every document, and gives their prints.
    pub fn strip(&self, tokenized: &mut Tokenized) -> Vec<Print> {
        let fingerprints = Fingerprints::new(tokenized);
        let (prints, sentences) =
            (fingerprints.prints(tokenized.documents.len(), self), fingerprints.sentences);
        self.strip_sentences(&mut tokenized.documents, sentences);
        prints
    }

    /// For each document, whether it is boilerplate and nothing else.
    pub fn covers(&self, tokenized: &Tokenized) -> Vec<bool> {
        let is_footer = |sentence: &u64| self.0.binary_search(sentence).is_ok();
        Fingerprints::new(tokenized)
            .sentences
            .iter()
            .map(|own| !own.is_empty() && own.iter().all(is_footer))
            .collect()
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
        } else {
            document.removed.extend(document.terms[words].iter().map(|word| word.term()));
        }
        keep
    });
    document.terms.truncate(end);
}

/// A count of articles, each once however often it is noted in a row.
#[derive(Clone, Copy, Default)]
struct Holders {
    articles: u32,
    after_last: u32,
}

impl Holders {
    fn note(&mut self, article: usize) {
        self.articles += u32::from(self.after_last != article as u32 + 1);
        self.after_last = article as u32 + 1;
    }
}

/// For each sentence, the number of articles that carry it.
struct Carriers {
    sentences: HashMap<u64, Holders>,
}

impl Carriers {
    fn count(prints: &Fingerprints, articles: &[usize]) -> Self {
        let total = articles.iter().map(|&article| prints.sentences[article].len()).sum();
        let mut sentences = HashMap::<u64, Holders>::with_capacity(total);
        for &article in articles {
            for &sentence in &prints.sentences[article] {
                sentences.entry(sentence).or_default().note(article);
            }
        }
        Self { sentences }
    }

    /// The repeated sentences beside which this article tells a story of its own.
    fn vouched_by(
        &self,
        prints: &Fingerprints,
        article: usize,
        frequencies: &[Holders],
    ) -> Vec<u64> {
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
        let stands_aside = stands_aside(&prints.documents[article], &counts);
        let sentences = prints.sentences[article].iter().zip(counts);
        let sentences = sentences.zip(stands_aside).filter(|&((_, n), aside)| aside && n >= enough);
        let mut vouched: Vec<u64> = sentences.map(|((&sentence, _), _)| sentence).collect();
        vouched.sort_unstable();
        vouched.dedup();
        vouched
    }
}

/// For each sentence, whether it stands where a footer or a byline would. `carriers` has the number
/// of articles with each. What comes before the article's own text is its lead, and its subject.
fn stands_aside(document: &Document, carriers: &[u32]) -> Vec<bool> {
    let lengths = document.split().map(|(_, words)| words.len());
    let sentences: Vec<(usize, u32)> = lengths.zip(carriers.iter().copied()).collect();
    let is_repeated = |&(_, carriers): &(usize, u32)| carriers >= MIN_CARRIERS;
    let terms = |run: &[(usize, u32)]| run.iter().map(|&(length, _)| length).sum::<usize>();
    let headline = terms(&sentences[..document.headline().len()]);
    let own: usize = sentences.iter().filter(|sentence| !is_repeated(sentence)).map(|s| s.0).sum();
    let (mut aside, mut before) = (Vec::with_capacity(sentences.len()), 0);
    for run in sentences.chunk_by(|a, b| is_repeated(a) == is_repeated(b)) {
        let is_late = before == own || before > headline && 2 * before >= own;
        aside.extend(
            run.iter()
                .map(|&(_, n)| is_late || terms(run) <= BYLINE_TERMS || n >= MIN_HEADER_CARRIERS),
        );
        before += if is_repeated(&run[0]) { 0 } else { terms(run) };
    }
    aside
}

fn document_frequencies(prints: &Fingerprints, articles: &[usize]) -> Vec<Holders> {
    let mut tallies = vec![Holders::default(); prints.terms.len()];
    for &article in articles {
        for word in &prints.documents[article].terms {
            tallies[word.term().index()].note(article);
        }
    }
    tallies
}
