//! The terms that set a group of articles apart.

use serde::{Deserialize, Serialize};
use shiwake_tokenizer::{Lexicon, TermId, WordClass};
use shiwake_vocabulary::{Count, Counts, Frequencies};

const KEYWORDS: usize = 10;
/// Terms considered for those places, once fragments and repeats are weeded out.
const CANDIDATES: usize = 120;
/// A compound stands in for its part where it covers this share of the part's articles.
const COMPOUND_COVER: f32 = 0.6;
/// A term within this many of the start is in the headline or the lead.
const LEAD_TERMS: u16 = 40;
/// No reader takes a longer term for a word.
const MAX_CHARS: usize = 24;

/// A term that marks a cluster.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Keyword {
    /// The term.
    pub term: String,
    /// Its strength, as a share of the strongest.
    pub weight: f32,
}

impl Keyword {
    /// The terms alone.
    pub fn terms(keywords: &[Self]) -> Vec<String> {
        keywords.iter().map(|keyword| keyword.term.clone()).collect()
    }
}

/// For each term, how many of a group's articles hold it, and how prominently.
#[derive(Clone, Debug, Default)]
pub struct Evidence {
    articles: usize,
    /// Sorted by term.
    terms: Vec<Seen>,
}

#[derive(Clone, Copy, Debug)]
struct Seen {
    term: TermId,
    articles: u32,
    /// The articles that use it more than once.
    repeating: u32,
    prominence: f32,
}

/// How well this use of a term would serve in a name.
fn prominence(count: &Count) -> f32 {
    let class = match count.class {
        WordClass::Noun | WordClass::Name => 1.0,
        WordClass::Compound => 1.2,
        WordClass::Person | WordClass::Place => 0.6,
        _ => 0.05,
    };
    // What an article is about comes early or often; its sources and asides do neither.
    class
        * if count.position < LEAD_TERMS {
            1.0
        } else if count.times > 2 {
            0.7
        } else {
            0.25
        }
}

/// How well a term reads when it stands alone.
fn readability(term: &str) -> f32 {
    let is_kanji = |c: char| ('一'..='\u{9FFF}').contains(&c);
    match term.chars().count() {
        length if length > MAX_CHARS || !term.starts_with(char::is_alphanumeric) => 0.01,
        // A word that starts so is the tail of one that was cut in the wrong place.
        _ if term.starts_with(|c| "ぁぃぅぇぉっゃゅょんァィゥェォッャュョンー".contains(c)) => {
            0.01
        }
        1 if term.starts_with(is_kanji) => 0.35,
        1 => 0.01,
        2 if term.chars().all(|c| ('ぁ'..='ゖ').contains(&c)) => 0.2,
        _ => 1.0,
    }
}

/// Favours words of the subject over words of its style, such as 発表 or 紹介.
fn relevance(affinity: Option<f32>) -> f32 {
    affinity.map_or(0.35, |cosine| 0.1 + cosine.max(0.0).powi(2))
}

impl Evidence {
    /// Gathers the terms of `articles` that `is_kept` lets through, out of `terms` in the lexicon.
    pub fn gather(articles: Vec<&Counts>, terms: usize, is_kept: impl Fn(TermId) -> bool) -> Self {
        let mut evidence = Self::default();
        let mut places = vec![0u32; terms];
        for counts in articles {
            evidence.articles += 1;
            for count in counts.iter().filter(|count| is_kept(count.term)) {
                let place = &mut places[count.term.index()];
                if *place == 0 {
                    evidence.terms.push(Seen {
                        term: count.term,
                        articles: 0,
                        repeating: 0,
                        prominence: 0.0,
                    });
                    *place = evidence.terms.len() as u32;
                }
                let seen = &mut evidence.terms[*place as usize - 1];
                seen.articles += 1;
                seen.repeating += u32::from(count.times > 1);
                seen.prominence += prominence(count);
            }
        }
        evidence.terms.sort_unstable_by_key(|seen| seen.term);
        evidence
    }

    /// The keywords of this group within the articles that `whole` counts. `affinity` is the
    /// cosine between a term's meaning and the group's, where that is known.
    pub fn keywords(
        &self,
        lexicon: &Lexicon,
        whole: &Frequencies,
        affinity: impl Fn(TermId) -> Option<f32>,
    ) -> Vec<Keyword> {
        let (inside, outside) = (self.articles as f32, (whole.articles - self.articles) as f32);
        let contrast = |seen: &Seen| {
            if outside == 0.0 {
                return 1.0;
            }
            let elsewhere = whole.df(seen.term).saturating_sub(seen.articles) as f32;
            // Past a ratio of about 20, being rarer still makes no better a name.
            let here = seen.articles as f32 / inside;
            (here / ((elsewhere + 0.5) / (outside + 0.5) + here / 20.0)).ln().max(0.001)
        };
        // A column's tag or a source's name stands once in each article, and a subject comes back.
        let dwelt_on = |seen: &Seen| 0.12 + seen.repeating as f32 / (seen.articles + 5) as f32;
        let shared = |seen: &Seen| if seen.articles == 1 && self.articles > 1 { 0.3 } else { 1.0 };
        let scored = self
            .terms
            .iter()
            .map(|seen| (seen.prominence * contrast(seen) * shared(seen) * dwelt_on(seen), seen));
        let mut candidates: Vec<(f32, &Seen)> = scored.collect();
        let best_first =
            |a: &(f32, &Seen), b: &(f32, &Seen)| b.0.total_cmp(&a.0).then(a.1.term.cmp(&b.1.term));
        if candidates.len() > CANDIDATES {
            candidates.select_nth_unstable_by(CANDIDATES, best_first);
            candidates.truncate(CANDIDATES);
        }
        for (score, seen) in &mut candidates {
            *score *= readability(lexicon.get(seen.term)) * relevance(affinity(seen.term));
        }
        candidates.sort_by(best_first);

        let mut keywords: Vec<Keyword> = Vec::new();
        for &(score, seen) in &candidates {
            let term = whole_compound(seen, &candidates, lexicon);
            if !keywords.iter().any(|other| other.term.contains(term) || term.contains(&other.term))
            {
                keywords.push(Keyword { term: term.to_owned(), weight: score / candidates[0].0 });
            }
            if keywords.len() == KEYWORDS {
                break;
            }
        }
        keywords
    }
}

/// The longest candidate that most uses of `part` belong to, or else `part` itself.
fn whole_compound<'l>(part: &Seen, candidates: &[(f32, &Seen)], lexicon: &'l Lexicon) -> &'l str {
    let text = lexicon.get(part.term);
    let common = candidates
        .iter()
        .filter(|(_, whole)| whole.articles as f32 >= COMPOUND_COVER * part.articles as f32);
    let wholes = common.map(|(_, whole)| lexicon.get(whole.term));
    let readable = wholes.filter(|whole| whole.contains(text) && readability(whole) >= 1.0);
    readable.fold(text, |longest, whole| if whole.len() > longest.len() { whole } else { longest })
}
