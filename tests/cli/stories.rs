use crate::sandbox::*;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};

const DAILY: &str = "--continue s --save s";

/// The titles of the rows that share each value of `key`.
fn groups(rows: &[Value], key: &str) -> BTreeSet<BTreeSet<String>> {
    let mut groups = BTreeMap::<String, BTreeSet<String>>::new();
    rows.iter().filter(|row| row[key] != "" && !row[key].is_null()).for_each(|row| {
        _ = groups.entry(row[key].to_string()).or_default().insert(row["title"].to_string())
    });
    groups.into_values().filter(|group| group.len() > 1).collect()
}

#[test]
fn the_sample_s_stories_are_found_and_described() {
    let sandbox = Sandbox::new();
    let result = sandbox.json("stories examples/desk.csv");
    assert_eq!(
        groups(list(&result["documents"]), "story"),
        groups(list(&result["documents"]), "input_story")
    );
    let top = &result["stories"][0];
    assert!(top["title"].as_str().unwrap().contains("製紙"));
    assert_eq!(
        [&top["size"], &top["outlets"], &top["first_day"], &top["last_day"]],
        [&json!(4), &json!(3), &json!("2026-04-06"), &json!("2026-04-07")]
    );
    assert!(
        list(&sandbox.json("stories examples/desk.csv --tightness 1")["stories"]).len()
            > list(&result["stories"]).len()
    );
}

#[test]
fn stories_go_on_from_day_to_day_and_an_article_counts_once() {
    let sandbox = Sandbox::new();
    assert!(
        sandbox
            .ok(&format!("stories examples/days/monday.csv {DAILY}"))
            .stderr
            .contains("not there yet")
    );
    let monday = sandbox.rows("stories examples/days/monday.csv --continue s");
    // The second feed repeats the first under other row numbers.
    let both = sandbox
        .rows(&format!("stories examples/days/tuesday.csv examples/days/monday.csv {DAILY}"));
    assert_eq!(column(&both[10..], "story"), column(&monday, "story"));
    assert_eq!(
        ["story", "story_status", "story_size", "story_growth"].map(|key| &both[0][key]),
        [&monday[0]["story"], &json!("continuing"), &json!(4), &json!(2)]
    );
    assert_eq!(both[4]["story_status"], "new");

    let stored = sandbox.read("s");
    assert_eq!(
        sandbox
            .rows(&format!("stories examples/days/tuesday.csv examples/days/monday.csv {DAILY}")),
        both
    );
    sandbox.write("empty.csv", "date,title,text\n");
    assert!(sandbox.rows(&format!("stories empty.csv {DAILY}")).is_empty());
    sandbox.ok(&format!("stories empty.csv {DAILY} -o r.xlsx --report r.html"));
    assert_eq!(sandbox.read("s"), stored);
    assert!(!String::from_utf8_lossy(&stored).contains("消防車14台"));
}

#[test]
fn late_articles_join_and_no_story_retires() {
    let sandbox = Sandbox::new();
    let tuesday = sandbox.rows(&format!("stories examples/days/tuesday.csv {DAILY}"));
    assert_eq!(
        sandbox.rows(&format!("stories examples/days/monday.csv {DAILY}"))[0]["story"],
        tuesday[0]["story"]
    );
    for (month, text) in (6..).zip(news(&["spo"]).iter().take(4)) {
        sandbox.write_rows(
            "later.jsonl",
            [json!({ "date": format!("2026-{month:02}-20"), "text": text })],
        );
        assert!(
            sandbox.rows(&format!("stories later.jsonl {DAILY}"))[0]["story"].as_u64() >= Some(12)
        );
    }
    assert!(sandbox.ok("rename s").stdout.contains("製紙"));
}

#[test]
fn a_mistyped_year_retires_and_joins_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write_rows("typo.jsonl", [json!({ "date": "2062-04-06", "text": news(&["spo"])[0] })]);
    let clean = sandbox.rows("stories examples/days/monday.csv");
    let mixed = sandbox.rows(&format!("stories examples/days/monday.csv typo.jsonl {DAILY}"));
    assert_eq!(groups(&mixed, "story"), groups(&clean, "story"));
    sandbox.write_rows("typo.jsonl", [json!({ "date": "2062-04-07", "text": news(&["spo"])[1] })]);
    sandbox.ok(&format!("stories typo.jsonl {DAILY}"));
    let tuesday = sandbox.rows(&format!("stories examples/days/tuesday.csv {DAILY}"));
    assert_eq!(tuesday[0]["story"], mixed[0]["story"]);
    assert_eq!(tuesday[0]["story_status"], "continuing");
}

#[test]
fn a_forgotten_continue_loses_no_history() {
    let sandbox = Sandbox::new();
    (0..2).for_each(|_| _ = sandbox.ok("stories examples/days/monday.csv --save s"));
    let before = sandbox.read("s");
    sandbox.refuses("stories examples/days/tuesday.csv --save s", &["earlier stories"]);
    assert_eq!(sandbox.read("s"), before);
}

