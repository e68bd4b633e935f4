use crate::sandbox::*;
use calamine::Reader;
use serde_json::{Value, json};

const LABELS: [&str; 3] = ["芸能", "経済", "運動"];

/// The sample articles, of which the first `examples` of each topic have their label.
fn write_labelled(sandbox: &Sandbox, examples: usize) {
    let row = |(at, text): (usize, String)| json!({ "id": at, "text": text, "部": (at % 20 < examples).then_some(LABELS[at / 20]) });
    sandbox.write_rows("a.jsonl", news(&TOPICS).into_iter().enumerate().map(row));
}

fn right(rows: &[Value]) -> usize {
    rows.iter().enumerate().filter(|(at, row)| row["cluster_name"] == LABELS[at / 20]).count()
}

fn sheet(sandbox: &Sandbox, name: &str) -> Vec<Vec<String>> {
    let sheet = calamine::open_workbook_auto(sandbox.path(name))
        .unwrap()
        .worksheet_range("result")
        .unwrap();
    sheet.rows().map(|row| row.iter().map(ToString::to_string).collect()).collect()
}

/// Fills in the workbook as a user would, for the rows whose id has one of these parts.
fn correct(sandbox: &Sandbox, name: &str, corrections: &[(&str, &str)]) {
    let (mut rows, mut book) = (sheet(sandbox, name), rust_xlsxwriter::Workbook::new());
    let column = rows[0].iter().position(|name| name == "correction").unwrap();
    for row in &mut rows[1..] {
        assert_eq!(row[column], "");
        row[column] = corrections
            .iter()
            .find(|(id, _)| row[0].contains(id))
            .map_or("", |(_, label)| label)
            .to_owned();
    }
    book.add_worksheet().set_name("result").unwrap().write_row_matrix(0, 0, rows).unwrap();
    book.add_worksheet()
        .set_name("clusters")
        .unwrap()
        .write_row_matrix(0, 0, [["cluster", "name"], ["0", "名前"]])
        .unwrap();
    sandbox.write(name, book.save_to_buffer().unwrap());
}

#[test]
fn a_few_examples_sort_the_rest_and_the_model_repeats_it() {
    let sandbox = Sandbox::new();
    for (examples, least) in [(1, 50), (4, 56), (20, 60)] {
        write_labelled(&sandbox, examples);
        let rows = sandbox.rows("cluster a.jsonl --teach 部 --save m");
        assert!(right(&rows) >= least, "{examples}: {}", right(&rows));
        assert!(
            rows.iter().all(|row| row["confidence"].as_f64() >= row["second_confidence"].as_f64()
                && row["confidence"].as_f64() <= Some(1.0))
        );
        assert_eq!(
            column(&sandbox.rows("assign a.jsonl --model m"), "cluster_name"),
            column(&rows, "cluster_name")
        );
    }
}

#[test]
fn a_folder_teaches_and_a_larger_k_finds_what_fits_no_category() {
    let sandbox = Sandbox::new();
    for (label, topic) in LABELS.iter().zip(TOPICS).take(2) {
        (1..=4).for_each(|n| {
            sandbox.write(
                &format!("lessons/{label}/{n}.txt"),
                sandbox.read(&format!("news/{topic}_0{n}.txt")),
            )
        });
    }
    let rows = sandbox.rows("cluster --teach lessons");
    let novel = |rows: &[Value]| rows.iter().filter(|row| row["novel"] == true).count();
    assert!(
        right(&rows) >= 37 && novel(&rows[40..]) >= 10 && novel(&rows[..40]) <= 6,
        "{} {}",
        novel(&rows[40..]),
        novel(&rows[..40])
    );
    assert_follows_topics(&sandbox.clusters("cluster --teach lessons -k 3"));
}

#[test]
fn the_workbook_lists_the_doubtful_first() {
    let sandbox = Sandbox::new();
    write_labelled(&sandbox, 3);
    sandbox.ok("cluster a.jsonl --teach 部 -o r.xlsx");
    let rows = sheet(&sandbox, "r.xlsx");
    let [novel, confidence] =
        ["novel", "confidence"].map(|name| rows[0].iter().position(|other| other == name).unwrap());
    assert!(
        rows[1..]
            .iter()
            .map(|row| (row[novel] == "true", row[confidence].parse::<f64>().unwrap()))
            .is_sorted()
    );
}

