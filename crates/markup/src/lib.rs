//! What a reader sees of HTML and Markdown.
//!
//! ```
//! assert_eq!(shiwake_markup::strip_tags("<b>速報</b> <J1 第5節>"), "速報 <J1 第5節>");
//! ```

mod html;
mod markdown;
mod page;
mod real_tags;

pub use html::strip_tags;
pub use markdown::read_markdown;
pub use page::{MAX_NESTING, TooDeep, is_page, read_page};

/// The article in a page or a note.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Page {
    /// The title that its metadata gives, which may have the site's name in it.
    pub title: String,
    /// Its headings, any of which may be the headline or the site's name.
    pub headings: Vec<Heading>,
    /// A line for each paragraph.
    pub body: String,
    /// What may be its time of publication, as written, the most trustworthy first.
    pub dates: Vec<String>,
    /// Its own address.
    pub url: Option<String>,
    /// The name of its site or publisher.
    pub outlet: Option<String>,
}

/// A heading of a page.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heading {
    /// Its words, on one line.
    pub text: String,
    /// Whether it is a first-level heading inside `<article>` or `<main>`.
    pub opens_article: bool,
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn without_blank_lines(text: &str) -> String {
    text.lines().map(str::trim).filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}
