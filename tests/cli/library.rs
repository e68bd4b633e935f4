//! The library gives what the command line gives, and each piece of logic gives one answer.

use crate::sandbox::*;
use serde_json::json;
use shiwake::{ClusterOptions, Config, Error, Input, Model, Observer, Session};
use std::sync::Arc;

#[test]
fn the_library_gives_the_command_line_s_clusters() {
    let fit = shiwake::fit(&news(&TOPICS), &Config::default()).unwrap();
    let clusters: Vec<_> = fit.assignments().iter().map(|found| json!(found.cluster)).collect();
    assert_eq!(clusters, Sandbox::new().clusters("cluster"));
}

#[test]
fn an_observer_can_cancel_and_errors_name_no_flag() {
    struct Impatient;
    impl Observer for Impatient {
        fn is_cancelled(&self) -> bool {
            true
        }
    }
    let cancelled = Session::default()
        .with_observer(Arc::new(Impatient))
        .cluster(Input::texts(&news(&TOPICS)), &ClusterOptions::default());
    assert!(matches!(cancelled, Err(Error::Cancelled)));
    let error = shiwake::fit(&["野球の試合"], Config::default().set("clustering.k", "5").unwrap())
        .unwrap_err()
        .to_string();
    assert!(error.contains("`k`") && !error.contains("-k"), "{error}");
}

#[test]
fn eval_and_cluster_agree_past_the_sampling_limit() {
    let (sandbox, flags) = (Sandbox::new(), "-k 5 --set sampling.max_articles=25");
    assert_eq!(
        sandbox.clusters(&format!("eval --labels prefix {flags}")),
        sandbox.clusters(&format!("cluster {flags}"))
    );
    let names = |clusters: &serde_json::Value| {
        list(clusters)
            .iter()
            .map(|cluster| cluster["name"].to_string())
            .collect::<std::collections::BTreeSet<_>>()
    };
    assert_eq!(
        names(&sandbox.json(&format!("eval --labels prefix {flags}"))["confusion"]["clusters"]),
        names(&sandbox.json(&format!("cluster {flags}"))["clusters"])
    );
}

#[test]
fn vocab_keeps_the_terms_that_the_fit_uses() {
    let sandbox = Sandbox::new();
    let kept = column(&sandbox.rows("vocab"), "term");
    let terms = sandbox.rows("explain keizai_01.txt");
    assert!(terms.iter().any(|term| !term["dropped_by"].is_null()));
    assert!(terms.iter().all(|term| kept.contains(&term["term"]) == term["dropped_by"].is_null()));
}

#[test]
fn a_new_default_does_not_reach_an_old_model() {
    let path = format!("{ROOT}/tests/fixtures/v1.model");
    let (old, now) = (Model::load(path).unwrap(), Config::default());
    assert!(now.tokenizer.current_words && now.tokenizer.variants);
    for model in [Model::from_bytes(&old.to_bytes()).unwrap(), old.clone()] {
        assert_eq!(
            model
                .tokenizer()
                .unwrap()
                .tokenize(&["ガンダムと子ども"])
                .unwrap()
                .terms_of(0)
                .collect::<Vec<_>>(),
            ["ガン", "ダム", "ガンダム", "子ども"]
        );
        assert_eq!(
            (model.clusters(), model.assign(&news(&TOPICS)).unwrap()),
            (old.clusters(), old.assign(&news(&TOPICS)).unwrap())
        );
    }
    // A key that version 1 lacks must be fixed in its reader, or it would follow the default.
    let stored =
        String::from_utf8_lossy(&Sandbox::new().read("tests/fixtures/v1.model")).into_owned();
    let is_stored =
        |key: &str| stored.contains(&format!("\n{} = ", key.rsplit('.').next().unwrap()));
    let later: Vec<String> =
        now.entries().into_iter().map(|(key, _)| key).filter(|key| !is_stored(key)).collect();
    assert_eq!(
        later,
        ["reading.zone", "tokenizer.current_words", "tokenizer.variants", "stories.tightness"]
    );
}

#[test]
fn models_of_versions_2_and_3_still_give_their_results() {
    let sandbox = Sandbox::new();
    // Version 2 was blind to novel articles, and finds one here now.
    for (version, newly_novel) in [("v2", 1), ("v3", 0)] {
        let (found, expected) = sandbox.replay_model(version);
        for key in ["cluster", "cluster_name", "second", "subtopic", "subject"] {
            assert_eq!(column(&found, key), column(&expected, key), "{version}: {key}");
        }
        let (same, changed): (Vec<_>, Vec<_>) =
            found.iter().zip(&expected).partition(|(a, b)| a["novel"] == b["novel"]);
        assert!(
            changed.len() == newly_novel && changed.iter().all(|(now, _)| now["novel"] == true)
        );
        let confidence = |row: &serde_json::Value| row["confidence"].as_f64().unwrap();
        assert!(same.iter().all(|(a, b)| (confidence(a) - confidence(b)).abs() < 1e-3));
    }
}

#[test]
fn one_seed_claims_no_lead_and_the_best_config_is_short() {
    let sandbox = Sandbox::new();
    let result = sandbox.json(
        "compare --labels prefix --seeds 1 --vary vocabulary.min_df=2,3 --write-best best.toml",
    );
    assert_eq!(
        (&result["runs"][1]["within_noise"], &result["runs"][0]["scores"]["ari"]["spread"]),
        (&json!(null), &json!(null))
    );
    let best = String::from_utf8(sandbox.read("best.toml")).unwrap();
    assert!(best.contains("k = 3") && best.matches(" = ").count() == 2, "{best}");
}

#[test]
fn one_huge_row_leaves_every_row_with_its_nearest_centre_and_a_middling_cluster_has_no_arrows() {
    let sandbox = Sandbox::new();
    let values: Vec<f64> = (0..60).map(|at| f64::from(at * at % 97)).chain([3e6]).collect();
    sandbox.write(
        "t.csv",
        values
            .iter()
            .enumerate()
            .fold("店,売上\n".to_owned(), |csv, (at, value)| csv + &format!("店{at},{value}\n")),
    );
    let result = sandbox.json("table t.csv -k 4");
    let means: Vec<f64> = list(&result["clusters"])
        .iter()
        .map(|cluster| cluster["profile"][0]["mean"].as_f64().unwrap())
        .collect();
    for (row, value) in list(&result["documents"]).iter().zip(values) {
        assert!(
            means
                .iter()
                .all(|mean| (means[row["cluster"].as_u64().unwrap() as usize] - value).abs()
                    <= (mean - value).abs())
        );
    }
    sandbox.write("t.csv", "店,売上\nあ,10\nい,11\nう,50\nえ,51\nお,90\nか,91\n");
    assert_eq!(sandbox.rows("table t.csv -k 3")[2]["cluster_name"], "平均的");
}
