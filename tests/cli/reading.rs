//! What the readers find, as the commands show it.

use crate::sandbox::*;
use serde_json::json;
use std::io::Read;

const HEADLINES: [&str; 4] =
    ["港の倉庫で火災", "給食の無償化を可決", "無人駅に待合室", "酒蔵が輸出を倍増"];

fn feed(items: impl IntoIterator<Item = String>) -> String {
    let items: String = items
        .into_iter()
        .map(|item| format!("<item>{item}<pubDate>Sun, 05 Apr 2026 21:30:00 GMT</pubDate></item>"))
        .collect();
    format!("<rss><channel><title>検索結果</title>{items}</channel></rss>")
}

#[test]
fn an_outlet_s_suffix_joins_nothing_hides_no_reprint_and_is_counted() {
    let sandbox = Sandbox::new();
    let alone =
        HEADLINES.map(|title| format!("<title>{title}（湾岸放送） - Nagi!ニュース</title>"));
    let reprints = [" - 朝凪新聞", "：朝凪新聞デジタル"]
        .map(|end| format!("<title>{}{end}</title>", HEADLINES[0]));
    sandbox.write("a.rss", feed(alone.into_iter().chain(reprints)));
    let result = sandbox.json("stories a.rss");
    let (rows, top) = (list(&result["documents"]), &result["stories"][0]);
    assert_eq!(column(rows, "duplicate_of")[3..], [json!(null), json!(1), json!(1)]);
    assert_eq!(
        (list(&result["stories"]).len(), &top["outlets"], &top["title"]),
        (4, &json!(2), &json!(HEADLINES[0]))
    );
    assert!(
        list(&top["keywords"]).iter().all(|word| HEADLINES[0].contains(word.as_str().unwrap()))
    );
    assert_eq!(
        (&rows[1]["outlet"], &rows[4]["title"]),
        (&json!("湾岸放送"), &json!("港の倉庫で火災 - 朝凪新聞"))
    );
}

#[test]
fn the_zone_is_japan_s_or_that_of_the_flag_the_config_or_the_model() {
    let sandbox = Sandbox::new();
    sandbox.write("a.rss", feed(HEADLINES.map(|title| format!("<title>{title}</title>"))));
    let moment = |command: &str| {
        let row = &sandbox.rows(command)[0];
        format!("{} {}", row["date"].as_str().unwrap(), row["time"].as_str().unwrap())
    };
    assert_eq!(moment("stories a.rss"), "2026-04-06 06:30");
    assert_eq!(moment("stories a.rss --zone -05:00"), "2026-04-05 16:30");
    assert_eq!(moment("cluster a.rss -k 2 --set reading.zone=UTC --save m"), "2026-04-05 21:30");
    assert_eq!(moment("assign a.rss --model m"), "2026-04-05 21:30");
    sandbox.refuses("stories a.rss --set reading.zone=Mars", &["reading.zone", "Mars"]);
}

#[test]
fn an_article_that_a_stories_file_knows_by_its_written_day_counts_once() {
    let sandbox = Sandbox::new();
    sandbox.write("a.rss", feed(HEADLINES.map(|title| format!("<title>{title}</title>"))));
    sandbox.ok("stories a.rss --zone UTC --save s");
    assert!(
        sandbox.ok("stories a.rss --continue s").stderr.contains("4 articles had been fed before")
    );
}

#[test]
fn one_form_filled_in_by_two_firms_is_no_reprint() {
    let sandbox = Sandbox::new();
    sandbox.ok("cluster news --save m");
    for firms in ["会社名", "先"] {
        let rows = [("甲製紙", "朝凪新聞"), ("乙精機", "朝凪新聞"), ("乙精機", "湾岸放送")];
        let rows: String = rows
            .map(|(firm, paper)| format!("{firm},{paper},業績予想の修正に関するお知らせ\n"))
            .concat();
        sandbox
            .write("a.csv", format!("{firms},紙,表題\n{rows}丙電子,朝凪新聞,株価の上昇と決算\n"));
        for command in [
            "stories a.csv",
            "cluster a.csv -k 2",
            "assign a.csv --model m",
            "assign a.csv --model m --by 紙",
        ] {
            assert_eq!(
                column(&sandbox.rows(command), "duplicate_of"),
                [json!(null), json!(null), json!(3), json!(null)],
                "{command}"
            );
        }
    }
}

#[test]
fn keywords_are_spelled_as_their_own_articles_spell_them() {
    let sandbox = Sandbox::new();
    let texts = [
        "子どもの給食とAI献立",
        "子どもの給食にAI献立を導入",
        "子供の将棋大会で山本が優勝",
        "将棋大会で子供の部は山本",
        "子供の将棋大会が閉幕",
    ];
    sandbox.write_texts("a.jsonl", &texts);
    for (command, groups, key) in
        [("stories a.jsonl", "stories", "story"), ("cluster a.jsonl -k 2", "clusters", "cluster")]
    {
        let result = sandbox.json(command);
        for group in list(&result[groups]) {
            let number = group.get("id").unwrap_or(&group["story"]);
            let members = list(&result["documents"]).iter().filter(|row| row[key] == *number);
            let own: String = members.map(|row| row["text"].as_str().unwrap()).collect();
            let keywords = list(&group["keywords"]);
            assert!(
                !keywords.is_empty()
                    && keywords.iter().all(|word| own.contains(word.as_str().unwrap())),
                "{group}"
            );
        }
    }
}

#[test]
fn a_clipping_links_to_the_address_as_it_is() {
    let sandbox = Sandbox::new();
    let urls = [
        "https://example.jp/%E8%A3%BD%E7%B4%99",
        "https://example.jp/a%20b?q=%E7%B4%99",
        "https://example.jp/plain",
    ];
    sandbox.write(
        "a.rss",
        feed(
            urls.iter()
                .zip(HEADLINES)
                .map(|(url, title)| format!("<title>{title}</title><link>{url}</link>")),
        ),
    );
    sandbox.ok("stories a.rss -o clip.xlsx");
    let (mut book, mut links) = (
        zip::ZipArchive::new(std::io::Cursor::new(sandbox.read("clip.xlsx"))).unwrap(),
        String::new(),
    );
    book.by_name("xl/worksheets/_rels/sheet1.xml.rels")
        .unwrap()
        .read_to_string(&mut links)
        .unwrap();
    assert!(urls.iter().all(|url| links.contains(&format!("\"{url}\""))), "{links}");
}

#[test]
fn an_npy_header_is_not_trusted() {
    let sandbox = Sandbox::new();
    for (shape, cause) in
        [("(1000000000, 1024)", "claims more"), ("(1125899906842624, 0)", "no columns")]
    {
        let header = format!(
            "{:117}\n",
            format!("{{'descr': '<f4', 'fortran_order': False, 'shape': {shape}, }}")
        );
        sandbox.write("e.npy", [b"\x93NUMPY\x01\x00\x76\x00", header.as_bytes()].concat());
        sandbox.refuses("cluster news --embeddings e.npy", &["e.npy", cause]);
    }
}
