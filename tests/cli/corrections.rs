//! What the user has taught and decided lasts.

use crate::sandbox::*;
use serde_json::{Value, json};
use shiwake::{ClusterOptions, Export, Input, Model, Report, Session};

/// Saves a free model as `m`, with two of its three topics named, and gives the articles' clusters.
fn named(sandbox: &Sandbox) -> Vec<Value> {
    let clusters = sandbox.clusters("cluster news --save m");
    sandbox.ok(&format!("rename m {}=経済 {}=運動", clusters[20], clusters[40]));
    clusters
}

fn moved(before: &[Value], after: &[Value]) -> usize {
    before.iter().zip(after).filter(|(old, new)| old != new).count()
}

fn write_day(sandbox: &Sandbox, rows: &[(&str, &str)]) {
    sandbox.write_rows(
        "day.jsonl",
        rows.iter().map(|(text, label)| json!({ "text": text, "部": label })),
    );
}

#[test]
fn one_correction_is_enough_and_moves_only_its_like() {
    let sandbox = Sandbox::new();
    let before = named(&sandbox);
    let text = &news(&["spo"])[0];
    write_day(&sandbox, &[(text, "経済")]);
    sandbox.write_texts("next.jsonl", &[text.split_once('\n').unwrap().1]);
    assert_eq!(sandbox.clusters("assign next.jsonl --model m")[0], before[40]);
    sandbox.ok("cluster day.jsonl --continue m --teach 部 --save m");
    assert_eq!(sandbox.clusters("assign next.jsonl --model m")[0], before[20]);
    assert!(moved(&before, &sandbox.clusters("assign news --model m")) <= 2);
}

#[test]
fn a_word_that_the_model_never_saw_can_decide() {
    let sandbox = Sandbox::new();
    named(&sandbox);
    sandbox.write_texts("next.jsonl", &["噴火と溶岩"]);
    assert_eq!(sandbox.clusters("assign next.jsonl --model m"), [Value::Null]);
    write_day(&sandbox, &[("火山が噴火し、溶岩が流れた", "災害"), ("噴火で溶岩と火山灰", "災害")]);
    sandbox.ok("cluster day.jsonl --continue m --teach 部 --save m");
    let found = &sandbox.rows("assign next.jsonl --model m")[0];
    assert_eq!((&found["cluster_name"], &found["novel"]), (&json!("災害"), &json!(false)));
}

#[test]
fn a_topic_with_no_news_stays_whether_or_not_the_model_is_fitted_again() {
    for settings in ["", "--seed 1"] {
        let sandbox = Sandbox::new();
        let before = named(&sandbox);
        sandbox
            .ok(&format!("cluster news/entame_* news/keizai_* --continue m --save m {settings}"));
        let sport = sandbox.rows("assign news/spo_* --model m");
        let kept = sport
            .iter()
            .filter(|row| row["cluster"] == before[40] && row["cluster_name"] == "運動");
        assert!(kept.count() >= 18, "{settings}");
    }
}

#[test]
fn a_new_subject_among_a_few_articles_becomes_a_topic() {
    let sandbox = Sandbox::new();
    let before = sandbox.clusters("cluster news/entame_* news/keizai_* --save m");
    let result = sandbox.json("cluster news/spo_0* news/spo_1[0-5]* --continue m --save m");
    assert!(!list(&result["new"]).is_empty() && result["documents"][0].get("confidence").is_none());
    assert!(moved(&before, &sandbox.clusters("assign news/entame_* news/keizai_* --model m")) <= 2);
    sandbox.ok("cluster news --save m");
}

#[test]
fn a_smaller_k_takes_only_unnamed_topics() {
    let sandbox = Sandbox::new();
    let before = named(&sandbox);
    sandbox.refuses("cluster --continue m -k 1", &["-k", "2 topics"]);
    assert_eq!(
        column(list(&sandbox.json("cluster --continue m -k 2")["gone"]), "id"),
        [before[0].clone()]
    );
}

#[test]
fn a_save_that_would_discard_decisions_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.ok("cluster -k 4 --save m");
    sandbox.ok("cluster --save m");
    let mut stale = Model::load(sandbox.path("m")).unwrap();
    sandbox.ok("merge m 0 1");
    let merged = sandbox.read("m");
    sandbox.refuses("cluster --save m", &["merges", "--continue"]);
    stale.rename(&[(0, "別の名")]).unwrap();
    assert!(stale.save(sandbox.path("m")).is_err());
    assert_eq!(sandbox.read("m"), merged);
    sandbox.ok("cluster --continue m --split 0 --save next");
    sandbox.ok("cluster --continue next --save m");
}

#[test]
fn the_library_writes_over_no_input_example_or_model() {
    let sandbox = Sandbox::new();
    let texts = news(&TOPICS);
    [("a", 0), ("b", 20)]
        .iter()
        .for_each(|&(name, at)| sandbox.write(&format!("lessons/{name}/1.txt"), &texts[at]));
    sandbox.ok("cluster --save model.csv");
    let teach = Some(sandbox.path("lessons").display().to_string());
    let options = ClusterOptions { teach, ..ClusterOptions::default() };
    let fit = Session::default().cluster(Input::paths([sandbox.path("news")]), &options).unwrap();
    for name in ["news/spo_01.txt", "lessons/a/1.txt", "model.csv"] {
        let (path, before) = (sandbox.path(name), sandbox.read(name));
        assert!(
            fit.write_file(&path).is_err() && fit.write_report(&path, &Default::default()).is_err()
        );
        assert_eq!(sandbox.read(name), before);
    }
    sandbox.refuses("cluster --teach lessons -o lessons/a/1.txt --save m", &["1.txt"]);
    sandbox.refuses("cluster -o figure.svg", &[".svg"]);
    assert!(!sandbox.path("m").exists());
}

