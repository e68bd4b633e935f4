//! What a reader sees of HTML and Markdown.
//!
//! ```
//! assert_eq!(shiwake_markup::strip_tags("<b>速報</b> <J1 第5節>"), "速報 <J1 第5節>");
//! ```

mod html;
mod markdown;
mod real_tags;

pub use html::{is_page, read_page, strip_tags};
pub use markdown::read_markdown;

/// The article in a page or a note.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Page {
    /// The title, and then a line for each paragraph.
    pub text: String,
    /// When it was published, as its metadata writes that.
    pub date: Option<String>,
    /// Its own address.
    pub url: Option<String>,
}

impl Page {
    fn with_text(self, title: &str, body: &str) -> Self {
        let title = title.split_whitespace().collect::<Vec<_>>().join(" ");
        let mut lines: Vec<&str> =
            body.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
        if !title.is_empty() {
            let is_title = |line: &&str| line.split_whitespace().eq(title.split_whitespace());
            lines.iter().position(is_title).map(|at| lines.remove(at));
            lines.insert(0, &title);
        }
        Self { text: lines.join("\n"), ..self }
    }
}
