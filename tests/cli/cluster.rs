use crate::sandbox::*;
use serde_json::{Value, json};

#[test]
fn with_no_flags_the_sample_articles_fall_into_their_three_topics() {
    let result = Sandbox::new().json("cluster");
    let (clusters, documents) = (list(&result["clusters"]), list(&result["documents"]));
    assert_eq!(column(clusters, "id"), [0, 1, 2]);
    assert!(clusters.iter().map(|cluster| cluster["size"].as_u64()).is_sorted_by(|a, b| a >= b));
    assert_follows_topics(&column(documents, "cluster"));
    for (topic, word) in documents.chunks(20).zip(["映画", "価格", "優勝"]) {
        let id = majority(&column(topic, "cluster")).0.as_u64().unwrap();
        assert!(list(&clusters[id as usize]["keywords"]).contains(&json!(word)), "{word}");
    }
    for row in documents {
        assert!((0.0..=1.0).contains(&row["fit"].as_f64().unwrap()));
        assert!(row["second"].is_u64() && row["second"] != row["cluster"]);
    }
}

#[test]
fn the_bytes_are_the_same_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    // Enough articles for every parallel step to be split.
    let texts = news(&TOPICS);
    let sentences: Vec<&str> = texts.iter().flat_map(|text| text.split_inclusive('。')).collect();
    let mixed =
        |i: usize| [i, i * 7 + 1, i * i / 3].map(|at| sentences[at % sentences.len()]).concat();
    sandbox.write_texts("many.jsonl", &(0..700).map(mixed).collect::<Vec<_>>());
    for config in ["default", "idf-filter"] {
        let results = [1, 2, 5].map(|threads| {
            let flags = format!("--config {config} --threads {threads} --report {threads}.html --save {threads}.model");
            let stdout = sandbox.ok(&format!("cluster many.jsonl --depth 2 --format json {flags}")).stdout;
            (stdout, sandbox.read(&format!("{threads}.html")), sandbox.read(&format!("{threads}.model")))
        });
        assert!(results[0] == results[1] && results[0] == results[2], "{config}");
    }
}

#[test]
fn names_and_file_formats_play_no_part() {
    let sandbox = Sandbox::new();
    sandbox.write_texts("all.jsonl", &news(&TOPICS));
    let expected = sandbox.clusters("cluster news");
    assert_eq!(sandbox.clusters("cluster all.jsonl"), expected);
    let piped = sandbox.feed("cluster - --format jsonl", sandbox.read("all.jsonl"));
    assert_eq!(column(&parse_rows(&piped.stdout), "cluster"), expected);
}

#[test]
fn mixed_encodings_in_one_folder_give_the_same_result() {
    let sandbox = Sandbox::new();
    for (index, text) in news(&TOPICS).iter().enumerate() {
        let text = format!("\r\n{}", text.replace('\n', "\r\n"));
        let bytes = match index % 4 {
            0 => encoding_rs::SHIFT_JIS.encode(&text).0.into_owned(),
            1 => encoding_rs::EUC_JP.encode(&text).0.into_owned(),
            2 => format!("\u{FEFF}{text}").into_bytes(),
            _ => format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        };
        sandbox.write(&format!("mixed/{index:02}.TXT"), bytes);
    }
    assert_eq!(
        column(&sandbox.rows("tokenize mixed"), "terms"),
        column(&sandbox.rows("tokenize news"), "terms")
    );
    assert_eq!(sandbox.clusters("cluster mixed"), sandbox.clusters("cluster news"));
}

#[test]
fn an_article_with_no_usable_term_is_reported_and_moves_no_other() {
    let sandbox = Sandbox::new();
    let before = ["default", "idf-filter"]
        .map(|config| sandbox.clusters(&format!("cluster --config {config}")));
    sandbox.write("news/a.txt", "");
    sandbox.write("news/b.txt", "。、「」\n");
    for (config, before) in ["default", "idf-filter"].iter().zip(before) {
        let after = sandbox.clusters(&format!("cluster --config {config}"));
        assert_eq!(after, [vec![Value::Null; 2], before].concat());
    }
}

#[test]
fn under_a_preset_an_article_whose_terms_are_all_filtered_out_gets_a_cluster() {
    let sandbox = Sandbox::new();
    sandbox.write("news/a.txt", "深海魚");
    assert!(sandbox.clusters("cluster --config count-filter -k 3")[0].is_u64());
}

#[test]
fn one_article_or_many_copies_of_it_make_one_cluster() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.clusters("cluster news/spo_01.txt"), [0]);
    sandbox.write_texts("same.jsonl", &["Qwerty zxcvb"; 5]);
    assert_eq!(sandbox.clusters("cluster same.jsonl --report r.html --save m"), [0; 5]);
}

#[test]
fn k_can_be_fixed_or_a_range_and_each_part_can_be_switched_off() {
    let sandbox = Sandbox::new();
    let k = |flags: &str| list(&sandbox.json(&format!("cluster {flags}"))["clusters"]).len();
    assert_eq!([k("-k 7"), k("-k 60"), k("-k 2..20")], [7, 60, 3]);
    assert!((5..=8).contains(&k("-k 5..8 --config idf-filter")));
    assert!(sandbox.ok("cluster").stderr.contains("chose k = 3"));
    let fits = |flags: &str| column(&sandbox.rows(&format!("cluster -k 8 {flags}")), "fit");
    for key in [
        "embedding.lsa",
        "embedding.meaning",
        "embedding.learned_meaning",
        "clustering.smoothing",
        "vocabulary.emphasis",
    ] {
        assert_ne!(fits(&format!("--set {key}=false")), fits(""), "{key}");
    }
}

