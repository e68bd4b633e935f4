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
    assert_eq!(column(&rows, "cluster_name"), column(&plain, "cluster_name"));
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

#[test]
fn articles_that_differ_in_a_fact_are_no_duplicates() {
    let sandbox = Sandbox::new();
    let notice = |firm: &str| {
        format!(
            "{firm}は本日開催の取締役会において、自己株式の取得に係る事項を決議しましたので、お知らせいたします。資本効率の向上と株主還元の充実を図るためです。取得の方法は市場買付とします。"
        )
    };
    let pairs = [
        ["青葉が汐見に21対3で勝利した。", "青葉が汐見に2対13で勝利した。"].map(String::from),
        ["あすの最低気温は-4度の見込み。", "あすの最低気温は4度の見込み。"].map(String::from),
        ["成長率は1.25%だった。", "成長率は12.5%だった。"].map(String::from),
        ["北部は晴れ、南部は雨でしょう。", "北部は雨、南部は晴れでしょう。"].map(String::from),
        [notice("峰倉精機"), notice("白帆電子")],
    ];
    sandbox.write_texts("a.jsonl", &[news(&TOPICS), pairs.concat()].concat());
    assert_eq!(sandbox.json("cluster a.jsonl")["duplicates"], 0);
}

#[test]
fn a_shared_lead_stays_and_explain_shows_the_footer_that_went() {
    let sandbox = Sandbox::new();
    let (lead, footer) = (
        "火山が噴火し、噴煙と溶岩で登山道が閉鎖された。",
        "購読のお申し込みは販売店までご連絡ください。",
    );
    let mut texts = news(&TOPICS);
    for text in texts.iter_mut().step_by(8) {
        *text = format!("{}\n{footer}", text.replacen('\n', &format!("\n{lead}"), 1).trim());
    }
    sandbox.write_texts("a.jsonl", &texts);
    assert!(column(&sandbox.rows("vocab a.jsonl"), "term").contains(&"噴火".into()));
    assert_eq!(sandbox.json("explain 0 a.jsonl")["footers"], serde_json::json!([footer]));
}