#[test]
fn renames_and_merges_last() {
    let sandbox = Sandbox::new();
    let monday = sandbox.rows(&format!("stories examples/days/monday.csv {DAILY}"));
    let [fire, tax] = [0, 2].map(|at| monday[at]["story"].as_u64().unwrap());
    sandbox.ok(&format!("merge s {fire} {tax}"));
    sandbox.ok(&format!("rename s {}=県内の動き", fire.min(tax)));
    let row = &sandbox.rows(&format!("stories examples/days/tuesday.csv {DAILY}"))[0];
    assert_eq!((&row["story"], &row["story_title"]), (&json!(fire.min(tax)), &json!("県内の動き")));
}

#[test]
fn a_wrong_file_is_refused_by_name_and_left_as_it_is() {
    let sandbox = Sandbox::new();
    let stored = sandbox.read("tests/fixtures/v1.stories");
    let newer = [&stored[..8], &[9], &stored[9..]].concat();
    for (bytes, cause) in [
        (stored[..stored.len() / 2].to_vec(), "cut short"),
        (newer, "version 9"),
        (sandbox.read("tests/fixtures/v1.model"), "model"),
    ] {
        sandbox.write("s", &bytes);
        sandbox.refuses(&format!("stories examples/desk.csv {DAILY}"), &["s: ", cause]);
        assert_eq!(sandbox.read("s"), bytes);
    }
    sandbox.refuses("stories examples/desk.csv --continue typo --save other", &["typo"]);
}

#[test]
fn a_version_1_stories_file_still_goes_on() {
    let sandbox = Sandbox::new();
    let expected = parse_rows(
        &String::from_utf8(sandbox.read("tests/fixtures/v1-stories-expected.jsonl")).unwrap(),
    );
    let found =
        sandbox.rows("stories examples/days/monday.csv --continue tests/fixtures/v1.stories");
    ["story", "story_title", "story_size"]
        .into_iter()
        .for_each(|key| assert_eq!(column(&found, key), column(&expected, key)));
    assert_eq!(
        sandbox.rows("stories examples/days/tuesday.csv --continue tests/fixtures/v1.stories")[0]["story"],
        expected[0]["story"]
    );
}

#[test]
fn a_version_2_stories_file_keeps_its_names_and_counts_its_articles_once() {
    let sandbox = Sandbox::new();
    let days = "examples/days/monday.csv examples/days/tuesday.csv";
    let rows = sandbox.rows(&format!("stories {days} --continue tests/fixtures/v2.stories"));
    let keys = ["story_title", "story_size", "story_growth"];
    assert_eq!(json!(keys.map(|key| &rows[0][key])), json!(["製紙火災", 4, 2]));
}

#[test]
fn undated_rows_are_grouped_and_counted() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.csv",
        String::from_utf8(sandbox.read("examples/desk.csv")).unwrap().replacen("2026-04-06", "", 1),
    );
    assert!(sandbox.ok("stories a.csv").stderr.contains("1 undated"));
    assert_eq!(sandbox.rows("stories a.csv")[0]["story_size"], 4);
}

#[test]
fn the_clipping_opens_by_category_and_story_with_japanese_headings() {
    let sandbox = Sandbox::new();
    sandbox.ok("cluster examples/desk.csv --teach category --save m");
    sandbox.ok("stories examples/desk.csv --model m -o clip.xlsx --lang ja");
    let rows = sandbox.grid("clip.xlsx");
    assert_eq!(
        (&rows[0][..5], rows.len()),
        (&["カテゴリ", "ストーリー", "新着", "記事数", "見出し"].map(String::from)[..], 21)
    );
    assert_eq!(rows[1..].chunk_by(|a, b| a[0] == b[0]).count(), 4);
    assert!(rows.iter().filter(|row| row[4].contains("製紙")).all(|row| row[0] == "災害"));
}

#[test]
fn stories_are_scored_gated_and_ranked() {
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox.json("eval examples/desk.csv --stories --labels story --min story_f1=0.9")["story_f1"],
        1.0
    );
    assert_eq!(
        sandbox.run("eval examples/desk.csv --stories --labels category --min story_f1=0.9").code,
        1
    );
    let ranking = sandbox
        .json("compare examples/desk.csv --stories --labels story --vary stories.tightness=1,0");
    assert_eq!(ranking["runs"][0]["name"], "default stories.tightness=0");
}

proptest! {
    #![proptest_config(Config { cases: 6, rng_seed: RngSeed::Fixed(0), failure_persistence: None, ..Config::default() })]

    #[test]
    fn order_and_threads_change_no_story_and_no_topic(texts in Just(news(&TOPICS)).prop_shuffle(), threads in 1..5u8) {
        let sandbox = Sandbox::new();
        sandbox.write_texts("a.jsonl", &texts);
        for (command, key) in [("stories --tightness -1", "story"), ("cluster", "cluster"), ("cluster -k 7 --set sampling.max_articles=40", "cluster")] {
            let [shuffled, sorted] = [format!("a.jsonl --threads {threads}"), "news".to_owned()].map(|input| groups(&sandbox.rows(&format!("{command} {input}")), key));
            prop_assert!(!sorted.is_empty());
            prop_assert_eq!(shuffled, sorted);
        }
    }
}
