//! The files built into the program, and which of them each page and language uses.

use crate::{Lang, Page};

macro_rules! asset {
    ($($part:expr),+) => {
        include_str!(concat!("../assets/", $($part),+))
    };
}

macro_rules! scripts {
    ($($name:literal),+ $(,)?) => {
        &[$(($name, asset!("scripts/", $name, ".js"))),+]
    };
}

pub(crate) const CHART_LIBRARY: &str = asset!("vendor/d3.min.js");

/// The names end in `.html`, which turns automatic escaping on.
pub(crate) const TEMPLATES: [(&str, &str); 8] = [
    ("desk.html", asset!("templates/desk.html")),
    ("base.html", asset!("templates/base.html")),
    ("parts.html", asset!("templates/parts.html")),
    ("cluster.html", asset!("templates/cluster.html")),
    ("stories.html", asset!("templates/stories.html")),
    ("eval.html", asset!("templates/eval.html")),
    ("compare.html", asset!("templates/compare.html")),
    ("table.html", asset!("templates/table.html")),
];

pub(crate) const TABLE_TEMPLATE: (&str, &str) =
    ("notebook.html", asset!("templates/notebook.html"));

pub(crate) const MAIL_TEMPLATE: (&str, &str) = ("mail.html", asset!("templates/mail.html"));

pub(crate) const STYLES: [&str; 9] = [
    asset!("styles/theme.css"),
    asset!("styles/layout.css"),
    asset!("styles/controls.css"),
    asset!("styles/clusters.css"),
    asset!("styles/charts.css"),
    asset!("styles/tables.css"),
    asset!("styles/scores.css"),
    asset!("styles/documents.css"),
    asset!("styles/stories.css"),
];

/// ES modules, each of which is imported as `report/` and its name.
pub(crate) const SCRIPTS: &[(&str, &str)] = scripts![
    "bars",
    "chips",
    "clusters",
    "controls",
    "csv",
    "data",
    "documents",
    "dom",
    "facets",
    "format",
    "frame",
    "front",
    "handout",
    "heatmap",
    "highlight",
    "map",
    "map-labels",
    "map-paint",
    "method",
    "moments",
    "overview",
    "pages/cluster",
    "pages/compare",
    "pages/eval",
    "pages/stories",
    "pages/table",
    "periods",
    "ranking",
    "reader",
    "search",
    "selection",
    "sheet",
    "state",
    "story",
    "theme",
    "timeline",
    "tree"
];

pub(crate) const DESK_STYLES: &str = asset!("styles/desk.css");

/// The modules that only the desk's web app has.
pub(crate) const DESK_SCRIPTS: &[(&str, &str)] = scripts![
    "desk/api",
    "desk/chart",
    "desk/clips",
    "desk/effects",
    "desk/feedback",
    "desk/intake",
    "desk/keys",
    "desk/main",
    "desk/marking",
    "desk/parts",
    "desk/reader",
    "desk/search",
    "desk/sending",
    "desk/sources",
    "desk/story",
    "desk/today",
    "desk/watch",
    "desk/watches"
];

impl Page {
    /// The name of its template and of its script.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Cluster => "cluster",
            Self::Stories => "stories",
            Self::Eval => "eval",
            Self::Compare => "compare",
            Self::Table => "table",
        }
    }
}

impl Lang {
    /// `ja` or `en`, in any case.
    pub fn named(tag: &str) -> Option<Self> {
        [Self::Ja, Self::En].into_iter().find(|lang| lang.tag().eq_ignore_ascii_case(tag))
    }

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
