//! Finds the instalments of series: market closes, diaries, forecasts, bulletins and columns.
//!
//! Headlines of one outlet that open alike are a candidate. It is a series if its wording is fixed,
//! or if it keeps a beat and its wording is mostly stock. No phrase is known beforehand.

mod beat;
mod readings;
mod wording;

pub(crate) use wording::Wording;

use crate::Member;
use crate::profile::WINDOW_DAYS;
use crate::sketch::{Kind, Use, term};
use foldhash::HashMap;
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A series with a longer pause than this has ended.
const MAX_PAUSE_DAYS: i32 = 8;
/// Fewer days show no series, and fewer than the second no beat of merely stock wording.
const MIN_DAYS: usize = 3;
const MIN_DAYS_OF_BEAT: usize = 5;
/// A word is stock if it is in this share of a candidate's headlines. From the second share on it
/// names the subject, which a running event has too.
const STOCK_SHARE: f32 = 0.22;
const SUBJECT_SHARE: f32 = 0.8;
/// With no beat, headlines follow a form if this many words of each are in most others, and this share.
const FORM_WORDS: f32 = 4.0;
const FORM_SHARE: f32 = 0.65;
/// Evidence for a beat, as the logarithm of its odds.
const FAINT_BEAT: f32 = 1.5;
const CLEAR_BEAT: f32 = 5.0;
const SURE_BEAT: f32 = 7.0;
/// The clearer the beat, the smaller the share of words that must be stock.
const STOCK_FOR_BEAT: [(f32, f32); 2] = [(FAINT_BEAT, 0.55), (CLEAR_BEAT, 0.3)];

/// What the headlines of a candidate have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Bond {
    /// Their first word, in any outlet.
    Subject,
    /// All but their numbers.
    Form,
    /// A name in brackets.
    Label,
    /// Their first so many words that are no names.
    Opening(u8),
    /// Their first two words, names too.
    Start,
}

struct Headline<'m> {
    member: &'m Member,
    day: i32,
    /// Its words that are no names, in order.
    frame: Vec<u32>,
    /// A hash of its first two words.
    start: u32,
    /// Its first word.
    subject: Option<u32>,
    /// Whether its first word is a name, and not that of a place.
    opens_with_actor: bool,
}

