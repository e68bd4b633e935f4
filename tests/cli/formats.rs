//! Every kind of input gives the articles that a plain file gives.

use crate::sandbox::*;
use serde_json::{Value, json};
use std::io::Write;

fn articles() -> Vec<(String, String)> {
    let split = |text: &String| {
        text.split_once('\n')
            .map(|(title, body)| (title.to_owned(), body.lines().next().unwrap().to_owned()))
    };
    news(&TOPICS).iter().step_by(6).filter_map(split).collect()
}

fn terms(sandbox: &Sandbox, input: &str) -> Vec<Value> {
    column(&sandbox.rows(&format!("tokenize {input}")), "terms")
}

fn plain(sandbox: &Sandbox) -> Vec<Value> {
    sandbox.write_texts(
        "plain.jsonl",
        &articles().iter().map(|(title, body)| format!("{title}\n{body}")).collect::<Vec<_>>(),
    );
    terms(sandbox, "plain.jsonl")
}

#[test]
fn json_is_read_as_services_and_pandas_write_it() {
    let sandbox = Sandbox::new();
    let records: Vec<Value> =
        articles().iter().map(|(title, body)| json!({ "title": title, "body": body })).collect();
    let by_index = |key: &str| {
        Value::from_iter(
            records.iter().enumerate().map(|(at, record)| (at.to_string(), record[key].clone())),
        )
    };
    let split =
        json!({ "columns": ["title", "body"], "index": Vec::from_iter(0..10), "data": articles() });
    for layout in [
        json!(records),
        json!({ "total": 10, "response": { "docs": records } }),
        json!({ "title": by_index("title"), "body": by_index("body") }),
        split,
    ] {
        sandbox.write("a.json", format!("{layout:#}"));
        assert_eq!(terms(&sandbox, "a.json"), plain(&sandbox), "{layout}");
    }
    sandbox.write_rows(
        "b.jsonl",
        articles()
            .iter()
            .map(|(title, body)| json!({ "post": { "words": format!("{title}\n{body}") } })),
    );
    assert_eq!(terms(&sandbox, "b.jsonl --text-column post.words"), plain(&sandbox));
    sandbox.write("nan.jsonl", "{\"text\": \"株価が上昇した\", \"score\": NaN}\n");
    sandbox.refuses("cluster nan.jsonl", &["nan.jsonl", "NaN"]);
}

#[test]
fn each_item_of_a_feed_is_an_article_on_the_day_that_it_names() {
    let sandbox = Sandbox::new();
    let items = |item: fn(&str, &str) -> String| {
        articles().iter().map(|(title, body)| item(title, body)).collect::<String>()
    };
    let rss = items(|title, body| {
        format!(
            "<item><title>{title}</title><link>https://example.com/a</link><pubDate>Sat, 01 Mar 2025 06:00:00 +0900</pubDate><description>&lt;p&gt;{body}&lt;/p&gt;</description></item>"
        )
    });
    let atom = items(|title, body| {
        format!(
            "<entry><title>{title}</title><link href=\"https://example.com/a\"/><updated>2025-03-01T06:00:00+09:00</updated><summary>{body}</summary></entry>"
        )
    });
    sandbox.write(
        "a.rss",
        format!("<rss version=\"2.0\"><channel><title>新聞</title>{rss}</channel></rss>"),
    );
    sandbox.write(
        "a.xml",
        format!("<feed xmlns=\"http://www.w3.org/2005/Atom\"><title>新聞</title>{atom}</feed>"),
    );
    for name in ["a.rss", "a.xml"] {
        let row = &sandbox.rows(&format!("cluster {name}"))[0];
        assert_eq!(
            (terms(&sandbox, name), &row["date"], &row["url"]),
            (plain(&sandbox), &json!("2025-03-01"), &json!("https://example.com/a"))
        );
    }
}

#[test]
fn a_folder_s_commonest_kind_of_file_is_its_articles() {
    let sandbox = Sandbox::new();
    for (at, (title, body)) in articles().iter().enumerate() {
        let page = format!(
            "<!doctype html><title>{title}</title><script>var menu;</script><nav>会員登録</nav><h1>{title}</h1><p>{body}</p>"
        );
        sandbox.write(&format!("html/{at}.html"), &page);
        sandbox.write(&format!("md/{at}.md"), format!("# {title}\n\n**{body}**\n"));
        sandbox
            .write(&format!("json/{at}.json"), json!({ "title": title, "text": body }).to_string());
        sandbox.write(&format!("both/{at}.html"), &page);
        sandbox.write(&format!("both/{at}.txt"), format!("{title}\n{body}"));
    }
    for folder in ["html", "md", "json", "both"] {
        sandbox
            .ok(&format!("cluster {folder} --report {folder}/report.html -o {folder}/result.json"));
        assert_eq!(terms(&sandbox, folder), plain(&sandbox), "{folder}");
    }
}

#[test]
fn files_that_each_hold_many_articles_are_read_as_many() {
    let sandbox = Sandbox::new();
    let documents: String = articles()
        .iter()
        .map(|(title, body)| format!("<doc id=\"1\" title=\"{title}\">\n{body}\n</doc>\n"))
        .collect();
    (0..3).for_each(|at| sandbox.write(&format!("wiki/{at}.txt"), &documents));
    assert_eq!(
        terms(&sandbox, "wiki"),
        [plain(&sandbox), plain(&sandbox), plain(&sandbox)].concat()
    );
}

#[test]
fn a_damaged_old_workbook_is_not_blamed_on_its_encoding() {
    let sandbox = Sandbox::new();
    sandbox.write("a.xls", [&b"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1"[..], &[0; 600]].concat());
    let run = sandbox.run("cluster a.xls");
    assert!(
        run.code == 2 && run.stderr.contains("a.xls") && !run.stderr.contains("encoding"),
        "{}",
        run.stderr
    );
}

#[test]
fn word_vectors_may_be_gzipped_or_have_spaces_in_keys_and_a_model_goes_on_without_them() {
    let sandbox = Sandbox::new();
    let rows = "試合 1 0\n選手 1 0.2\n映画 0 1\n企業 -1 -1\n";
    sandbox.write("private/a.vec", format!("4 2\n{rows}"));
    sandbox.write("b.vec", format!("5 2\nNew York 5 5\n{rows}"));
    let mut gzipped = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzipped.write_all(&sandbox.read("b.vec")).unwrap();
    sandbox.write("c.vec.gz", gzipped.finish().unwrap());
    let expected = sandbox.rows("cluster --vectors private/a.vec --save m");
    assert_eq!(sandbox.rows("cluster --vectors b.vec"), expected);
    assert_eq!(sandbox.rows("cluster --vectors c.vec.gz"), expected);
    assert!(!String::from_utf8_lossy(&sandbox.read("m")).contains("private"));
    assert!(sandbox.ok("cluster --continue m --seed 1").stderr.contains("a.vec is not here"));
}
