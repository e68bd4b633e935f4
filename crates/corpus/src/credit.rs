//! Sets an outlet's name and its credits apart from the news, so that they join no articles.

mod lines;
pub(crate) mod names;
mod suffix;

use crate::Article;
use crate::article::{first_line, join};
use names::{is_outlet, is_plain_name, outlet_key};
use std::collections::{BTreeMap, BTreeSet};

/// One ending on this many different headlines, and on a tenth of all, is their outlet's.
const MIN_CARRIERS: usize = 5;
/// Where this share of the headlines have an ending, an aggregator has put one on each.
const USUAL_SHARE: f32 = 0.8;

/// What an input shows of its outlets, beyond the form of their names.
#[derive(Clone, Debug, Default)]
pub(crate) struct Known {
    /// The outlet of the articles that name none in their headlines.
    publisher: Option<String>,
    /// The keys of names that are outlets here.
    keys: Vec<String>,
    /// Whether whatever follows the last dash or bar of a headline is its outlet.
    every_suffix: bool,
    /// Whether most headlines end in brackets, as those in a portal's feed do.
    mostly_bracketed: bool,
}

impl Known {
    /// What the headlines of one feed or table show.
    pub fn of_headlines<'h>(headlines: impl Iterator<Item = &'h str>) -> Self {
        let headlines: BTreeSet<&str> = headlines.map(|text| first_line(text).0.trim()).collect();
        let mut heads_by_ending = BTreeMap::<&str, BTreeSet<&str>>::new();
        for (head, ending) in headlines.iter().filter_map(|headline| suffix::spaced(headline)) {
            if is_plain_name(ending) {
                heads_by_ending.entry(ending).or_default().insert(head);
            }
        }
        let carriers = |is_counted: fn(&str) -> bool| -> usize {
            let counted = heads_by_ending.iter().filter(|(ending, _)| is_counted(ending));
            counted.map(|(_, heads)| heads.len()).sum()
        };
        let (all, plain_outlets) = (carriers(|_| true), carriers(is_outlet));
        let least = MIN_CARRIERS.max(headlines.len() / 10);
        let repeated = heads_by_ending.iter().filter(|(_, heads)| heads.len() >= least);
        let bracketed = headlines.iter().filter_map(|headline| suffix::bracketed_end(headline));
        Self {
            mostly_bracketed: bracketed.count() as f32
                >= USUAL_SHARE * headlines.len().max(2) as f32,
            publisher: None,
            keys: repeated.map(|(ending, _)| outlet_key(ending)).collect(),
            every_suffix: all >= MIN_CARRIERS
                && all as f32 >= USUAL_SHARE * headlines.len() as f32
                && 3 * plain_outlets >= all,
        }
    }

    /// Whether `text` is nothing but the name of the publisher, or of a paper.
    pub fn names_outlet(&self, text: &str) -> bool {
        Outlets { known: self, own: None }.has(text) || names::is_press(text)
    }

    /// The same for a feed or a site of this title. Of 「朝凪新聞 - 社会」, the outlet is 朝凪新聞.
    pub fn published_by(mut self, title: Option<&str>) -> Self {
        if let Some(title) = title.map(str::trim).filter(|title| !title.is_empty()) {
            let mut parts = title.split(suffix::SEPARATORS).flat_map(|part| part.split(" - "));
            let name = parts
                .find(|part| is_outlet(part.trim()))
                .map(str::trim)
                .or_else(|| title.split_whitespace().find(|word| names::is_press(word)));
            self.keys.extend([title].into_iter().chain(name).map(outlet_key));
            self.publisher = Some(name.unwrap_or(title).to_owned());
        }
        self
    }
}

/// Tells outlets from other words, for one article.
#[derive(Clone, Copy)]
struct Outlets<'a> {
    known: &'a Known,
    own: Option<&'a str>,
}

impl Outlets<'_> {
    /// Whether the input itself gives this name as an outlet's.
    fn has(self, name: &str) -> bool {
        if self.own.is_none() && self.known.keys.is_empty() {
            return false;
        }
        let key = outlet_key(name);
        !key.is_empty()
            && (self.known.keys.contains(&key)
                || self.own.is_some_and(|own| outlet_key(own) == key))
    }

    fn accepts(self, name: &str) -> bool {
        self.has(name) || is_outlet(name)
    }
}

impl Article {
    /// The same, with its credits set apart. They name its outlet where nothing else does.
    pub(crate) fn credited(mut self, known: &Known) -> Self {
        let outlets = Outlets { known, own: self.outlet.as_deref() };
        let (title, body) = first_line(&self.text);
        let (headline, in_title) = suffix::strip(title, outlets);
        let (news, in_body) =
            lines::strip(body, headline, Outlets { own: outlets.own.or(in_title), known });
        let (lead, in_lead) = lines::without_dateline(headline);
        if lead.len() + news.len() < title.len() + body.len() {
            self.uncredited = Some(join(lead, news));
        }
        if self.outlet.is_none() {
            let named = in_title.or(known.publisher.as_deref()).or(in_body).or(in_lead);
            self.outlet = named.map(String::from);
        }
        self
    }
}

/// `title` without its outlet's name, and that name.
pub(crate) fn split_title<'t>(title: &'t str, known: &Known) -> (&'t str, Option<&'t str>) {
    suffix::strip(title, Outlets { known, own: None })
}