/// For each of `members`, which are in the order of days, the series that it is an instalment of.
pub(crate) fn series(members: &[&Member]) -> Vec<Option<u64>> {
    let headlines: Vec<Headline> =
        members.par_iter().filter_map(|&member| Headline::of(member)).collect();
    let mut candidates: Vec<(Bond, u64, u32)> = (headlines.par_iter().enumerate())
        .flat_map_iter(|(at, headline)| {
            bonds(headline).map(move |(bond, key)| (bond, key, at as u32))
        })
        .collect();
    candidates.par_sort_unstable();
    let instalments = |candidate: &[(Bond, u64, u32)]| {
        let ((bond, key, _), mut found) = (candidate[0], Vec::new());
        // A day's reports of one reading belong together, unlike a day's bulletins.
        let series = |at: usize| if bond == Bond::Subject { headlines[at].member.key } else { key };
        let places: Vec<usize> = candidate.iter().map(|&(.., at)| at as usize).collect();
        for stretch in stretches(&places, &headlines) {
            let own: Vec<&Headline> = stretch.iter().map(|&at| &headlines[at]).collect();
            let kept = stretch.iter().zip(instalments(bond, &own));
            found.extend(kept.filter(|&(_, is_one)| is_one).map(|(&at, _)| (at, series(at))));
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

impl<'m> Headline<'m> {
    fn of(member: &'m Member) -> Option<Self> {
        let is_word = |used: &Use| used.in_headline() && used.kind().is_word();
        let mut words: Vec<Use> = member.sketch.uses.iter().copied().filter(is_word).collect();
        words.sort_unstable_by_key(|used| used.position);
        let start =
            words.iter().take(2).fold(0, |hash: u32, used| hash.rotate_left(16) ^ used.feature);
        let frame = words.iter().filter(|used| used.kind() != Kind::Name).map(|used| used.feature);
        let opens_with_actor =
            words.first().is_some_and(|used| used.kind() == Kind::Name && !used.is_place());
        let subject = words.first().map(|used| term(used.feature));
        Some(Self {
            member,
            day: member.day?,
            frame: frame.collect(),
            start,
            subject,
            opens_with_actor,
        })
    }

    fn features(&self) -> impl Iterator<Item = u32> {
        self.member.sketch.uses.iter().filter(|used| used.in_headline()).map(|used| used.feature)
    }
}

/// The candidates that a headline belongs to.
fn bonds(headline: &Headline) -> impl Iterator<Item = (Bond, u64)> {
    let outlet = headline.member.outlets.first().copied().unwrap_or_default();
    let key = move |hash: u32, before: u64| xxh3_64_with_seed(&hash.to_le_bytes(), before);
    let Wording { form, label, .. } = headline.member.sketch.wording;
    let whole = [(Bond::Form, form), (Bond::Label, label), (Bond::Start, headline.start)]
        .into_iter()
        .filter(|&(_, hash)| hash != 0);
    let openings =
        (1..=3).zip(&headline.frame).scan(outlet.into(), move |before, (words, &word)| {
            *before = key(word, *before);
            Some((Bond::Opening(words), *before))
        });
    let subject = headline.subject.map(|word| (Bond::Subject, key(word, 0)));
    whole.map(move |(bond, hash)| (bond, key(hash, outlet.into()))).chain(openings).chain(subject)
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
    if by_day.len() < MIN_DAYS || bond != Bond::Label && is_tally(&by_day) {
        return Vec::new();
    }
    let beat =
        || beat::evidence(&by_day.iter().map(|day| (day[0].day, day.len())).collect::<Vec<_>>());
    let is_long = by_day.len() >= MIN_DAYS_OF_BEAT;
    match bond {
        Bond::Subject => readings::among(headlines, &by_day),
        Bond::Form => {
            // The same words again are a reprint, unless they come like clockwork.
            let varies = headlines
                .iter()
                .any(|other| other.member.sketch.uses != headlines[0].member.sketch.uses);
            let beat = beat();
            let is_series =
                beat >= CLEAR_BEAT || varies && (beat >= FAINT_BEAT || by_day.len() > MIN_DAYS);
            vec![is_series; headlines.len()]
        }
        Bond::Label => {
            vec![is_long && beat() >= SURE_BEAT && !have_one_name(headlines); headlines.len()]
        }
        Bond::Opening(_) | Bond::Start => {
            let stock = Stock::of(headlines);
            let (beat, share) = (beat(), stock.share_beside_subject(headlines));
            if is_long && STOCK_FOR_BEAT.iter().any(|&least| beat >= least.0 && share >= least.1) {
                return vec![true; headlines.len()];
            }
            let is_form: Vec<bool> =
                headlines.iter().map(|headline| stock.is_form(headline)).collect();
            let in_form = is_form.iter().filter(|&&is_form| is_form).count();
            if in_form > MIN_DAYS_OF_BEAT && 3 * in_form >= 2 * headlines.len() {
                is_form
            } else {
                Vec::new()
            }
        }
    }
}

/// Whether its figure only rises, as the toll of one disaster does. That is a running event.
fn is_tally(by_day: &[&[&Headline]]) -> bool {
    let highest = |day: &&[&Headline]| {
        day.iter().filter_map(|headline| headline.member.sketch.wording.figure()).max()
    };
    let figures: Vec<u16> = by_day.iter().filter_map(highest).collect();
    2 * figures.len() > by_day.len() && figures.is_sorted() && figures.first() < figures.last()
}

/// Whether most of them name one place or person, as the reports under an event's label do.
fn have_one_name(headlines: &[&Headline]) -> bool {
    let all = headlines.iter().flat_map(|headline| headline.features());
    let mut names: Vec<u32> = all.filter(|&feature| Kind::of(feature) == Kind::Name).collect();
    names.sort_unstable();
    names.chunk_by(u32::eq).any(|same| 2 * same.len() > headlines.len())
}

/// How often each word comes in a candidate.
struct Stock {
    counts: HashMap<u32, Count>,
    headlines: usize,
}

#[derive(Default)]
struct Count {
    headlines: usize,
    days: usize,
    latest_day: Option<i32>,
}

impl Stock {
    fn of(headlines: &[&Headline]) -> Self {
        let mut counts = HashMap::<u32, Count>::default();
        for headline in headlines {
            for &word in &headline.frame {
                let count = counts.entry(word).or_default();
                count.headlines += 1;
                count.days +=
                    usize::from(count.latest_day.replace(headline.day) != Some(headline.day));
            }
        }
        Self { counts, headlines: headlines.len() }
    }

    /// The share of the headlines that have a word. One day's news is no stock, however often it is told.
    fn share(&self, word: u32) -> f32 {
        let count = &self.counts[&word];
        if count.days < MIN_DAYS { 0.0 } else { count.headlines as f32 / self.headlines as f32 }
    }

    fn is_form(&self, headline: &Headline) -> bool {
        let stock = headline.frame.iter().filter(|&&word| self.share(word) >= 0.5).count();
        // Firms' results are written to a form too, but each is that firm's own news.
        !headline.opens_with_actor
            && stock as f32 >= FORM_WORDS.max(FORM_SHARE * headline.frame.len() as f32)
    }

    /// The share of stock words among those that do not name the subject.
    fn share_beside_subject(&self, headlines: &[&Headline]) -> f32 {
        let (mut stock, mut others) = (0.0, 0.0);
        for &word in headlines.iter().flat_map(|headline| &headline.frame) {
            let share = self.share(word);
            others += f32::from(share < SUBJECT_SHARE);
            stock += f32::from((STOCK_SHARE..SUBJECT_SHARE).contains(&share));
        }
        // Headlines that have next to nothing but those words are fixed.
        if others < headlines.len() as f32 { 1.0 } else { stock / others }
    }
}
