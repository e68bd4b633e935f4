//! Embeddings in, points out, and near articles.

use crate::sandbox::*;
use serde_json::json;

/// A `.npy` file, written by the format's own description.
fn npy(rows: &[[f64; 2]]) -> Vec<u8> {
    let header = format!(
        "{:117}\n",
        format!("{{'descr': '<f8', 'fortran_order': False, 'shape': ({}, 2), }}", rows.len())
    );
    b"\x93NUMPY\x01\x00\x76\x00"
        .iter()
        .copied()
        .chain(header.bytes())
        .chain(rows.as_flattened().iter().flat_map(|x| x.to_le_bytes()))
        .collect()
}

#[test]
fn given_embeddings_decide_alone_and_their_model_asks_for_them() {
    let sandbox = Sandbox::new();
    let rows: Vec<[f64; 2]> =
        (0..60).map(|at| [f64::from(at % 2) - 0.5, f64::from(at) / 600.0]).collect();
    sandbox.write("e.npy", npy(&rows));
    let clusters = sandbox.clusters("cluster -k 2 --embeddings e.npy --save m");
    assert!(clusters.chunks(2).all(|pair| pair == &clusters[..2] && pair[0] != pair[1]));
    assert_eq!(sandbox.clusters("assign news --model m --embeddings e.npy"), clusters);
    assert_ne!(
        sandbox.clusters("cluster -k 3 --embeddings e.npy --blend"),
        sandbox.clusters("cluster -k 3 --embeddings e.npy")
    );
    sandbox.refuses("assign news --model m", &["--embeddings"]);
    sandbox.refuses("cluster news/spo_* --embeddings e.npy", &["60 rows", "20 articles"]);
    sandbox.write("e.npy", npy(&[[0.0, 1.0], [f64::NAN, 0.0]]));
    sandbox.refuses("cluster --embeddings e.npy", &["e.npy", "row 1"]);
}

#[test]
fn exported_points_give_the_same_topics_again() {
    let sandbox = Sandbox::new();
    sandbox.ok("cluster --points p.npy");
    assert_follows_topics(&sandbox.clusters("cluster -k 3 --embeddings p.npy"));
}

#[test]
fn similar_finds_the_same_story_by_id_or_by_text() {
    let sandbox = Sandbox::new();
    let near = sandbox.rows("similar 2 examples/desk.csv -n 3");
    assert!(
        near.len() == 3
            && near
                .iter()
                .all(|row| row["title"].as_str().unwrap().contains("製紙") && row["id"] != 2)
    );
    assert!(
        sandbox.rows("similar 監督を解任 examples/desk.csv")[0]["title"]
            .as_str()
            .unwrap()
            .contains("解任")
    );
    sandbox.refuses("similar nothing.txt", &["nothing.txt"]);
}

#[test]
fn clusters_have_plain_subjects_and_no_keyword_hides_another() {
    let sandbox = Sandbox::new();
    let rows = sandbox.rows("cluster -k 3");
    assert_eq!([&rows[25]["subject"], &rows[45]["subject"]], [&json!("経済"), &json!("スポーツ")]);
    let texts: Vec<String> = ["会談", "貿易", "訪問", "協定", "交渉", "投資"]
        .iter()
        .map(|word| format!("インドとインドネシアの{word}。京都と東京都。"))
        .collect();
    sandbox.write_texts("a.jsonl", &texts);
    let keywords = sandbox.json("cluster a.jsonl -k 1 --set reprints.footers=false")["clusters"][0]
        ["keywords"]
        .clone();
    assert!(
        ["インド", "インドネシア", "京都", "東京都"]
            .iter()
            .all(|word| list(&keywords).contains(&json!(word))),
        "{keywords}"
    );
}
