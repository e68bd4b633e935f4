//! The terms that set a group of articles apart.

use crate::wording::{is_person, readability};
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
/// What an article is about comes early or often; its sources and asides do neither.
const LATE_BUT_REPEATED: f32 = 0.7;
const LATE: f32 = 0.25;
const REPEATED_FROM: u32 = 3;
/// Past this ratio, being rarer still outside the group makes no better a name.
const MAX_CONTRAST: f32 = 20.0;
/// What is left of a term that no article repeats. A column's tag or a source's name stands once
/// in each article, and a subject comes back.
const NEVER_REPEATED: f32 = 0.06;
/// Articles assumed not to repeat a term, so that one or two that do are no proof.
const REPEAT_DOUBT: u32 = 5;
/// What is left of a term that only one of several articles has.
const IN_ONE_ARTICLE: f32 = 0.3;
/// What is left of a term whose meaning is unrelated to the group's, and of one whose meaning is unknown.
const UNRELATED: f32 = 0.06;
const UNKNOWN_MEANING: f32 = 0.25;
/// A person or place in a smaller share of the articles is a corner of the group, and loses in proportion.
const CENTRAL_SHARE: f32 = 0.3;
/// Words whose meanings have a greater cosine say one thing twice.
const SAME_MEANING: f32 = 0.93;
/// What is left of a term that partly repeats an earlier keyword.
const ECHO: f32 = 0.3;

/// What is left of a term that is a tag in this share of its articles.
const TAG: f32 = 0.05;
const TAGGED_SHARE: f32 = 0.4;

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

/// What is known of terms beside their counts.
pub trait Terms {
    /// The cosine between a term's meaning and the group's, where that is known.
    fn affinity(&self, term: TermId) -> Option<f32>;

    /// The cosine between the meanings of two terms, where those are known.
    fn likeness(&self, one: TermId, other: TermId) -> Option<f32>;

    /// The share of the group's articles that have a term in 【】, as a column's tag is.
    fn tagged(&self, term: &str) -> f32;

    /// The words that a term is made of. 東京都 has 東京, and not 京都.
    fn parts<'t>(&self, term: &'t str) -> Vec<&'t str>;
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
    class: WordClass,
    articles: u32,
    /// The articles that use it more than once.
    repeating: u32,
    prominence: f32,
}

struct Candidate<'l> {
    seen: Seen,
    text: &'l str,
    parts: Vec<&'l str>,
    score: f32,
}

impl Candidate<'_> {
    fn holds(&self, other: &Self) -> bool {
        self.parts.windows(other.parts.len()).any(|run| run == other.parts)
    }

    fn is_person(&self) -> bool {
        self.seen.class == WordClass::Person || is_person(&self.parts)
    }

    /// What is left of its score beside a keyword that was chosen before it.
    fn beside(&self, chosen: &Self, terms: &impl Terms) -> f32 {
        let shares_word = || {
            self.parts
                .iter()
                .any(|part| part.chars().nth(1).is_some() && chosen.parts.contains(part))
        };
        let means_same = || {
            terms
                .likeness(self.seen.term, chosen.seen.term)
                .is_some_and(|cosine| cosine > SAME_MEANING)
        };
        if self.holds(chosen) || chosen.holds(self) {
            0.0
        } else if shares_word() || self.is_person() && chosen.is_person() || means_same() {
            ECHO
        } else {
            1.0
        }
    }
}

/// How well this use of a term would serve in a name.
fn prominence(count: &Count) -> f32 {
    const COMPOUND: f32 = 1.2;
    const PERSON_OR_PLACE: f32 = 0.6;
    const NO_NOUN: f32 = 0.02;
    let class = match count.class {
        WordClass::Noun | WordClass::Name => 1.0,
        WordClass::Compound => COMPOUND,
        WordClass::Person | WordClass::Place => PERSON_OR_PLACE,
        _ => NO_NOUN,
    };
    match count.position {
        ..LEAD_TERMS => class,
        _ if count.times >= REPEATED_FROM => class * LATE_BUT_REPEATED,
        _ => class * LATE,
    }
}

