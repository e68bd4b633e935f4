//! What a URL says about which article it is.

use url::Url;
use xxhash_rust::xxh3::xxh3_64;

/// Parameters that say how a reader came, besides those that start with `utm_`.
const TRACKING: &str = "fbclid gclid dclid yclid msclkid twclid igshid mc_cid mc_eid _ga _gl \
    ref ref_src referrer iref from source src via rss feed n_cid cmpid ocid ncid xtor at_medium at_campaign";

/// How surely an address names one article.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reach {
    /// It has a number or a slug.
    Item,
    /// It has a plain name, as an article or a list may.
    Page,
    /// It is the front of a site or a section.
    Index,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Address {
    pub key: u64,
    pub reach: Reach,
}

impl Address {
    /// It is the same with or without tracking parameters, `www.`, TLS and a final slash.
    pub fn of(url: &str) -> Self {
        let Ok(url) = Url::parse(url.trim()) else {
            return Self { key: xxh3_64(url.trim().as_bytes()), reach: Reach::Page };
        };
        let is_tracking =
            |name: &str| name.starts_with("utm_") || TRACKING.split(' ').any(|other| other == name);
        let mut query: Vec<_> =
            url.query_pairs().filter(|(name, _)| !is_tracking(&name.to_lowercase())).collect();
        query.sort_unstable();
        let host = url.host_str().unwrap_or_default().trim_start_matches("www.");
        let fragment = url
            .fragment()
            .filter(|part| !part.contains('=') && (part.contains('/') || names_an_item(part)))
            .unwrap_or_default();
        let path = url.path().trim_end_matches('/');
        let key = xxh3_64(format!("{host}:{:?}{path}{query:?}{fragment}", url.port()).as_bytes());

        let names = query.iter().filter(|(name, _)| name != "page").map(|(_, value)| &**value);
        let (last, is_front) = match path.rsplit_once('/') {
            Some((folder, last)) if last.starts_with("index.") => (folder.rsplit('/').next(), true),
            other => (other.map(|(_, last)| last), url.path().ends_with('/')),
        };
        let is_year = |name: &&str| is_front && matches!(name.parse(), Ok(1990..2100));
        let reach =
            if names.chain([fragment]).chain(last.filter(|last| !is_year(last))).any(names_an_item)
            {
                Reach::Item
            } else if is_front {
                Reach::Index
            } else {
                Reach::Page
            };
        Self { key, reach }
    }

    /// A feed's guid. One such as `1` is only its own outlet's.
    pub fn of_guid(guid: &str, outlet: u32) -> Self {
        if guid.starts_with("http://") || guid.starts_with("https://") {
            return Self::of(guid);
        }
        Self {
            key: xxh3_64(format!("guid {outlet} {}", guid.trim()).as_bytes()),
            reach: Reach::Item,
        }
    }
}

fn names_an_item(name: &str) -> bool {
    name.contains(|c: char| c.is_ascii_digit()) || name.matches(['-', '_']).count() >= 2
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_tells_articles_apart_is_part_of_an_address() {
        let plain = Address::of("https://example.jp/n?id=1&p=2");
        for same in [
            "http://www.Example.jp/n/?p=2&id=1#top",
            "https://example.jp/n?id=1&UTM_source=a&p=2#xtor=rss",
        ] {
            assert_eq!(Address::of(same).key, plain.key, "{same}");
        }
        for other in [
            "https://example.jp/n?id=2&p=2",
            "https://example.jp/N?id=1&p=2",
            "https://example.jp/n?id=1&p=2#/b",
        ] {
            assert_ne!(Address::of(other).key, plain.key, "{other}");
        }
    }

    #[test]
    fn the_front_of_a_section_names_no_article() {
        for (path, reach) in [
            ("", Reach::Index),
            ("news/index.html", Reach::Index),
            ("news/2026/?page=2", Reach::Index),
            ("oshirase.html", Reach::Page),
            ("articles/10432/index.html", Reach::Item),
            ("paper-mill-fire/", Reach::Item),
            ("news/#n12", Reach::Item),
        ] {
            assert_eq!(Address::of(&format!("https://example.jp/{path}")).reach, reach, "{path}");
        }
    }
}
