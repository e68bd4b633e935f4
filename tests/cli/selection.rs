//! `--match`, `--since`, `--until` and `--where`.

use crate::sandbox::*;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};
use shiwake::TextQuery;

#[test]
fn files_and_a_desk_answer_the_table_of_queries_alike() {
    let table: Value = serde_json::from_str(include_str!("../queries.json")).unwrap();
    let sandbox = Sandbox::with_desk(&[]);
    sandbox.write_texts(
        "a.jsonl",
        &list(&table["texts"]).iter().filter_map(Value::as_str).collect::<Vec<_>>(),
    );
    sandbox.ok("desk update d a.jsonl");
    for (query, ids) in table["matches"].as_object().unwrap() {
        for command in ["desk list d", "stories a.jsonl --continue tests/fixtures/v1.stories"] {
            assert_eq!(
                column(&sandbox.rows(&format!("{command} --match '{query}'")), "id"),
                list(ids),
                "{query}"
            );
        }
    }
    for (query, fault) in table["faults"].as_object().unwrap() {
        let (place, cause) = (format!("character {} ", fault[0]), fault[1].as_str().unwrap());
        sandbox.refuses(&format!("cluster a.jsonl --match '{query}'"), &["--match", &place, cause]);
    }
}

#[test]
fn a_selection_gives_what_a_file_of_just_those_articles_gives() {
    let sandbox = Sandbox::new();
    sandbox.ok("cluster news --save m");
    let rows: Vec<Value> = (news(&TOPICS).iter().enumerate())
        .map(|(n, text)| json!({ "id": n, "text": text, "date": format!("2026-0{}-15", 1 + n % 6), "desk": n / 20, "版": (["朝刊", "夕刊"][n % 2]) }))
        .collect();
    let is_wanted = |row: &&Value| {
        row["版"] == "朝刊" && ("2026-02".."2026-06").contains(&row["date"].as_str().unwrap())
    };
    sandbox.write_rows("all.jsonl", rows.clone());
    sandbox.write_rows("some.jsonl", rows.iter().filter(is_wanted).cloned());
    for command in [
        "cluster",
        "stories",
        "assign --model m",
        "tokenize",
        "vocab",
        "eval --labels desk",
        "search 発表",
        "similar 2",
        "explain 2",
    ] {
        let [selected, alone] =
            ["all.jsonl --since 2026年2月 --until 2026/5 --where 版=朝刊", "some.jsonl"].map(
                |input| {
                    let mut rows = sandbox.rows(&format!("{command} {input}"));
                    rows.iter_mut()
                        .filter_map(Value::as_object_mut)
                        .for_each(|row| row.retain(|key, _| !key.starts_with("source_")));
                    rows
                },
            );
        assert!(!alone.is_empty() && selected == alone, "{command}");
    }
}

#[test]
fn both_days_are_included_and_an_outlet_is_chosen_exactly() {
    let sandbox = Sandbox::with_desk(&[]);
    let rows = [
        ("2026-03-31", "朝凪新聞"),
        ("2026-04-01", "信濃朝凪新聞"),
        ("2026-04-30", "朝凪新聞デジタル"),
        ("", "湾岸放送"),
    ];
    sandbox.update(rows.iter().enumerate().map(|(id, (date, outlet))| json!({ "id": id, "date": date, "outlet": outlet, "title": format!("火災の記事 {id}") })));
    for (flags, ids) in [
        ("--since 2026-04-01 --until 2026-04-30", &[1, 2][..]),
        ("--until 2026-03", &[0]),
        ("--since 2026", &[0, 1, 2]),
        ("--where outlet=朝凪新聞", &[0, 2]),
        ("--where outlet=朝凪新聞 --where Outlet=湾岸放送 --match 火災", &[0, 2, 3]),
    ] {
        for command in ["desk list d", "tokenize d", "tokenize rows.jsonl"] {
            assert_eq!(
                column(&sandbox.rows(&format!("{command} {flags}")), "id"),
                ids,
                "{command} {flags}"
            );
        }
    }
}

#[test]
fn a_selection_that_is_wrong_or_matches_nothing_says_so() {
    let sandbox = Sandbox::with_desk(&["examples/desk.csv"]);
    for input in ["d", "examples/desk.csv"] {
        sandbox.refuses(&format!("cluster {input} --match 隕石"), &["no article matches"]);
        sandbox
            .refuses(&format!("stories {input} --where 分野=経済"), &["--where 分野", "category"]);
    }
    sandbox.refuses("desk list d --where 分野=経済", &["--where 分野"]);
    sandbox.refuses("desk list d --since 2026-13", &["--since 2026-13"]);
    sandbox.refuses("desk list d --since 2026-05 --until 2026-04", &["after"]);
    assert!(sandbox.ok("desk list d --match 隕石 --quiet").stderr.contains("no article matches"));
}

/// A query as text, and whether each of the sixteen sets of its four words matches it.
fn query() -> impl Strategy<Value = (String, u16)> {
    let word = (0..4usize).prop_map(|at| {
        (["雪", "Ａi", "地震", "\"a b\""][at].to_owned(), [0xAAAA, 0xCCCC, 0xF0F0, 0xFF00][at])
    });
    word.prop_recursive(4, 16, 2, |part| {
        prop_oneof![
            part.clone().prop_map(|(text, sets)| (format!("-{text}"), !sets)),
            (part.clone(), part.clone())
                .prop_map(|(a, b)| (format!("({} {})", a.0, b.0), a.1 & b.1)),
            (part.clone(), part).prop_map(|(a, b)| (format!("({} OR {})", a.0, b.0), a.1 | b.1)),
        ]
    })
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(0), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_query_has_the_truth_table_of_its_parts((text, sets) in query()) {
        let query: TextQuery = text.parse().unwrap();
        for set in 0..16 {
            let words = ["大雪", "AI", "地震", "Ａ　B"].into_iter().enumerate().filter(|(at, _)| set >> at & 1 == 1);
            let article: Vec<&str> = words.map(|(_, word)| word).collect();
            prop_assert_eq!(query.matches(&article.join("、")), sets >> set & 1 == 1);
        }
    }

    #[test]
    fn no_query_causes_a_panic(text in "[-()\" 　ORa雪]{0,80}") {
        prop_assert!(text.parse::<TextQuery>().err().is_none_or(|message| message.contains("at character")));
    }
}
