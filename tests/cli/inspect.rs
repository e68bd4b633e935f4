use crate::sandbox::*;
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};

fn distinct_terms(row: &Value) -> BTreeSet<&str> {
    list(&row["terms"]).iter().map(|term| term.as_str().unwrap()).collect()
}

#[test]
fn vocab_is_each_presets_filter_applied_to_its_terms() {
    let sandbox = Sandbox::new();
    for preset in ["count-filter", "idf-filter"] {
        let passes = |df: u32| match preset {
            "count-filter" => (4..8).contains(&df),
            _ => df >= 2 && (60.0 / f64::from(df)).ln() >= 1.5,
        };
        let articles = sandbox.rows(&format!("tokenize --config {preset}"));
        let mut dfs = BTreeMap::<&str, u32>::new();
        articles
            .iter()
            .flat_map(distinct_terms)
            .for_each(|term| *dfs.entry(term).or_default() += 1);
        let (kept, dropped): (Vec<_>, Vec<_>) = dfs.into_iter().partition(|&(_, df)| passes(df));

        let rows = sandbox.rows(&format!("vocab --config {preset} --matrix m.mtx"));
        assert_eq!(rows.len(), kept.len());
        for (index, (row, &(term, df))) in rows.iter().zip(&kept).enumerate() {
            assert_eq!(
                [&row["index"], &row["term"], &row["df"]],
                [&json!(index), &json!(term), &json!(df)]
            );
            assert!((row["idf"].as_f64().unwrap() - (60.0 / f64::from(df)).ln()).abs() < 1e-12);
        }
        let rows = sandbox.rows(&format!("vocab --config {preset} --dropped"));
        assert_eq!(
            column(&rows, "term"),
            dropped.iter().map(|&(term, _)| term).collect::<Vec<_>>()
        );
        assert!(rows.iter().all(
            |row| (row["dropped_by"] == "vocabulary.min_df") == (row["df"].as_u64() < Some(4))
        ));

        let mut cells = Vec::new();
        for (article, terms) in (1..).zip(articles.iter().map(distinct_terms)) {
            let held = (1..).zip(&kept).filter(|(_, (term, _))| terms.contains(term));
            cells.extend(held.map(|(column, _)| format!("{article} {column} 1\n")));
        }
        let header = format!(
            "%%MatrixMarket matrix coordinate real general\n60 {} {}\n",
            kept.len(),
            cells.len()
        );
        assert_eq!(String::from_utf8(sandbox.read("m.mtx")).unwrap(), header + &cells.concat());
    }
}

#[test]
fn dropped_lists_the_users_stop_words() {
    let mut rows = Sandbox::new().rows("vocab --dropped --set tokenizer.stop_words=映画");
    rows.retain(|row| row["dropped_by"] != "too rare");
    assert_eq!(
        (rows.len(), &rows[0]["term"], &rows[0]["dropped_by"]),
        (1, &json!("映画"), &json!("tokenizer.stop_words"))
    );
}

#[test]
fn explain_agrees_with_cluster_and_shows_which_way_each_term_pulls() {
    let sandbox = Sandbox::new();
    sandbox.write("news/z.txt", "投手が試合で優勝を決め、選手は映画を見た。");
    let (row, explained) = (&sandbox.rows("cluster -k 3")[60], sandbox.json("explain z.txt -k 3"));
    for key in ["id", "cluster", "second", "fit"] {
        assert_eq!(explained[key], row[key]);
    }
    let terms = list(&explained["terms"]);
    let pull = |term: &str| {
        terms.iter().find(|row| row["term"] == term).unwrap()["pull"].as_f64().unwrap()
    };
    assert!(pull("投手") > 0.0 && pull("映画") < 0.0);
    let length: f64 = list(&explained["vector"]).iter().map(|x| x.as_f64().unwrap().powi(2)).sum();
    assert!((length - 1.0).abs() < 0.01);
}

#[test]
fn search_gives_every_use_of_a_word_under_its_articles_cluster() {
    let sandbox = Sandbox::new();
    let (hits, articles) = (sandbox.rows("search 優勝"), sandbox.rows("cluster"));
    assert_eq!(hits.len(), news(&TOPICS).concat().matches("優勝").count());
    assert!(hits.iter().map(|hit| hit["cluster"].as_u64()).is_sorted());
    for hit in hits {
        assert_eq!(
            articles.iter().find(|row| row["id"] == hit["id"]).unwrap()["cluster"],
            hit["cluster"]
        );
    }
}

#[test]
fn completions_the_man_page_and_the_licences_are_built_in() {
    let sandbox = Sandbox::new();
    assert!(sandbox.ok("completions bash").stdout.contains("--save-baseline"));
    assert!(sandbox.ok("man cluster").stdout.contains("\\-\\-continue"));
    let licences = sandbox.ok("licenses").stdout;
    for name in [
        "mecab-ipadic",
        "paraphrase-multilingual-MiniLM",
        "Mike Bostock",
        "linfa",
        "The shiwake contributors",
    ] {
        assert!(licences.contains(name), "{name}");
    }
}