#[test]
fn corrections_in_the_workbook_last_and_disturb_nothing_else() {
    let sandbox = Sandbox::new();
    let before = sandbox.rows("cluster -k 3 --save m");
    sandbox.ok("cluster -k 3 -o r.xlsx");
    let economy = before[20]["cluster_name"].as_str().unwrap();
    correct(&sandbox, "r.xlsx", &[("entame_01", economy), ("spo_01", "注目"), ("spo_02", "注目")]);
    sandbox.ok("cluster r.xlsx --continue m --teach correction --save m");
    for rows in [
        sandbox.rows("assign news --model m"),
        sandbox.rows("cluster --continue m --save m"),
        sandbox.rows("cluster --continue m"),
    ] {
        assert_eq!(
            [&rows[0]["cluster"], &rows[40]["cluster_name"], &rows[41]["cluster_name"]],
            [&before[20]["cluster"], &json!("注目"), &json!("注目")]
        );
        assert_eq!(column(&rows[20..40], "cluster"), column(&before[20..40], "cluster"));
    }
    assert!(
        sandbox.clusters("cluster news/entame_1* news/keizai_* --continue m --save m").len() == 30
            && sandbox.ok("rename m").stdout.contains("注目")
    );
    assert!(
        !String::from_utf8_lossy(&sandbox.read("m"))
            .contains(news(&["spo"])[0].lines().next().unwrap())
    );
    sandbox.refuses(
        "cluster r.xlsx --continue m --teach cluster_name",
        &["cluster_name", "correction"],
    );
}

#[test]
fn merging_splitting_and_dropping_a_keyword_disturb_no_other_cluster() {
    let sandbox = Sandbox::new();
    let before = sandbox.json("cluster -k 4 --save m");
    let clusters = column(list(&before["documents"]), "cluster");
    let word = before["clusters"][0]["keywords"][0].as_str().unwrap();
    sandbox.ok("merge m 2 3");
    sandbox.ok(&format!("rename m --drop-keyword 0={word}"));
    let merged: Vec<Value> =
        clusters.iter().map(|id| if id == 3 { json!(2) } else { id.clone() }).collect();
    let after = sandbox.json("cluster --continue m --save m");
    assert_eq!(column(list(&after["documents"]), "cluster"), merged);
    assert!(list(&after["clusters"]).iter().all(|cluster| cluster["id"] != 0 || !list(&cluster["keywords"]).contains(&json!(word))));

    let split = sandbox.clusters("cluster --continue m --split 0 --save m");
    assert!(
        merged.iter().zip(&split).all(|(old, new)| old == new || old == 0 && new == 4)
            && split.contains(&json!(4))
    );
    assert_eq!(sandbox.clusters("cluster --continue m"), split);
}

#[test]
fn subtopics_are_saved_assigned_and_renamed() {
    let sandbox = Sandbox::new();
    let fitted = sandbox.rows("cluster -k 1 --depth 2 --save m");
    sandbox.ok("rename m 0.1=二番目");
    for rows in [sandbox.rows("assign news --model m"), sandbox.rows("cluster --continue m -k 1")] {
        assert_eq!(column(&rows, "subtopic"), column(&fitted, "subtopic"));
        assert_eq!(
            rows.iter().find(|row| row["subtopic"] == "0.1").unwrap()["subtopic_name"],
            "二番目"
        );
    }
    sandbox.write_texts(
        "words.jsonl",
        &"犬 猫 鳥 魚 馬 牛 羊 熊 猿 鹿 虎 象".split(' ').collect::<Vec<_>>(),
    );
    sandbox.ok("cluster words.jsonl -k 1 --depth 2 --set embedding.lsa=false --set embedding.meaning=false");
}

#[test]
fn corrections_in_a_workbook_are_never_passed_over() {
    let sandbox = Sandbox::new();
    sandbox.ok("cluster --save m -o r.xlsx");
    correct(&sandbox, "r.xlsx", &[("spo_01", "注目")]);
    assert_eq!(sandbox.rows("cluster r.xlsx --continue m")[40]["cluster_name"], "注目");
    assert!(sandbox.ok("cluster r.xlsx -q -o again.xlsx").stderr.contains("correction"));
    assert_eq!(sandbox.rows("cluster again.xlsx --continue m")[40]["cluster_name"], "注目");
}

#[test]
fn a_topic_whose_word_stands_in_a_headline_is_there() {
    let sandbox = Sandbox::new();
    sandbox
        .write("news/zz.txt", format!("猛暑でも満員\n{}", news(&["spo"])[0].replace('。', "、")));
    let rows =
        sandbox.rows("cluster --set topics.天気=猛暑,台風,気温 --set topics.運動=試合,選手,優勝");
    assert!(column(&rows, "cluster_name").contains(&json!("天気")));
}

