//! Takes out what lies beside an article. The library goes by length, so beside a brief of two
//! sentences it would choose a list of teasers.

use dom_query::{Document, Matcher, NodeId, NodeRef};
use std::collections::HashMap;
use std::sync::LazyLock;

/// A shorter link is no headline.
const MIN_LINK_CHARS: usize = 8;
/// A headline with a few lines below it.
const MAX_TEASER_CHARS: usize = 250;
/// So many teasers side by side are a list.
const MIN_TEASERS: usize = 3;
const INLINE: [&str; 6] = ["b", "strong", "span", "em", "u", "font"];

pub(super) fn matcher(selector: &str) -> Matcher {
    Matcher::new(selector).expect("the selectors are fixed and tested")
}

pub(super) fn sentences(text: &str) -> usize {
    let count = |end: &str| memchr::memmem::find_iter(text.as_bytes(), end).count();
    count("。") + count(". ")
}

/// Takes out readers' comments and the next articles, and shows what an open dialog has hidden.
pub(super) fn keep_only_article_of(headline: NodeRef, document: &Document) {
    static OTHERS: LazyLock<Matcher> =
        LazyLock::new(|| matcher("#comments, .comments, .comment-list, article:has(h1)"));
    let around = headline.ancestors(None);
    around.iter().for_each(|node| node.remove_attr("aria-hidden"));
    let is_in_article = around.iter().any(|node| node.has_name("article"));
    for other in document.select_matcher(&OTHERS).nodes() {
        let is_own = around.iter().any(|node| node.id == other.id);
        if !is_own && (is_in_article || !other.has_name("article")) {
            other.remove_from_parent();
        }
    }
}

pub(super) fn remove(document: &Document) {
    static UNSEEN: LazyLock<Matcher> =
        LazyLock::new(|| matcher("script, style, svg, template, rt, rp"));
    static MARKED: LazyLock<Matcher> = LazyLock::new(|| {
        matcher("nav, aside, footer, figcaption, [class*=caption], dialog, button, select")
    });
    static PARAGRAPHS: LazyLock<Matcher> = LazyLock::new(|| matcher(":has(p, br)"));
    document.select_matcher(&UNSEEN).remove();
    remove_teasers(&unlink_words(document));

    let all = document.body().map_or(0, |body| sentences(&body.text()));
    for element in document.select_matcher(&MARKED).nodes() {
        // An element that was never closed holds the rest of the page.
        if 2 * sentences(&element.text()) > all && element.is_match(&PARAGRAPHS) {
            element.rename("div");
        } else {
            element.remove_from_parent();
        }
    }
}

/// Papers link names inside their sentences, and the library drops text with many links as a menu.
/// Gives the other links.
fn unlink_words(document: &Document) -> Vec<NodeRef<'_>> {
    let is_grammar = |c: char| matches!(c, 'ぁ'..='ん' | '、' | '。' | '：');
    let has_sentence = |block: NodeRef| {
        let text = block.immediate_text();
        let words = text.split_whitespace().filter(|word| word.starts_with(char::is_alphabetic));
        text.contains(is_grammar) || words.count() > 3
    };
    let (mut links, mut is_prose) = (document.root().find(&["a"]), HashMap::new());
    links.retain(|link| {
        let is_block = |node: &NodeRef| !INLINE.iter().any(|name| node.has_name(name));
        let block = link.ancestors_it(Some(4)).find(is_block);
        let is_word = block
            .is_some_and(|block| *is_prose.entry(block.id).or_insert_with(|| has_sentence(block)));
        if is_word {
            link.rename("span");
        }
        !is_word
    });
    links
}

/// A teaser is the largest small element around a linked headline.
fn remove_teasers(links: &[NodeRef]) {
    let mut is_small = HashMap::new();
    let mut lists = HashMap::<NodeId, Vec<NodeRef>>::new();
    for link in links.iter().filter(|link| link.normalized_char_count() >= MIN_LINK_CHARS) {
        let mut teaser = *link;
        while let Some(parent) = teaser.parent().filter(|_| !teaser.has_name("li")) {
            let is_teaser = || {
                parent.normalized_char_count() <= MAX_TEASER_CHARS
                    && parent.find(&["h1"]).is_empty()
            };
            if !*is_small.entry(parent.id).or_insert_with(is_teaser) {
                break;
            }
            teaser = parent;
        }
        let is_subhead = ["h1", "h2", "h3", "h4"].iter().any(|name| teaser.has_name(name));
        if let Some(list) = teaser.parent().filter(|_| !is_subhead) {
            let teasers = lists.entry(list.id).or_default();
            teasers
                .extend(teasers.last().is_none_or(|last| last.id != teaser.id).then_some(teaser));
        }
    }
    let listed = lists.values().filter(|teasers| teasers.len() >= MIN_TEASERS).flatten();
    listed.for_each(NodeRef::remove_from_parent);
}
