//! The files built into the program, and which of them each page and language uses.

use crate::{Lang, Page};

macro_rules! asset {
    ($($part:expr),+) => {
        include_str!(concat!("../assets/", $($part),+))
    };
}

macro_rules! scripts {
    ($($name:literal),+ $(,)?) => {
        &[$(asset!("scripts/", $name, ".js")),+]
    };
}

pub(crate) const CHART_LIBRARY: &str = asset!("vendor/d3.min.js");

/// The names end in `.html`, which turns automatic escaping on.
pub(crate) const TEMPLATES: [(&str, &str); 6] = [
    ("base.html", asset!("templates/base.html")),
    ("parts.html", asset!("templates/parts.html")),
    ("cluster.html", asset!("templates/cluster.html")),
    ("eval.html", asset!("templates/eval.html")),
    ("compare.html", asset!("templates/compare.html")),
    ("table.html", asset!("templates/table.html")),
];

pub(crate) const TABLE_TEMPLATE: (&str, &str) =
    ("notebook.html", asset!("templates/notebook.html"));

pub(crate) const STYLES: [&str; 8] = [
    asset!("styles/theme.css"),
    asset!("styles/layout.css"),
    asset!("styles/controls.css"),
    asset!("styles/clusters.css"),
    asset!("styles/charts.css"),
    asset!("styles/tables.css"),
    asset!("styles/scores.css"),
    asset!("styles/documents.css"),
];

const COMMON_SCRIPTS: &[&str] =
    scripts!["dom", "format", "frame", "clusters", "selection", "heatmap", "method",];

/// For the pages that have documents to browse.
const BROWSING_SCRIPTS: &[&str] =
    scripts!["search", "csv", "reader", "documents", "overview", "map-labels", "map-paint", "map",];

impl Page {
    pub(crate) fn template(self) -> &'static str {
        match self {
            Self::Cluster | Self::Stories => "cluster.html",
            Self::Eval => "eval.html",
            Self::Compare => "compare.html",
            Self::Table => "table.html",
        }
    }

    /// The page's scripts, joined into one module whose scope they share. The last one draws.
    pub(crate) fn script(self) -> String {
        let own: &[&[&str]] = match self {
            Self::Cluster | Self::Stories => {
                &[BROWSING_SCRIPTS, scripts!["tree", "timeline", "pages/cluster"]]
            }
            Self::Eval => &[scripts!["pages/eval"]],
            Self::Compare => &[scripts!["pages/compare"]],
            Self::Table => &[BROWSING_SCRIPTS, scripts!["pages/table"]],
        };
        COMMON_SCRIPTS.concat() + &own.concat().concat()
    }
}

impl Lang {
    pub(crate) fn tag(self) -> &'static str {
        match self {
            Self::Ja => "ja",
            Self::En => "en",
        }
    }

    /// A JSON object from key to wording.
    pub(crate) fn strings(self) -> &'static str {
        match self {
            Self::Ja => asset!("strings/ja.json"),
            Self::En => asset!("strings/en.json"),
        }
    }
}
