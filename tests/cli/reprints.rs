use crate::sandbox::*;
use serde_json::Value;

const FOOTERS: [&str; 3] = [
    "購読の申し込みは販売店まで。会員は紙面を無料で閲覧できます。記事と写真の無断転載を禁じます。著作権は本社に帰属します。",
    "公式アプリで速報を受け取ろう！抽選で温泉旅行が当たる懸賞を実施中。編集部は読者の投稿と料理の写真を募集しています。",
    "当サイトは医療上の助言を目的としません。症状がある方は医師に相談してください。損害について運営者は責任を負いません。",
];

#[test]
fn two_hundred_reprints_are_reported_and_move_nothing() {
    let sandbox = Sandbox::new();
    let texts = news(&TOPICS);
    let before = sandbox.rows("cluster");
    let (title, body) = texts[25].split_once('\n').unwrap();
    let reprint = |n: usize| match n % 3 {
        0 => texts[25].clone(),
        1 => format!("{title}\n{body}（地方紙 第{n}版）"),
        _ => format!("続報{n}\n{body}"),
    };
    sandbox.write_texts("wire.jsonl", &[texts.clone(), (0..200).map(reprint).collect()].concat());
    let after = sandbox.rows("cluster wire.jsonl");
    assert_eq!(column(&after[..60], "fit"), column(&before, "fit"));
    assert_eq!(column(&after[..60], "duplicate_of"), vec![Value::Null; 60]);
    assert_eq!(column(&after[60..], "duplicate_of"), [25; 200]);
    assert_eq!(column(&after[60..], "cluster"), vec![before[25]["cluster"].clone(); 200]);

    let classic = sandbox.rows("cluster wire.jsonl --config idf-filter -k 3");
    assert!(classic.iter().all(|row| row["duplicate_of"].is_null()));
}

#[test]
fn long_footers_make_neither_clusters_nor_duplicates_of_short_texts() {
    let sandbox = Sandbox::new();
    let leads: Vec<String> = news(&TOPICS)
        .iter()
        .map(|text| text.split_inclusive('。').next().unwrap().to_owned())
        .collect();
    let signed: Vec<String> = leads
        .iter()
        .enumerate()
        .map(|(i, lead)| format!("{lead}\n{}", FOOTERS[i % 3].repeat(3)))
        .collect();
    sandbox.write_texts("plain.jsonl", &leads);
    sandbox.write_texts("signed.jsonl", &signed);
    let (plain, rows) = (
        sandbox.rows("cluster plain.jsonl -k 3"),
        sandbox.rows("cluster signed.jsonl -k 3 --save m"),
    );
    assert_eq!(column(&rows, "fit"), column(&plain, "fit"));
    assert!(rows.iter().all(|row| row["duplicate_of"].is_null()));
    assert_eq!(sandbox.clusters("assign signed.jsonl --model m"), column(&plain, "cluster"));

    let by_outlet = sandbox.clusters("cluster signed.jsonl -k 3 --set reprints.footers=false");
    assert_eq!(by_outlet[..57], by_outlet[3..]);
}

#[test]
fn reports_that_differ_only_in_figures_or_a_negation_are_different_stories() {
    let sandbox = Sandbox::new();
    sandbox.write_texts(
        "quakes.jsonl",
        &[
            "県北部で震度3の地震があった。",
            "県北部で震度5の地震があった。",
            "県北部で震度３の地震があった",
            "県北部で震度3の地震はあらず。",
        ],
    );
    assert_eq!(
        column(&sandbox.rows("cluster quakes.jsonl"), "duplicate_of"),
        [Value::Null, Value::Null, 0.into(), Value::Null]
    );
}
