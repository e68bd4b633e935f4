//! One watch's rules and what it has learned, held against articles. The rules decide first.

use super::Ruling;
use super::learning::Lessons;
use super::review::Listed;
use foldhash::HashSet;
use rayon::prelude::*;
use shiwake_store::{Pick, Reason, Seen};
use shiwake_watching::{Candidate, Evidence, Example, Learner, Point, Space, Verdict, judge};

pub(super) struct Picker<'a> {
    space: &'a Space,
    watch: &'a Listed,
    learner: Learner,
    marked: HashSet<u64>,
    /// A watch that has only `always` picks just what that matches, and asks about the rest, until
    /// the user says yes to something else.
    may_guess: bool,
    /// A watch's words are a plain search until the user says no to something.
    trusts_words: bool,
}

impl<'a> Picker<'a> {
    pub fn new(lessons: &'a Lessons, watch: &'a Listed, examples: Vec<(&Seen, Example)>) -> Self {
        let having = |wanted: Evidence| {
            examples
                .iter()
                .filter(move |(_, example)| example.evidence == wanted)
                .map(|(seen, _)| *seen)
        };
        let is_beyond_rule =
            |seen: &Seen| watch.rules.ruling(seen.text.as_bytes(), false) == Ruling::Open;
        let has_start = !(watch.rules.watch.words.is_empty() && watch.stories.is_empty());
        Self {
            space: &lessons.space,
            watch,
            marked: having(Evidence::Yes)
                .chain(having(Evidence::No))
                .map(|seen| seen.number)
                .collect(),
            may_guess: has_start || having(Evidence::Yes).any(is_beyond_rule),
            trusts_words: having(Evidence::No).next().is_none(),
            learner: Learner::learn(
                &lessons.space,
                &watch.rules.cues,
                examples.into_iter().map(|(_, example)| example).collect(),
            ),
        }
    }

    /// Its picks and maybes among `articles`.
    pub fn picks(&self, articles: &[Seen], points: &[Point]) -> Vec<Pick> {
        let rules = &self.watch.rules;
        let scored = |(seen, point): (&Seen, &Point)| {
            let text = seen.text.as_bytes();
            let (ruling, cues) = (
                rules.ruling(text, self.watch.follows(seen)),
                Vec::from_iter(rules.cues.found_in(text)),
            );
            let settled = match ruling {
                Ruling::Out => Some(false),
                Ruling::In(_) => Some(true),
                Ruling::Open => (self.trusts_words && !cues.is_empty()).then_some(true),
            };
            let candidate = Candidate {
                key: seen.key,
                story: seen.story,
                day: seen.day,
                score: self.learner.score(seen.key, point, &cues),
                settled,
                is_marked: self.marked.contains(&seen.number),
            };
            (ruling, candidate)
        };
        let (rulings, mut candidates): (Vec<_>, Vec<_>) =
            articles.par_iter().zip(points).map(scored).unzip();
        let verdicts = judge(&mut candidates, self.may_guess);

        let pick = |at: usize| {
            let (seen, score) = (&articles[at], candidates[at].score);
            let weightiest =
                || self.learner.weightiest_words(self.space, &rules.cues, &seen.text, &seen.sketch);
            let of_rule =
                || rules.rule_words().into_iter().filter(|word| seen.text.contains(word)).collect();
            let (reason, words) = match (rulings[at], verdicts[at]) {
                (Ruling::In(Reason::Always), _) => (Reason::Always, of_rule()),
                (Ruling::In(reason), _) => (reason, Vec::new()),
                (_, Verdict::In) => (Reason::Words, weightiest()),
                (_, Verdict::Maybe) => (Reason::Maybe, weightiest()),
                (_, Verdict::Out) => return None,
            };
            Some(Pick { article: seen.number, watch: self.watch.number, reason, words, score })
        };
        (0..articles.len()).into_par_iter().filter_map(pick).collect()
    }
}