#[test]
fn named_topics_carry_their_names_and_the_rest_is_found_freely() {
    let sandbox = Sandbox::new();
    // 為替介入 and 棒高跳び are in no article.
    sandbox.write(
        "topics.toml",
        "[topics]\n経済 = [\"株価\", \"企業\", \"為替介入\"]\n\"運動\" = [\"棒高跳び\", \"試合\"]\n",
    );
    for k in ["3", "auto"] {
        let names =
            column(&sandbox.rows(&format!("cluster --config topics.toml -k {k}")), "cluster_name");
        assert_follows_topics(&names);
        assert_eq!(
            (majority(&names[20..40]).0, majority(&names[40..]).0),
            (&json!("経済"), &json!("運動"))
        );
    }
    sandbox.refuses("cluster --config topics.toml -k 1", &["[topics]", "2"]);
}

#[test]
fn a_named_topic_that_no_article_is_about_takes_over_no_cluster() {
    let sandbox = Sandbox::new();
    for k in ["3", "auto"] {
        let run = sandbox.ok(&format!("cluster -k {k} --format jsonl --set topics.宇宙=ロケット,衛星 --set topics.謎=qwertyuiop"));
        assert!(run.stderr.contains("no article is about 宇宙, 謎"), "{}", run.stderr);
        assert_eq!(parse_rows(&run.stdout), sandbox.rows(&format!("cluster -k {k}")));
    }
    sandbox.write(
        "news/z.txt",
        "ロケットの打ち上げに成功\n探査機は月の軌道へ向かい、衛星を分離した。",
    );
    let names = column(&sandbox.rows("cluster --set topics.宇宙=ロケット,衛星"), "cluster_name");
    assert_eq!(names.iter().position(|name| name == "宇宙"), Some(60));
}

#[test]
fn a_whole_web_page_shows_its_title_and_not_its_markup() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "page.txt",
        "<!DOCTYPE html>\n<html><head><title>野球 &amp; 相撲</title></head><p>試合</p>",
    );
    assert_eq!(sandbox.rows("cluster page.txt -k １")[0]["title"], "野球 & 相撲");
}

#[test]
fn a_users_word_vectors_replace_the_built_in_ones() {
    let sandbox = Sandbox::new();
    sandbox.write_texts("four.jsonl", &["野球", "相撲", "株価", "金利"]);
    sandbox.write("odd.vec", "4 2\n野球 1 0\n株価 0.9 0.1\n相撲 0 1\n金利 0.1 0.9\n");
    let with_first = |flags: &str| {
        let clusters = sandbox.clusters(&format!("cluster four.jsonl -k 2 {flags}"));
        clusters.iter().map(|cluster| *cluster == clusters[0]).collect::<Vec<_>>()
    };
    assert_eq!(with_first(""), [true, true, false, false]);
    assert_eq!(with_first("--vectors odd.vec"), [true, false, true, false]);
}

#[test]
fn the_tree_the_subtopics_and_the_tallies_account_for_every_article() {
    let sandbox = Sandbox::new();
    let row = |(i, text)| json!({"text": text, "date": format!("2024/3/{}", 1 + i / 20), "outlet": TOPICS[i / 20]});
    sandbox.write_rows("dated.jsonl", news(&TOPICS).into_iter().enumerate().map(row));
    let result = sandbox.json("cluster dated.jsonl --depth 2 --by outlet");
    assert_eq!((&result["tree"]["size"], list(&result["tree"]["children"]).len()), (&json!(60), 2));
    assert_eq!(result["cross_table"]["values"], json!(TOPICS));
    assert_eq!(result["timeline"]["periods"], json!(["2024-03-01", "2024-03-02", "2024-03-03"]));
    assert_eq!(result["timeline"]["counts"], result["cross_table"]["counts"]);
    let documents = list(&result["documents"]);
    for (cluster, counts) in
        list(&result["clusters"]).iter().zip(list(&result["cross_table"]["counts"]))
    {
        let of_topic =
            |topic: &[Value]| topic.iter().filter(|row| row["cluster"] == cluster["id"]).count();
        assert_eq!(*counts, json!(documents.chunks(20).map(of_topic).collect::<Vec<_>>()));
        let mut total = 0;
        for part in list(&cluster["subtopics"]) {
            let size = documents.iter().filter(|row| row["subtopic"] == part["id"]).count();
            assert_eq!(part["size"], size);
            total += size;
        }
        assert_eq!(cluster["size"], total);
    }
}

#[test]
fn past_the_sample_size_every_article_is_streamed_once_in_order() {
    let sandbox = Sandbox::new();
    sandbox.write_texts("all.jsonl", &news(&TOPICS));
    let flags = "-k 3 --set sampling.max_articles=36 --save m --format jsonl";
    let run = sandbox.feed(&format!("cluster - {flags}"), sandbox.read("all.jsonl"));
    assert!(run.stderr.contains("sample of 36 articles out of 60"), "{}", run.stderr);
    let rows = parse_rows(&run.stdout);
    assert_eq!(column(&rows, "id"), (0..60).collect::<Vec<_>>());
    assert_follows_topics(&column(&rows, "cluster"));
    assert_eq!(column(&sandbox.rows("assign all.jsonl --model m"), "fit"), column(&rows, "fit"));
}
