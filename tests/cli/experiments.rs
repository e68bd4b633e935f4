use crate::sandbox::*;
use serde_json::{Value, json};

const WORSE: &str = "--set embedding.meaning=false --set vocabulary.min_df=15";

#[test]
fn the_default_and_both_presets_hold_their_baselines() {
    let sandbox = Sandbox::new();
    for config in ["default", "count-filter", "idf-filter"] {
        // The presets wander with the last bit of a sum, which differs between processors.
        let tolerance = if config == "default" { 0.01 } else { 0.05 };
        let gate = format!("--baseline tests/baselines/{config}.json --tolerance {tolerance}");
        assert_eq!(
            sandbox.json(&format!("eval --labels prefix --config {config} {gate}"))["gate"]["passed"],
            true
        );
    }
}

#[test]
fn the_gate_fails_on_a_worse_config_and_says_what_moved() {
    let sandbox = Sandbox::new();
    sandbox.ok("eval --labels prefix --min accuracy=0.9 --save-baseline base.json");
    let saved = sandbox.read("base.json");
    let run = sandbox.run(&format!(
        "eval --labels prefix --baseline base.json --save-baseline base.json {WORSE}"
    ));
    assert_eq!(run.code, 1);
    assert!(
        run.stdout.contains("v_measure fell from")
            && run.stdout.contains("moved since the baseline")
    );
    assert_eq!(sandbox.read("base.json"), saved);
    assert_eq!(sandbox.run(&format!("eval --labels prefix --min accuracy=0.9 {WORSE}")).code, 1);
}

#[test]
fn a_baseline_repeats_its_k_and_seeds_and_follows_a_corpus_that_moves() {
    let sandbox = Sandbox::new();
    let first =
        sandbox.json("eval --labels prefix -k 5 --seed 7 --seeds 2 --save-baseline base.json");
    assert_eq!(
        (column(list(&first["seeds"]), "seed"), &first["seeds"][0]["k"]),
        (vec![json!(7), json!(8)], &json!(5))
    );
    std::fs::rename(sandbox.path("news"), sandbox.path("moved")).unwrap();
    assert_eq!(
        sandbox.json("eval moved --labels prefix --baseline base.json")["seeds"],
        first["seeds"]
    );
}

#[test]
fn a_baseline_does_not_override_the_k_of_the_config_under_test() {
    let sandbox = Sandbox::new();
    sandbox.write("k.toml", "[clustering]\nk = 20");
    assert_eq!(
        sandbox
            .run("eval --labels prefix --config k.toml --baseline tests/baselines/default.json")
            .code,
        1
    );
}

#[test]
fn a_baseline_of_another_corpus_or_a_later_release_is_refused() {
    let sandbox = Sandbox::new();
    let stored = String::from_utf8(sandbox.read("tests/baselines/default.json")).unwrap();
    sandbox.write("newer.json", stored.replace("\"version\": 1", "\"version\": 2"));
    sandbox.write("cut.json", &stored[..200]);
    sandbox.refuses("eval --labels prefix --baseline newer.json", &["newer.json", "version 2"]);
    sandbox.refuses(
        "eval --labels prefix --baseline cut.json",
        &["cut.json", "not a shiwake baseline"],
    );
    sandbox.write("news/spo_01.txt", "別の試合の記事");
    sandbox.refuses(
        "eval --labels prefix --baseline tests/baselines/default.json",
        &["another corpus"],
    );
}

#[test]
fn a_version_1_baseline_still_opens() {
    let flags = "--labels label --baseline tests/fixtures/v1-baseline.json --tolerance 1";
    let result = Sandbox::new().json(&format!("eval tests/fixtures/v1-articles.jsonl {flags}"));
    assert_eq!((list(&result["seeds"]).len(), &result["seeds"][0]["k"]), (2, &json!(4)));
}

#[test]
fn labels_come_from_folders_prefixes_or_a_field_and_unclustered_articles_count_against() {
    let sandbox = Sandbox::new();
    let mut texts = news(&TOPICS);
    texts[0].clear();
    for (i, text) in texts.iter().enumerate() {
        sandbox.write(
            &format!("sorted/{}/{}/{}-{i:02}.txt", TOPICS[i / 20], 2020 + i / 10, TOPICS[i / 20]),
            text,
        );
    }
    sandbox.write_rows(
        "rows.jsonl",
        texts.iter().enumerate().map(|(i, text)| json!({"text": text, "Desk": TOPICS[i / 20]})),
    );
    let results = ["sorted --labels folder", "sorted --labels prefix", "rows.jsonl --labels desk"];
    let results = results.map(|source| sandbox.json(&format!("eval {source} --seeds 1")));
    let clusters = sandbox.clusters("cluster rows.jsonl -k 3");
    let right: usize = clusters.chunks(20).map(|topic| majority(topic).1).sum();
    for result in results {
        assert_eq!(
            (&result["confusion"]["labels"], &result["unclustered"]),
            (&json!(TOPICS), &json!(1))
        );
        assert_eq!(result["accuracy"], right as f64 / 60.0);
        assert_eq!(list(&result["misplaced"]).len(), 60 - right);
    }
}

#[test]
fn compare_ranks_a_grid_by_the_scores_that_eval_gives_and_writes_the_winner() {
    let sandbox = Sandbox::new();
    let grid = "--vary vocabulary.min_df=15,2,99 --vary tokenizer.compounds=both,off";
    let result =
        sandbox.json(&format!("compare --labels prefix --seeds 2 {grid} --write-best best.toml"));
    let runs = list(&result["runs"]);
    assert_eq!((runs.len(), list(&result["failed"]).len()), (4, 2));
    let score = |run: &Value| run["scores"]["v_measure"]["mean"].clone();
    assert!(runs.iter().map(|run| score(run).as_f64()).is_sorted_by(|a, b| a >= b));
    for run in runs {
        let settings = run["settings"].as_object().unwrap().iter();
        let flags: String = settings.map(|(key, value)| format!(" --set {key}={value}")).collect();
        assert_eq!(
            sandbox.json(&format!("eval --labels prefix --seeds 2{flags}"))["v_measure"],
            score(run)
        );
    }
    assert_eq!(
        sandbox.json("eval --labels prefix --seeds 2 --config best.toml")["v_measure"],
        score(&runs[0])
    );
    assert_eq!(runs[3]["within_noise"], false);
}

#[test]
fn without_labels_compare_gives_coherence_stability_and_agreement() {
    let result = Sandbox::new()
        .json("compare --config default --config idf-filter --config config/default.toml -k 3");
    assert_eq!(result["metrics"], json!(["coherence", "stability"]));
    let runs = list(&result["runs"]);
    let place = |name: &str| runs.iter().position(|run| run["name"] == name).unwrap();
    let (default, twin, classic) =
        (place("default"), place("config/default.toml"), place("idf-filter"));
    assert_eq!(result["agreement"][default][twin], 1.0);
    assert!(result["agreement"][default][classic].as_f64() < Some(0.9));
    let stability = |run: usize| runs[run]["scores"]["stability"]["mean"].as_f64();
    assert!(stability(default) > stability(classic));
}