#[test]
fn the_gate_scores_named_topics_by_their_names() {
    let sandbox = Sandbox::new();
    let gate = |first, second| {
        sandbox.run(&format!("eval --labels prefix --seeds 1 --min accuracy=0.7 --set topics.{first}=株価,企業,決算 --set topics.{second}=試合,選手,優勝")).code
    };
    assert_eq!((gate("keizai", "spo"), gate("spo", "keizai")), (0, 1));
}

#[test]
fn a_narrow_named_topic_does_not_take_a_broad_cluster() {
    let sandbox = Sandbox::new();
    sandbox.write("news/sumo.txt", "横綱が全勝優勝\n千秋楽の土俵で力士が勝ち、優勝を決めた。");
    let rows = sandbox.rows("cluster --set topics.相撲=力士,横綱,土俵");
    assert!((1..=6).contains(&rows.iter().filter(|row| row["cluster_name"] == "相撲").count()));
}

#[test]
fn teaching_is_cross_validated_on_the_labelled_rows() {
    let sandbox = Sandbox::new();
    write_labelled(&sandbox, 10);
    let result = sandbox.json("eval a.jsonl --teach 部 --min recall=0.8");
    assert_eq!(column(list(&result["by_label"]), "articles"), [10, 10, 10]);
    sandbox.write_rows(
        "noise.jsonl",
        news(&TOPICS)
            .into_iter()
            .enumerate()
            .map(|(at, text)| json!({ "text": text, "label": LABELS[at % 3] })),
    );
    assert_eq!(sandbox.run("eval noise.jsonl --labels label --teach --min accuracy=0.6").code, 1);
    assert!(sandbox.ok("eval a.jsonl --labels 部").stderr.contains("30 articles with no label"));
}

#[test]
fn bad_examples_are_named_and_cost_no_model() {
    let sandbox = Sandbox::new();
    let texts = news(&TOPICS);
    let write = |labels: [&str; 4]| {
        sandbox.write_rows(
            "a.jsonl",
            [0, 1, 20, 20]
                .into_iter()
                .zip(labels)
                .map(|(at, label)| json!({ "text": texts[at], "部": label })),
        )
    };
    write(["ＴＶ", "tv ", "", ""]);
    sandbox.refuses("cluster a.jsonl --teach 部", &["--teach 部", "one value"]);
    write(["TV", "TV", "経済", "企業"]);
    assert!(sandbox.ok("cluster a.jsonl --teach 部 -q --save m").stderr.contains("two labels"));
    let model = sandbox.read("m");
    write([""; 4]);
    sandbox.refuses("cluster a.jsonl --teach 部 --continue m --save m", &["--teach 部"]);
    assert_eq!(sandbox.read("m"), model);
}

#[test]
fn assign_is_a_whole_job_and_a_model_explains_itself() {
    let sandbox = Sandbox::new();
    write_labelled(&sandbox, 3);
    sandbox.ok("cluster a.jsonl --teach 部 --save m");
    sandbox.write("news/zz_01.txt", sandbox.read("news/spo_09.txt"));
    sandbox.ok("assign news --model m --by prefix --report r.html -o r.xlsx");
    assert_eq!(
        calamine::open_workbook_auto(sandbox.path("r.xlsx")).unwrap().sheet_names(),
        ["result", "clusters", "cross_table"]
    );
    assert_eq!(
        (
            &sandbox.report("r.html")["duplicates"],
            &sandbox.rows("assign news --model m")[60]["duplicate_of"]
        ),
        (&json!(1), &json!("news/spo_09.txt"))
    );
    let explanation = sandbox.json("explain spo_09.txt --model m");
    assert!(
        explanation["cluster_name"] == "運動"
            && explanation["terms"][0]["pull"].as_f64() > Some(0.0)
    );
}

#[test]
fn a_name_that_the_workbook_offers_still_means_its_renamed_cluster() {
    let sandbox = Sandbox::new();
    let offered = sandbox.json("cluster news --save m")["clusters"][1]["name"].clone();
    sandbox.ok("cluster news -o r.xlsx");
    sandbox.ok("rename m 1=特集");
    correct(&sandbox, "r.xlsx", &[("spo_01", offered.as_str().unwrap())]);
    let result = sandbox.json("cluster r.xlsx --continue m --teach correction");
    assert_eq!(list(&result["clusters"]).len(), 3);
    let is_it = |row: &&Value| row["id"].as_str().unwrap().contains("spo_01");
    assert_eq!(list(&result["documents"]).iter().find(is_it).unwrap()["cluster_name"], "特集");
}
