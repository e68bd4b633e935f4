//! Paragraphs of the article that the library leaves out. It takes the one element with the most
//! text, and so misses a lead beside the headline, or an end that follows an advert.

use super::furniture::{matcher, sentences};
use dom_query::{Document, Matcher, NodeRef};
use std::sync::LazyLock;

/// With more, a few paragraphs make no difference.
const MAX_PARAGRAPHS: usize = 200;
/// A paragraph is known again by this much of its start.
const OPENING_BYTES: usize = 24;
/// A class or an id with one of these marks what stands beside the article.
const BESIDE: &str = "relat recommend profile author writer share banner promo cookie modal popup \
    rank subscri newsletter member login regist advert sponsor note notice info copyright";

/// The paragraphs that follow the headline, inside the smallest element that holds the article.
pub(super) struct Paragraphs {
    texts: Vec<String>,
    /// Whether that element is the whole page, so that nothing says where the article ends.
    is_unbounded: bool,
}

impl Paragraphs {
    pub fn below(headline: NodeRef, document: &Document) -> Option<Self> {
        static PROSE: LazyLock<Matcher> =
            LazyLock::new(|| matcher("p, div[class*=lead]:not(:has(p))"));
        let all = sentences(&document.body()?.text());
        let holds_article =
            |node: &NodeRef| node.has_name("body") || 2 * sentences(&node.text()) > all;
        let scope = headline.ancestors_it(None).find(holds_article)?;
        let is_own = |node: &NodeRef| {
            let around = node.ancestors_it(None).take_while(|outer| outer.id != scope.id);
            !around.chain([*node]).any(|node| is_beside(&node))
        };
        let following = scope.descendants_it().skip_while(|node| node.id != headline.id);
        let texts = (following.filter(|node| node.is_match(&PROSE) && is_own(node)))
            .map(|node| node.text().trim().to_owned())
            .filter(|text| text.contains('。') && !text.contains("ください"));
        Some(Self {
            texts: texts.take(MAX_PARAGRAPHS).collect(),
            is_unbounded: scope.has_name("body"),
        })
    }

    /// `found`, with the paragraphs that it lacks in their places.
    pub fn complete(&self, mut found: String) -> String {
        let (mut end, mut missing) = (0, String::new());
        for text in &self.texts {
            let opening = &text[..text.floor_char_boundary(OPENING_BYTES)];
            let opening = opening.split_whitespace().next().unwrap_or(opening);
            match found[end..].find(opening) {
                Some(at) => {
                    let line = found[..end + at].rfind('\n').map_or(0, |at| at + 1).max(end);
                    found.insert_str(line, &missing);
                    let start = end + at + std::mem::take(&mut missing).len();
                    end = found[start..].find('\n').map_or(found.len(), |at| start + at + 1);
                }
                None if found.contains(opening) => {}
                None => missing.extend([text, "\n"]),
            }
        }
        match (end, self.is_unbounded) {
            // The body is not in paragraphs, so these are its lead.
            (0, false) => missing + &found,
            (0, true) => format!("{}\n{found}", missing.lines().next().unwrap_or_default()),
            (_, false) => format!("{found}\n{missing}"),
            (_, true) => found,
        }
    }
}

fn is_beside(node: &NodeRef) -> bool {
    let names = ["class", "id"].map(|key| node.attr(key).unwrap_or_default().to_lowercase());
    let is_named = |word: &str| names.iter().any(|name| name.contains(word));
    let is_hidden = node.has_attr("hidden")
        || node.attr("style").is_some_and(|style| style.replace(' ', "").contains("display:none"));
    // The rest of an article may wait behind a button.
    is_hidden && !is_named("more") || node.has_name("form") || BESIDE.split(' ').any(is_named)
}
