//! Finds the instalments of series: market closes, diaries, forecasts, bulletins and columns.
//!
//! Headlines of one outlet that open alike are a candidate. It is a series if its wording is fixed,
//! or if it keeps a beat and its wording is mostly stock. No phrase is known beforehand.

mod beat;
mod wording;

pub(crate) use wording::Wording;

use crate::Member;
use crate::profile::WINDOW_DAYS;
use crate::sketch::{Kind, Use};
use foldhash::HashMap;
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A series with a longer pause than this has ended.
const MAX_PAUSE_DAYS: i32 = 8;
/// Fewer days show no series.
const MIN_DAYS: usize = 3;
/// A word is stock if it comes on this share of a candidate's days.
const STOCK_SHARE: f32 = 0.25;
/// With no beat, a form shows a series if this many words of each headline are stock, and this share.
const FORM_WORDS: f32 = 4.0;
const FORM_SHARE: f32 = 0.8;
/// With a clear beat, this share of the words after the opening must be stock.
const BEAT_SHARE: f32 = 0.3;
/// The evidence for a beat that fixed wording needs, that stock wording does, and a column's name.
const FAINT_BEAT: f32 = 1.5;
const CLEAR_BEAT: f32 = 5.0;
const SURE_BEAT: f32 = 7.0;

/// What the headlines of a candidate have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Bond {
    /// All but their numbers.
    Form,
    /// A name in brackets.
    Label,
    /// Their first so many words that are no names.
    Opening(u8),
}

struct Headline<'m> {
    member: &'m Member,
    day: i32,
    /// Its words that are no names, in order.
    frame: Vec<u32>,
}

/// For each of `members`, which are in the order of days, the series that it is an instalment of.
pub(crate) fn series(members: &[&Member]) -> Vec<Option<u64>> {
    let headlines: Vec<Headline> = members
        .par_iter()
        .filter_map(|&member| Some(Headline { member, day: member.day?, frame: frame(member) }))
        .collect();
    let mut candidates: Vec<(Bond, u64, u32)> = (headlines.par_iter().enumerate())
        .flat_map_iter(|(at, headline)| {
            bonds(headline).map(move |(bond, key)| (bond, key, at as u32))
        })
        .collect();
    candidates.par_sort_unstable();
    let instalments = |candidate: &[(Bond, u64, u32)]| {
        let ((bond, key, _), mut found) = (candidate[0], Vec::new());
        let places: Vec<usize> = candidate.iter().map(|&(.., at)| at as usize).collect();
        for stretch in stretches(&places, &headlines) {
            let own: Vec<&Headline> = stretch.iter().map(|&at| &headlines[at]).collect();
            let kept = stretch.iter().zip(instalments(bond, &own));
            found.extend(kept.filter(|&(_, is_one)| is_one).map(|(&at, _)| (at, key)));
        }
        found
    };
    let found: Vec<(usize, u64)> = candidates
        .par_chunk_by(|a, b| (a.0, a.1) == (b.0, b.1))
        .filter(|candidate| candidate.len() >= MIN_DAYS)
        .flat_map_iter(instalments)
        .collect();
    // The dated come first, so they have the same places among the members.
    let mut series = vec![None; members.len()];
    found.into_iter().for_each(|(at, key)| series[at] = Some(key));
    series
}

fn frame(member: &Member) -> Vec<u32> {
    let is_frame =
        |used: &Use| used.in_headline() && matches!(used.kind(), Kind::Noun | Kind::Plain);
    let mut words: Vec<Use> = member.sketch.uses.iter().copied().filter(is_frame).collect();
    words.sort_unstable_by_key(|used| used.position);
    words.iter().map(|used| used.feature).collect()
}

/// The candidates that a headline belongs to.
fn bonds(headline: &Headline) -> impl Iterator<Item = (Bond, u64)> {
    let outlet = headline.member.outlets.first().copied().unwrap_or_default();
    let key = move |hash: u32, before: u64| xxh3_64_with_seed(&hash.to_le_bytes(), before);
    let Wording { form, label, .. } = headline.member.sketch.wording;
    let whole =
        [(Bond::Form, form), (Bond::Label, label)].into_iter().filter(|&(_, hash)| hash != 0);
    let openings =
        (1..=3).zip(&headline.frame).scan(outlet.into(), move |before, (words, &word)| {
            *before = key(word, *before);
            Some((Bond::Opening(words), *before))
        });
    whole.map(move |(bond, hash)| (bond, key(hash, outlet.into()))).chain(openings)
}