#[test]
fn an_edit_leaves_a_linked_backup_as_it_was() {
    let sandbox = Sandbox::new();
    sandbox.ok("cluster --save m");
    std::fs::hard_link(sandbox.path("m"), sandbox.path("backup")).unwrap();
    let before = sandbox.read("m");
    sandbox.ok("rename m 0=新名");
    assert!(sandbox.read("backup") == before && sandbox.read("m") != before);
}

#[test]
fn old_models_can_be_corrected_and_fitted_again() {
    for name in ["v1", "v1-classic", "v2", "v3"] {
        let sandbox = Sandbox::new();
        sandbox.write("m", sandbox.read(&format!("tests/fixtures/{name}.model")));
        let articles = "tests/fixtures/v1-articles.jsonl";
        let before = sandbox.clusters(&format!("assign {articles} --model m"));
        let names = |sandbox: &Sandbox| {
            let model = Model::load(sandbox.path("m")).unwrap();
            let given = model.clusters().iter().filter(|cluster| cluster.named_by_user);
            given
                .map(|cluster| (cluster.id, cluster.name.clone()))
                .collect::<std::collections::BTreeSet<_>>()
        };
        let given = names(&sandbox);
        write_day(&sandbox, &[("火山が噴火し、溶岩が流れた", "火山")]);
        assert_eq!(
            sandbox.rows("cluster day.jsonl --continue m --teach 部 --save m")[0]["cluster_name"],
            "火山"
        );
        assert_eq!(sandbox.clusters(&format!("assign {articles} --model m")), before, "{name}");
        sandbox.ok(&format!("cluster news {articles} --continue m --seed 1 --save m"));
        assert!(
            names(&sandbox).is_superset(&given) && names(&sandbox).len() == given.len() + 1,
            "{name}"
        );
    }
}

#[test]
fn a_novel_article_has_no_high_confidence() {
    let sandbox = Sandbox::new();
    sandbox.ok("cluster news/entame_* news/keizai_* --teach prefix --save m");
    let sport = sandbox.rows("assign news/spo_* --model m");
    let novel: Vec<_> = sport.iter().filter(|row| row["novel"] == true).collect();
    assert!(novel.len() >= 12 && novel.iter().all(|row| row["confidence"].as_f64() <= Some(0.5)));
}

#[test]
fn a_result_that_is_read_again_keeps_the_user_s_own_story_column() {
    let sandbox = Sandbox::new();
    let own = column(&sandbox.rows("cluster examples/desk.csv"), "story");
    sandbox.ok("cluster examples/desk.csv -o r.csv");
    assert_eq!(column(&sandbox.rows("cluster r.csv --teach category"), "story"), own);
}

#[test]
fn assign_gives_one_answer_in_every_format() {
    let sandbox = Sandbox::new();
    sandbox.ok("cluster --save m");
    let texts = news(&["spo"]);
    sandbox.write_rows(
        "a.jsonl",
        [0, 1, 2, 1]
            .iter()
            .enumerate()
            .map(|(at, &text)| json!({ "id": at % 2, "text": texts[text] })),
    );
    assert_eq!(sandbox.rows("assign a.jsonl --model m")[3]["duplicate_of"], "a.jsonl:2");
    assert!(sandbox.ok("assign a.jsonl --model m --format csv").stdout.contains("a.jsonl:2"));
    sandbox.write("empty.csv", "text\n");
    sandbox.ok("assign empty.csv --model m -o r.xlsx");
    assert!(sandbox.read("r.xlsx").starts_with(b"PK"));
    sandbox.refuses("eval examples/desk.csv --labels story --stories -k 3", &["-k"]);
}

#[test]
fn labels_that_come_back_inside_a_result_undo_no_split() {
    let sandbox = Sandbox::new();
    sandbox.ok("cluster examples/desk.csv --teach category --save m -o r.csv");
    let split = sandbox.clusters("cluster examples/desk.csv --continue m --split 0 --save m");
    assert_eq!(sandbox.clusters("cluster r.csv --continue m --teach category"), split);
}

#[test]
fn a_dropped_topic_stays_out_and_one_with_no_article_takes_none() {
    let sandbox = Sandbox::new();
    sandbox
        .write("c.toml", "[topics]\n\"経済\" = [\"株価\", \"企業\"]\n\"宇宙\" = [\"火星探査機\"]");
    let names = |flags: &str| {
        column(&sandbox.rows(&format!("cluster --config c.toml {flags}")), "cluster_name")
    };
    assert!(!names("--save m").contains(&json!("宇宙")));
    sandbox.ok(&format!("drop m {}", sandbox.clusters("assign news --model m")[20]));
    assert!(!names("--continue m").contains(&json!("経済")));
}
