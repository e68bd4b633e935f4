//! Turns a result into one HTML file that opens with no network and no server.
//!
//! The templates in `assets/templates` lay out a page's headings and controls. The result is
//! embedded as JSON, and the scripts in `assets/scripts` draw it in the browser, so rendering costs
//! little more than serialising.
//!
//! ```
//! use shiwake_report::{Lang, Page, render};
//!
//! # let result = serde_json::json!({});
//! let html = render(Page::Cluster, Lang::Ja, &result)?;
//! assert!(html.starts_with("<!doctype html>"));
//! # Ok::<(), shiwake_report::Error>(())
//! ```

mod assets;
mod wording;

pub use wording::Wording;

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use minijinja::{Environment, UndefinedBehavior, Value, context};
use serde::Serialize;

/// The licence texts of the chart library that every report embeds.
pub const NOTICES: &str = include_str!("../assets/vendor/LICENSE-d3.txt");

/// The kind of result that a report shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    /// Clusters of articles: overview, map, tree, timeline, cross-table and the articles.
    Cluster,
    /// Stories as a front page, and along a time axis.
    Stories,
    /// Clusters scored against known labels.
    Eval,
    /// Several settings, ranked on the same articles.
    Compare,
    /// Clusters of the rows of a numeric table.
    Table,
}

/// The language of a report's own wording. The result's text is never translated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lang {
    /// Japanese.
    Ja,
    /// English.
    #[default]
    En,
}

/// Why a report could not be made.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The result cannot be written as JSON.
    #[error("cannot write the report's data as JSON: {0}")]
    Data(#[from] serde_json::Error),
    /// A built-in template is faulty.
    #[error("cannot fill the report's template: {0}")]
    Template(#[from] minijinja::Error),
}

/// Renders `data`, the JSON result of the command that `page` names, as a complete HTML document.
///
/// # Errors
///
/// Returns [`Error::Data`] if `data` cannot be serialised as JSON, and [`Error::Template`] if a
/// built-in template is faulty.
pub fn render(page: Page, lang: Lang, data: &impl Serialize) -> Result<String, Error> {
    fill_template(page, lang, embeddable_json(data)?)
}

/// A table with a caption, as a piece of HTML for a notebook. Every cell stays text.
///
/// # Errors
///
/// Returns [`Error::Template`] if the built-in template is faulty.
pub fn render_table(
    caption: &str,
    header: Vec<String>,
    rows: Vec<Vec<String>>,
) -> Result<String, Error> {
    let (name, source) = assets::TABLE_TEMPLATE;
    Ok(Environment::new().render_named_str(name, source, context! { caption, header, rows })?)
}

/// A brief's outline as a page that survives a mail client.
///
/// # Errors
///
/// Returns [`Error::Template`] if the built-in template is faulty.
pub fn render_mail(lang: Lang, outline: &impl Serialize) -> Result<String, Error> {
    let ((name, source), brief) =
        (assets::MAIL_TEMPLATE, Value::from(minijinja::value::Serde(outline)));
    let mut environment = Environment::new();
    // The usual escaping also hides slashes, and some mail filters then miss a link.
    environment.set_formatter(|out, _, value| match value.as_str().filter(|_| !value.is_safe()) {
        Some(text) => {
            Ok(out.write_str(&minijinja::HtmlEscape(text).to_string().replace("&#x2f;", "/"))?)
        }
        None => Ok(write!(out, "{value}")?),
    });
    Ok(environment.render_named_str(name, source, context! { lang => lang.tag(), brief })?)
}

/// The page of a desk's web app. Its import map runs by this `nonce`, and it loads its
/// [other parts](desk_asset) from `assets/` below its own address.
///
/// # Errors
///
/// Returns [`Error::Template`] if a built-in template is faulty.
pub fn render_desk(lang: Lang, nonce: &str) -> Result<String, Error> {
    fill("desk.html", lang, context! { nonce })
}

/// The media type and the source of the desk's style sheet or script of this name.
pub fn desk_asset(name: &str) -> Option<(&'static str, String)> {
    if name == "desk.css" {
        return Some(("text/css; charset=utf-8", assets::STYLES.concat() + assets::DESK_STYLES));
    }
    let mut scripts =
        assets::SCRIPTS.iter().chain(assets::DESK_SCRIPTS).chain(&[("d3", assets::CHART_LIBRARY)]);
    let (_, source) = scripts.find(|(own, _)| *own == name)?;
    Some(("text/javascript; charset=utf-8", source.to_string()))
}

fn fill_template(page: Page, lang: Lang, data: Value) -> Result<String, Error> {
    let own = context! {
        data => data,
        style => Value::from_safe_string(assets::STYLES.concat()),
        library => Value::from_safe_string(assets::CHART_LIBRARY.to_owned()),
        modules => embeddable_json(&import_map())?,
        page => page.name(),
    };
    fill(&format!("{}.html", page.name()), lang, own)
}

/// Fills a template with its `own` values, and those that every page has.
fn fill(template: &str, lang: Lang, own: Value) -> Result<String, Error> {
    let mut environment = Environment::new();
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    for (name, source) in assets::TEMPLATES {
        environment.add_template(name, source)?;
    }
    let strings = Wording::of(lang).strings;
    Ok(environment.get_template(template)?.render(context! {
        lang => lang.tag(),
        strings => embeddable_json(&strings)?,
        t => Value::from_pairs(strings),
        notices => NOTICES,
        ..own
    })?)
}

/// Each script at a `data:` address, so that they import each other inside the one file.
fn import_map() -> serde_json::Value {
    let entry = |(name, source): &(&str, &str)| {
        (
            format!("report/{name}"),
            format!("data:text/javascript;base64,{}", BASE64_STANDARD.encode(source)),
        )
    };
    serde_json::json!({ "imports": assets::SCRIPTS.iter().map(entry).collect::<BTreeMap<_, _>>() })
}

/// JSON that cannot end the `<script>` element around it, nor open a comment there.
fn embeddable_json(value: &impl Serialize) -> Result<Value, serde_json::Error> {
    // In JSON `<` occurs only inside strings, where the escape means the same.
    let json = serde_json::to_string(value)?.replace('<', "\\u003c");
    Ok(Value::from_safe_string(json))
}