/// The runs of `places` without a long pause, cut into equal parts of at most a month or so.
fn stretches<'p>(places: &'p [usize], headlines: &[Headline]) -> Vec<&'p [usize]> {
    let day = |at: usize| headlines[at].day;
    let mut stretches = Vec::new();
    for run in places.chunk_by(|&a, &b| day(b) - day(a) <= MAX_PAUSE_DAYS) {
        let (first, span) = (day(run[0]), day(run[run.len() - 1]) - day(run[0]) + 1);
        let parts = (span / WINDOW_DAYS).max(1);
        let part = |at: usize| i64::from(day(at) - first) * i64::from(parts) / i64::from(span);
        stretches.extend(run.chunk_by(|&a, &b| part(a) == part(b)));
    }
    stretches
}

/// Which headlines of one stretch of a candidate are instalments.
fn instalments(bond: Bond, headlines: &[&Headline]) -> Vec<bool> {
    let by_day: Vec<&[&Headline]> = headlines.chunk_by(|a, b| a.day == b.day).collect();
    if by_day.len() < MIN_DAYS || is_tally(&by_day) {
        return Vec::new();
    }
    let counts: Vec<(i32, usize)> = by_day.iter().map(|day| (day[0].day, day.len())).collect();
    let (beat, stock) = (beat::evidence(&counts), Stock::of(&by_day));
    let all = |is_series: bool| vec![is_series; headlines.len()];
    match bond {
        Bond::Form => {
            // The same headline again is a reprint, unless it comes like clockwork.
            let figures = |headline: &Headline| -> Vec<u32> {
                let uses = headline.member.sketch.uses.iter().filter(|used| used.in_headline());
                uses.map(|used| used.feature).collect()
            };
            let varies = headlines.iter().any(|other| figures(other) != figures(headlines[0]));
            let has_body = |h: &&Headline| h.member.sketch.uses.iter().any(|u| !u.in_headline());
            all(beat
                >= if varies || headlines.iter().all(has_body) { FAINT_BEAT } else { CLEAR_BEAT })
        }
        Bond::Label => all(beat >= SURE_BEAT),
        Bond::Opening(_)
            if beat >= CLEAR_BEAT && stock.share_after_opening(headlines) >= BEAT_SHARE =>
        {
            all(true)
        }
        Bond::Opening(_) => {
            let is_form: Vec<bool> =
                headlines.iter().map(|headline| stock.is_form(headline)).collect();
            let in_form = is_form.iter().filter(|&&is_form| is_form).count();
            if in_form > MIN_DAYS && 3 * in_form >= 2 * headlines.len() {
                is_form
            } else {
                Vec::new()
            }
        }
    }
}

/// Whether its figure keeps rising, as the toll of one disaster does. That is a running event.
fn is_tally(by_day: &[&[&Headline]]) -> bool {
    let highest = |day: &&[&Headline]| {
        day.iter().filter_map(|headline| headline.member.sketch.wording.figure()).reduce(f32::max)
    };
    let figures: Vec<f32> = by_day.iter().filter_map(highest).collect();
    let rises = figures.windows(2).filter(|pair| pair[0] < pair[1]).count();
    figures.is_sorted() && 2 * (rises + 1) > by_day.len() && rises >= 2
}

/// On how many of a candidate's days each word comes.
struct Stock {
    days_with: HashMap<u32, (usize, i32)>,
    days: usize,
}

impl Stock {
    fn of(by_day: &[&[&Headline]]) -> Self {
        let mut days_with = HashMap::default();
        for headline in by_day.iter().copied().flatten() {
            for &word in &headline.frame {
                let (days, latest) = days_with.entry(word).or_insert((0, i32::MIN));
                *days += usize::from(std::mem::replace(latest, headline.day) != headline.day);
            }
        }
        Self { days_with, days: by_day.len() }
    }

    fn share_of_days(&self, word: u32) -> f32 {
        let (days, _) = self.days_with[&word];
        if days < MIN_DAYS { 0.0 } else { days as f32 / self.days as f32 }
    }

    fn is_form(&self, headline: &Headline) -> bool {
        let stock = headline.frame.iter().filter(|&&word| self.share_of_days(word) >= 0.5).count();
        stock as f32 >= FORM_WORDS.max(FORM_SHARE * headline.frame.len() as f32)
    }

    /// The words that nearly every day has name the subject, which a running event has too. So
    /// this is the share of stock words among the others.
    fn share_after_opening(&self, headlines: &[&Headline]) -> f32 {
        const SUBJECT_SHARE: f32 = 0.8;
        let (mut stock, mut others) = (0.0, 0.0);
        for &word in headlines.iter().flat_map(|headline| &headline.frame) {
            let share = self.share_of_days(word);
            others += f32::from(share < SUBJECT_SHARE);
            stock += f32::from((STOCK_SHARE..SUBJECT_SHARE).contains(&share));
        }
        // Headlines that have next to nothing but those words are fixed.
        if others < headlines.len() as f32 { 1.0 } else { stock / others }
    }
}
