use crate::sandbox::*;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Write};

#[test]
fn assign_repeats_the_fit_exactly_and_needs_nothing_but_the_model() {
    let sandbox = Sandbox::new();
    sandbox.write("stop.txt", "優勝");
    for flags in
        ["--config idf-filter", "--config count-filter", "--set tokenizer.stop_words_file=stop.txt"]
    {
        let fitted = sandbox.rows(&format!("cluster --save m {flags}"));
        if flags.contains("stop.txt") {
            std::fs::remove_file(sandbox.path("stop.txt")).unwrap();
        }
        let assigned = sandbox.rows("assign news --model m");
        for key in ["id", "cluster", "cluster_name", "fit", "second"] {
            assert_eq!(column(&assigned, key), column(&fitted, key), "{flags}: {key}");
        }
    }
    let model = String::from_utf8_lossy(&sandbox.read("m")).into_owned();
    assert!(
        news(&TOPICS)
            .iter()
            .flat_map(|text| text.lines())
            .all(|line| line.is_empty() || !model.contains(line))
    );
}

#[test]
fn version_1_models_still_give_their_results() {
    let sandbox = Sandbox::new();
    for name in ["v1", "v1-classic"] {
        let (found, expected) = sandbox.replay_model(name);
        for key in ["id", "cluster", "cluster_name", "second", "novel"] {
            assert_eq!(column(&found, key), column(&expected, key), "{name}: {key}");
        }
        for (found, expected) in found.iter().zip(&expected) {
            assert!(
                (found["fit"].as_f64().unwrap() - expected["fit"].as_f64().unwrap()).abs() < 1e-3
            );
        }
    }
}

#[test]
fn a_cut_damaged_foreign_or_newer_model_is_refused() {
    let sandbox = Sandbox::new();
    let model = sandbox.read("tests/fixtures/v1.model");
    let changed = |at: usize| [&model[..at], &[model[at] + 1], &model[at + 1..]].concat();
    for (bytes, cause) in [
        (model[..10].to_vec(), "cut short"),
        (model[..model.len() - 1].to_vec(), "cut short"),
        (changed(40), "checksum"),
        ([&model[..8], &[9], &model[9..]].concat(), "version 9"),
        (b"hello".to_vec(), "not a shiwake model"),
    ] {
        sandbox.write("bad.model", bytes);
        sandbox.refuses("assign news --model bad.model", &["bad.model", cause]);
    }
}

#[test]
fn rename_changes_a_name_and_nothing_else() {
    let sandbox = Sandbox::new();
    sandbox.ok("cluster --save m");
    let mut expected = sandbox.rows("assign news --model m");
    expected
        .iter_mut()
        .filter(|row| row["cluster"] == 1)
        .for_each(|row| row["cluster_name"] = json!("決算"));
    sandbox.ok("rename m 1=決算");
    sandbox.refuses("rename m 0=新名 9=他", &["no cluster 9"]);
    sandbox.refuses("rename m 0=決算", &["both"]);
    assert_eq!(sandbox.rows("assign news --model m"), expected);
}

#[test]
fn assign_answers_each_line_before_the_next_and_takes_an_empty_feed() {
    let sandbox = Sandbox::new();
    let clusters = sandbox.clusters("cluster --save m");
    assert_eq!(sandbox.ok("assign --model m --format jsonl").stdout, "");
    assert_eq!(sandbox.json("assign --model m"), json!([]));

    let mut child = sandbox.command("assign --model m --format jsonl").spawn().unwrap();
    let (mut feed, mut answers) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (text, cluster) in news(&TOPICS).iter().zip(clusters).step_by(20) {
        writeln!(feed, "{}", json!({"text": text})).unwrap();
        assert_eq!(parse_rows(&answers.next().unwrap().unwrap())[0]["cluster"], cluster);
    }
    drop(feed);
    assert!(child.wait().unwrap().success());
}

#[test]
fn articles_on_an_unseen_topic_are_novel_and_keep_a_nearest_cluster() {
    let sandbox = Sandbox::new();
    sandbox.ok("cluster news/spo_* news/entame_* --save m");
    let novel = |rows: &[Value]| rows.iter().filter(|row| row["novel"] == true).count();
    let unseen = sandbox.rows("assign news/keizai_* --model m");
    assert!(novel(&unseen) >= 12 && unseen.iter().all(|row| row["cluster"].is_u64()));
    assert!(novel(&sandbox.rows("assign news/spo_* --model m")) <= 2);
}

#[test]
fn a_topic_goes_only_when_it_is_dropped_and_its_number_is_not_used_again() {
    let sandbox = Sandbox::new();
    let first = sandbox.clusters("cluster news/keizai_* news/spo_* -k 2 --save m");
    let (economy, sport) = (majority(&first[..20]).0, majority(&first[20..]).0);
    sandbox.ok(&format!("rename m {economy}=経済"));

    let second = sandbox.json("cluster --continue m --save m");
    let clusters = column(list(&second["documents"]), "cluster");
    assert_follows_topics(&clusters);
    assert_eq!(
        [0, 20, 40].map(|at| majority(&clusters[at..at + 20]).0),
        [&json!(2), economy, sport]
    );
    assert_eq!((&second["new"], &second["gone"]), (&json!([2]), &json!([])));
    assert_eq!(second["documents"][20]["cluster_name"], "経済");

    let third = sandbox.json("cluster news/keizai_* news/spo_* --continue m --save m");
    assert_eq!((&third["new"], &third["gone"]), (&json!([]), &json!([])));
    assert_follows_topics(&sandbox.clusters("assign news --model m"));
    sandbox.refuses("drop m 0 1 2", &["at least one"]);
    sandbox.ok("drop m 2");
    assert!(!sandbox.clusters("assign news --model m").contains(&json!(2)));
    sandbox.ok("cluster news/keizai_* news/spo_* --continue m --seed 1 --save m");
    assert_eq!(sandbox.json("cluster --continue m")["new"], json!([3]));
}

#[test]
fn continuing_on_the_same_articles_loses_no_topic() {
    let sandbox = Sandbox::new();
    let topics = "--set topics.野球=投手,本塁打 --set topics.経済=株価,企業";
    for (first, second) in
        [("-k 20", ""), (&format!("-k 8 {topics}"), ""), ("-k 3", "--set tokenizer.compounds=join")]
    {
        let before = sandbox.json(&format!("cluster {first} --save m"));
        let after = sandbox.json(&format!("cluster --continue m {second}"));
        let numbers = |result: &Value| -> std::collections::BTreeSet<String> {
            list(&result["clusters"]).iter().map(|cluster| cluster["id"].to_string()).collect()
        };
        assert_eq!(numbers(&after), numbers(&before), "{first}");
    }
}

#[test]
fn a_topic_that_is_named_later_keeps_its_number_and_takes_the_name() {
    let sandbox = Sandbox::new();
    let before = sandbox.clusters("cluster --save m");
    let after = &sandbox.rows("cluster --continue m --set topics.経済=株価,企業")[20];
    assert_eq!((&after["cluster"], &after["cluster_name"]), (&before[20], &json!("経済")));
}

#[test]
fn a_model_of_named_topics_alone_can_be_continued() {
    let sandbox = Sandbox::new();
    let before = sandbox.clusters("cluster news/spo_* -k 1 --set topics.運動=試合 --save m");
    assert_eq!(sandbox.clusters("cluster news/spo_* --continue m"), before);
}
