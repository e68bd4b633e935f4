//! Files that are read whole: text, a web page or a Markdown note.

use super::collection;
use super::outcome::Outcome;
use crate::article::{join, unix_line_ends};
use crate::columns::names::Role;
use crate::credit::names::is_portal;
use crate::credit::{Known, split_title};
use crate::{Article, Error, Format, ReadOptions, input::Input, value_key};
use shiwake_markup::{MAX_NESTING, Page, TooDeep};
use std::sync::Arc;

pub(super) fn read(
    text: &str,
    format: Format,
    input: &Input,
    options: &ReadOptions,
) -> Result<Vec<Outcome>, Error> {
    let place = &input.place;
    let too_deep = |TooDeep| {
        place.broken(format!("the page's elements are nested more than {MAX_NESTING} deep"))
    };
    if let Some(cause) = not_an_article(text, format).filter(|_| options.format.is_none()) {
        return Err(place.broken(cause));
    }
    if format == Format::Markdown
        && options.separator.is_some()
        && let Some(outcomes) = collection::read(text, input, options)?
    {
        return Ok(outcomes);
    }
    let page = match format {
        Format::Markdown => Some(shiwake_markup::read_markdown(&unix_line_ends(text))),
        _ if format == Format::Html || shiwake_markup::is_page(text.trim_start()) => {
            Some(shiwake_markup::read_page(text).map_err(too_deep)?)
        }
        _ => None,
    };
    let article = match page {
        Some(page) => Article {
            markup: options.keep_markup.then(|| Article::parse(text).text),
            ..of_page(page)
        },
        None => match collection::read(text, input, options)? {
            Some(outcomes) => return Ok(outcomes),
            None => Article::parse(text).credited(&Known::default()),
        },
    };
    // A blank text file is an article with no terms. A blank page is a download that failed.
    if article.text.is_empty() && format != Format::Text {
        return Ok(vec![Outcome::NotAnArticle("no text in it".into())]);
    }
    let (id, source) = ((*place.source).into(), Arc::clone(&place.source));
    Ok(vec![Outcome::Article(Article { id, source, ..article })])
}

/// Why a file that would pass for one article is none.
fn not_an_article(text: &str, format: Format) -> Option<&'static str> {
    let opening = &text[..text.floor_char_boundary(2000)];
    let is_header = |line: &str| {
        let roles: Vec<Role> = line.split(['|', ',']).filter_map(Role::named).collect();
        roles.len() > 1 && roles.iter().any(|role| matches!(role, Role::Title | Role::Text))
    };
    let is_mostly_rows = || {
        let rows = text.lines().filter(|line| line.contains(['|', ',']));
        2 * rows.map(str::len).sum::<usize>() > text.len()
    };
    if format == Format::Markdown && opening.lines().any(is_header) && is_mostly_rows() {
        Some("it holds a table of articles: save the table alone, as CSV")
    } else if opening.starts_with("From:") && opening.contains("multipart/related") {
        Some("it is a web archive: save the page as HTML")
    } else if format == Format::Feed && opening.contains("<?xml") && !opening.contains("<html") {
        Some("it is XML, but does not open as a feed does")
    } else {
        None
    }
}

fn of_page(page: Page) -> Article {
    let (headline, in_title) = headline(&page);
    let key = value_key(headline);
    let is_headline = |line: &&str| line.len() <= 4 * headline.len() && value_key(line) == key;
    let mut lines: Vec<&str> = page.body.lines().collect();
    lines.iter().position(is_headline).map(|at| lines.remove(at));
    let mut article = match headline {
        "" => Article::parse(&page.body),
        _ => Article::new("", join(headline, &lines.join("\n"))),
    };
    article.date_by_first(&page.dates);
    // A portal names the outlet that it took the article from in the title.
    let site = page.outlet.as_deref();
    article.outlet = site.filter(|site| !is_portal(site)).or(in_title).or(site).map(String::from);
    article.url = page.url.or(article.url);
    article.credited(&Known::default())
}

/// A page's title holds its headline, its site's name, and perhaps a section. The headline is the
/// heading that makes up most of the rest. Also gives the outlet that the title names.
fn headline(page: &Page) -> (&str, Option<&str>) {
    let known = Known::default().published_by(page.outlet.as_deref());
    let (mut title, mut outlet) = split_title(&page.title, &known);
    if outlet.is_none()
        && let Some((head, site)) = title.rsplit_once(['|', '｜'])
        && site.len() < head.len()
    {
        (title, outlet) = (head.trim_end(), Some(site.trim()));
    }
    let is_site = |text: &str| known.names_outlet(text) || Some(text) == outlet;
    let headings = || page.headings.iter().filter(|heading| !is_site(&heading.text));
    let title_key = value_key(title);
    let is_most_of_title = |text: &&str| {
        let key = value_key(text);
        2 * key.len() >= title_key.len() && title_key.contains(&key)
    };
    let in_title = headings().map(|heading| heading.text.as_str()).filter(is_most_of_title);
    let headline = in_title.max_by_key(|text| text.len()).or_else(|| {
        let is_bare = title.is_empty() || is_site(title);
        let own = headings().find(|heading| heading.opens_article);
        own.or(headings().next().filter(|_| is_bare)).map(|heading| heading.text.as_str())
    });
    (headline.unwrap_or(title), outlet.or(Some(title).filter(|title| is_site(title))))
}