impl Evidence {
    /// Gathers the terms of `articles` that `is_kept` lets through, out of `terms` in the lexicon.
    pub fn gather(articles: Vec<&Counts>, terms: usize, is_kept: impl Fn(TermId) -> bool) -> Self {
        let mut evidence = Self { articles: articles.len(), terms: Vec::new() };
        let mut places = vec![0u32; terms];
        for count in articles.into_iter().flatten().filter(|count| is_kept(count.term)) {
            let place = &mut places[count.term.index()];
            if *place == 0 {
                evidence.terms.push(Seen {
                    term: count.term,
                    class: count.class,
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
        evidence.terms.sort_unstable_by_key(|seen| seen.term);
        evidence
    }

    /// How strongly the counts alone tie a term to this group.
    fn strength(&self, seen: &Seen, whole: &Frequencies) -> f32 {
        let (here, outside) = (
            seen.articles as f32 / self.articles as f32,
            whole.articles.saturating_sub(self.articles) as f32,
        );
        let elsewhere =
            (whole.df(seen.term).saturating_sub(seen.articles) as f32 + 0.5) / (outside + 0.5);
        let contrast = if outside == 0.0 {
            1.0
        } else {
            (here / (elsewhere + here / MAX_CONTRAST)).ln().max(0.001)
        };
        let dwelt_on =
            NEVER_REPEATED + seen.repeating as f32 / (seen.articles + REPEAT_DOUBT) as f32;
        let shared = if seen.articles == 1 && self.articles > 1 { IN_ONE_ARTICLE } else { 1.0 };
        seen.prominence * contrast * dwelt_on * shared
    }

    fn candidates<'l>(
        &self,
        lexicon: &'l Lexicon,
        whole: &Frequencies,
        terms: &impl Terms,
    ) -> Vec<Candidate<'l>> {
        let mut strongest: Vec<(f32, &Seen)> =
            self.terms.iter().map(|seen| (self.strength(seen, whole), seen)).collect();
        if strongest.len() > CANDIDATES {
            strongest.select_nth_unstable_by(CANDIDATES, |a, b| {
                b.0.total_cmp(&a.0).then(a.1.term.cmp(&b.1.term))
            });
            strongest.truncate(CANDIDATES);
        }
        let judge = |(strength, &seen): (f32, &Seen)| {
            let text = lexicon.shown(seen.term);
            let parts =
                if seen.class == WordClass::Compound { terms.parts(text) } else { vec![text] };
            // Words of the subject come before words of its style, such as 発表 or 紹介.
            let relevance = terms
                .affinity(seen.term)
                .map_or(UNKNOWN_MEANING, |cosine| UNRELATED + cosine.max(0.0).powi(2));
            let mut candidate = Candidate {
                seen,
                text,
                score: strength * relevance * readability(text, &parts),
                parts,
            };
            let share = seen.articles as f32 / self.articles as f32;
            if terms.tagged(text) >= TAGGED_SHARE * share {
                candidate.score *= TAG;
            }
            if candidate.is_person() || seen.class == WordClass::Place {
                candidate.score *= (share / CENTRAL_SHARE).min(1.0);
            }
            candidate
        };
        let mut candidates: Vec<Candidate> = strongest.into_iter().map(judge).collect();
        candidates.sort_by_key(|candidate| std::cmp::Reverse(candidate.seen.term));
        candidates
    }

    /// The keywords of this group within the articles that `whole` counts, strongest first.
    pub fn keywords(
        &self,
        lexicon: &Lexicon,
        whole: &Frequencies,
        terms: &impl Terms,
    ) -> Vec<Keyword> {
        let candidates = self.candidates(lexicon, whole, terms);
        let mut scores: Vec<f32> = candidates.iter().map(|candidate| candidate.score).collect();
        let (top, mut keywords, mut chosen) =
            (scores.iter().copied().fold(0.0, f32::max), Vec::new(), Vec::<&Candidate>::new());
        while keywords.len() < KEYWORDS
            && let Some(best) = (0..scores.len())
                .filter(|&at| scores[at] > 0.0)
                .max_by(|&a, &b| scores[a].total_cmp(&scores[b]))
        {
            let keyword = whole_compound(&candidates[best], &candidates, |other| {
                chosen.iter().all(|earlier| other.beside(earlier, terms) == 1.0)
            });
            keywords.push(Keyword { term: keyword.text.to_owned(), weight: scores[best] / top });
            scores
                .iter_mut()
                .zip(&candidates)
                .for_each(|(score, other)| *score *= other.beside(keyword, terms));
            scores[best] = 0.0;
            chosen.push(keyword);
        }
        keywords
    }
}

/// The longest candidate that most uses of `part` belong to and that `is_new`, or else `part` itself.
fn whole_compound<'c, 'l>(
    part: &'c Candidate<'l>,
    candidates: &'c [Candidate<'l>],
    is_new: impl Fn(&Candidate) -> bool,
) -> &'c Candidate<'l> {
    let is_common = |whole: &&Candidate| {
        whole.seen.articles as f32 >= COMPOUND_COVER * part.seen.articles as f32
    };
    let wholes = candidates.iter().filter(is_common).filter(|whole| {
        whole.holds(part) && readability(whole.text, &whole.parts) >= 1.0 && is_new(whole)
    });
    wholes.fold(
        part,
        |longest, whole| if whole.text.len() > longest.text.len() { whole } else { longest },
    )
}
