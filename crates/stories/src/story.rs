//! One story, as it is carried on.

use crate::profile::Profile;
use crate::sketch::{Sketch, Words};

const KEYWORDS: usize = 5;

/// Whether `part` is a word of `whole`. One that ends inside a run of katakana, as インド does in
/// インドネシア, or leaves a lone letter before it, as 京都 does in 東京都, is not.
fn repeats(whole: &str, part: &str) -> bool {
    let is_katakana = |c: char| ('ァ'..='ー').contains(&c);
    let (whole, part) = (whole.to_lowercase(), &part.to_lowercase());
    whole.split_once(part).is_some_and(|(before, after)| {
        before.chars().count() != 1
            && !(part.ends_with(is_katakana) && after.starts_with(is_katakana))
    })
}

/// One happening with its follow-ups.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Story {
    /// Its number, which no other story has had.
    pub number: u64,
    /// Its most representative headline, or the name that the user gave it.
    pub title: String,
    /// Its weightiest nouns.
    pub keywords: Vec<String>,
    /// The number of different articles that it has had.
    pub size: u32,
    /// Each day with its articles, in order.
    pub days: Vec<(i32, u32)>,
    /// Hashes of its outlets, sorted.
    pub outlets: Vec<u32>,
    pub(crate) named_by_user: bool,
    /// The size at which its title was chosen.
    pub(crate) titled_at: u32,
    /// The run that found it, and the latest that added to it, with how many.
    pub(crate) first_run: u32,
    pub(crate) last_run: u32,
    pub(crate) growth: u32,
    /// Gone once it is too old to be joined.
    pub(crate) profile: Option<Box<Profile>>,
}

impl Story {
    /// The first of its fullest days.
    pub fn peak_day(&self) -> Option<i32> {
        self.days.iter().rev().max_by_key(|&&(_, count)| count).map(|&(day, _)| day)
    }

    pub(crate) fn of(mut sketch: Sketch, run: u32) -> Self {
        sketch.outlets.sort_unstable();
        sketch.outlets.dedup();
        let (title, days) =
            (sketch.title.into(), sketch.day.map(|day| (day, 1)).into_iter().collect());
        Self {
            title,
            size: 1,
            days,
            outlets: sketch.outlets,
            first_run: run,
            last_run: run,
            growth: 1,
            ..Self::default()
        }
    }

    /// Takes in the counts of `others`, and the user's name if only they have one.
    pub(crate) fn absorb(&mut self, others: impl Iterator<Item = Self>) {
        for other in others {
            if other.named_by_user && !self.named_by_user {
                (self.title, self.named_by_user) = (other.title, true);
            }
            let last_run = self.last_run.max(other.last_run);
            let growth = |run, growth| if run == last_run { growth } else { 0 };
            self.growth = growth(self.last_run, self.growth) + growth(other.last_run, other.growth);
            (self.first_run, self.last_run) = (self.first_run.min(other.first_run), last_run);
            self.size += other.size;
            self.days.extend(other.days);
            self.outlets.extend(other.outlets);
        }
        self.days.sort_unstable();
        let total = |run: &[(i32, u32)]| (run[0].0, run.iter().map(|(_, count)| count).sum());
        self.days = self.days.chunk_by(|a, b| a.0 == b.0).map(total).collect();
        self.outlets.sort_unstable();
        self.outlets.dedup();
    }

    /// Chooses its keywords among the features that `words` can spell, and those that it had.
    pub(crate) fn choose_keywords(&mut self, profile: &Profile, words: &Words) {
        let mut spelled: Vec<_> = profile
            .features
            .iter()
            .filter_map(|(f, weight)| Some((&**words.get(f)?, *weight)))
            .collect();
        spelled.sort_by(|a, b| b.1.total_cmp(&a.1));
        let earlier = std::mem::take(&mut self.keywords);
        // One more article must not replace what many have said.
        let (first, last) =
            earlier.split_at(if 2 * self.growth < self.size { earlier.len().min(3) } else { 0 });
        let candidates =
            first.iter().map(String::as_str).chain(spelled.iter().map(|&(word, _)| word));
        for word in candidates.chain(last.iter().map(String::as_str)) {
            if !self.keywords.iter().any(|other| repeats(other, word) || repeats(word, other)) {
                self.keywords.push(word.to_owned());
            }
            if self.keywords.len() == KEYWORDS {
                break;
            }
        }
    }
}
