//! What a store knows an article and its outlet by. It is never where it was read from.

use super::address::Address;
use crate::{Article, Date};
use shiwake_corpus::{outlet_key, value_key};
use shiwake_store::day_number;
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

#[derive(Clone, Copy, Debug)]
pub(super) struct Identity {
    /// One version of it: its text with its URL, or else with its day and outlet.
    pub key: u64,
    /// The same with the day as it is written, which no zone changes.
    pub key_as_written: u64,
    /// Its text, day and outlet, which is its key if it has no URL.
    bare_key: u64,
    /// What a stories file of version 1 knew it by.
    pub version_1_key: u64,
    /// What its later versions will have too.
    pub guid: Option<Address>,
    pub url: Option<Address>,
    pub outlet: Option<u32>,
}

impl Identity {
    /// An article that `was_fetched` has a day even if it gives none, and that day may differ.
    /// Version 1 told an outlet's editions apart, and those in `old_outlets` keep their hashes.
    pub fn of(article: &Article, was_fetched: bool, old_outlets: &[u32]) -> Self {
        let hash = |key: String| xxh3_64(key.as_bytes()) as u32;
        let outlet = article.outlet.as_deref().map(|name| {
            let old = (!old_outlets.is_empty()).then(|| hash(value_key(name)));
            old.filter(|old| old_outlets.binary_search(old).is_ok())
                .unwrap_or_else(|| hash(outlet_key(name)))
        });
        let url = article.url.as_deref().map(Address::of);
        let guid = article
            .has_guid
            .then(|| Address::of_guid(article.id.text(), outlet.unwrap_or_default()));

        let text = shiwake_model::text_key(&article.text);
        let of_text = |parts: &[&[u8]]| {
            let mut hasher = Xxh3::with_seed(text);
            parts.iter().for_each(|part| hasher.update(part));
            hasher.digest()
        };
        let day = |date: Option<Date>| date.map_or(i32::MIN, day_number).to_le_bytes();
        let subject = article.subject.map_or(0, |subject| subject.stated).to_le_bytes();
        let bare_key =
            |date| of_text(&[&subject, &day(date), &outlet.unwrap_or_default().to_le_bytes()]);
        let key = |date| {
            url.map_or_else(
                || bare_key(date),
                |url| of_text(&[&subject, &url.key.to_le_bytes(), b"url"]),
            )
        };
        let own_day = article.date.filter(|_| !was_fetched || article.written.is_some());
        let written_day = article.written.map(|written| written.date).or(own_day);
        Self {
            key: key(own_day),
            key_as_written: key(written_day),
            bare_key: bare_key(own_day),
            version_1_key: of_text(&[
                &day(written_day),
                article.url.as_deref().unwrap_or_default().as_bytes(),
            ]),
            guid: guid.filter(|&guid| Some(guid) != url),
            url,
            outlet,
        }
    }

    /// The keys that the same article has where it comes with no URL, and where it comes with one.
    /// They differ, since two URLs with one headline are two articles.
    pub fn twin_keys(&self) -> [u64; 2] {
        [self.bare_key, !self.bare_key]
    }

    pub fn addresses(&self) -> impl Iterator<Item = Address> + use<> {
        self.guid.into_iter().chain(self.url)
    }
}
