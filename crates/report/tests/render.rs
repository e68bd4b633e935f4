//! What can be checked without a browser. `tests/browser` at the repository root does the rest.

use std::collections::{BTreeMap, BTreeSet};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use shiwake_report::{Error, Lang, NOTICES, Page, render};

const PAGES: [Page; 5] = [Page::Cluster, Page::Stories, Page::Eval, Page::Compare, Page::Table];

fn script_text<'a>(html: &'a str, attributes: &str) -> &'a str {
    let (_, rest) = html.split_once(&format!("<script {attributes}>")).unwrap();
    rest.split_once("</script>").unwrap().0
}

fn embedded(html: &str, id: &str) -> Value {
    let attributes = format!(r#"type="application/json" id="{id}""#);
    serde_json::from_str(script_text(html, &attributes)).unwrap()
}

fn strings(lang: Lang) -> BTreeMap<String, String> {
    let html = render(Page::Cluster, lang, &()).unwrap();
    serde_json::from_value(embedded(&html, "strings")).unwrap()
}

#[test]
fn hostile_text_comes_back_unchanged_and_adds_no_markup() {
    let tags = |html: &str| html.matches('<').count();
    let plain = render(Page::Cluster, Lang::En, &()).unwrap();
    for text in [
        "</script><img src=x onerror=alert(1)>",
        "</ScRiPt >",
        "<!--<script>",
        "\\<\\u003c",
        "{{ 1 + 1 }} {% raw %}",
        "\"'&amp;\u{2028}\0",
    ] {
        let data = json!({ "title": text, text: 1 });
        let html = render(Page::Cluster, Lang::En, &data).unwrap();
        assert_eq!(embedded(&html, "data"), data);
        assert_eq!(tags(&html), tags(&plain), "{text}");
    }
}

#[test]
fn every_page_renders_in_both_languages_and_forbids_the_network() {
    for page in PAGES {
        for (lang, tag) in [(Lang::Ja, "ja"), (Lang::En, "en")] {
            let html = render(page, lang, &()).unwrap();
            assert!(html.contains(&format!(r#"<html lang="{tag}">"#)));
            assert!(html.contains("default-src 'none'"));
        }
    }
}

#[test]
fn built_in_scripts_cannot_end_their_own_element() {
    for page in PAGES {
        let html = render(page, Lang::En, &()).unwrap().to_lowercase();
        assert_eq!(html.matches("<script").count(), 5);
        assert_eq!(html.matches("</script").count(), 5);
        assert!(!html.contains("<!--"));
    }
}

#[test]
fn both_languages_have_the_same_keys_and_placeholders() {
    let placeholders = |lang| -> BTreeMap<String, BTreeSet<String>> {
        let name = |rest: &str| rest.split(['}', '|']).next().unwrap().to_owned();
        strings(lang)
            .into_iter()
            .map(|(key, text)| (key, text.split('{').skip(1).map(name).collect()))
            .collect()
    };
    assert_eq!(placeholders(Lang::Ja), placeholders(Lang::En));
}

/// What stands between `mark` and the next quotation mark, each time that `source` has it.
fn after<'s>(source: &'s str, mark: &'s str) -> impl Iterator<Item = &'s str> {
    source.split(mark).skip(1).map(|rest| rest.split('"').next().unwrap())
}

/// The source of each script that a report embeds, by its name.
fn report_scripts() -> BTreeMap<String, String> {
    let html = render(Page::Cluster, Lang::En, &()).unwrap();
    let map: Value = serde_json::from_str(script_text(&html, r#"type="importmap""#)).unwrap();
    let decoded = |(module, address): (&String, &Value)| {
        let (_, encoded) = address.as_str().unwrap().split_once(',').unwrap();
        (module.clone(), String::from_utf8(BASE64_STANDARD.decode(encoded).unwrap()).unwrap())
    };
    map["imports"].as_object().unwrap().iter().map(decoded).collect()
}

/// The same for each that the desk's page comes to import. One that is not served fails.
fn desk_scripts() -> BTreeMap<String, String> {
    let (mut scripts, mut waiting) = (BTreeMap::new(), vec!["desk/main".to_owned()]);
    while let Some(name) = waiting.pop() {
        let (_, source) = shiwake_report::desk_asset(&name).expect(&name);
        let imports = after(&source, "\"report/").filter(|module| !scripts.contains_key(*module));
        waiting.extend(imports.map(String::from));
        scripts.insert(name, source);
    }
    scripts
}

#[test]
fn every_string_that_a_script_names_exists() {
    let (strings, mut named) = (strings(Lang::En), BTreeSet::new());
    for (module, source) in report_scripts().into_iter().chain(desk_scripts()) {
        for key in after(&source, "say(\"") {
            assert!(strings.contains_key(key), "{key} in {module}");
            named.insert(key.to_owned());
        }
    }
    assert!(named.len() > strings.len() / 3, "only {} calls were found", named.len());
}

#[test]
fn the_desk_s_scripts_are_all_served_and_need_no_report_s_data() {
    let scripts = desk_scripts();
    assert!(
        scripts.contains_key("desk/today") && !scripts.contains_key("data"),
        "{:?}",
        scripts.keys()
    );
}

#[test]
fn reports_carry_the_chart_library_s_licence() {
    let copyright = NOTICES.lines().find(|line| line.starts_with("Copyright"));
    let html = render(Page::Eval, Lang::Ja, &()).unwrap();
    assert!(html.contains(copyright.unwrap()));
}

#[test]
fn data_that_json_cannot_hold_is_an_error() {
    let keyed_by_pair = BTreeMap::from([((1, 2), 3)]);
    let result = render(Page::Table, Lang::En, &keyed_by_pair);
    assert!(matches!(result, Err(Error::Data(_))));
}
