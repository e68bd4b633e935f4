use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};
use serde_json::json;
use shiwake_corpus::{ReadOptions, TableSelection, read_table, read_text};

use crate::support::*;

/// Pieces that steer random input past the first check of each reader.
const PIECES: [&str; 38] = [
    "<rss><channel>",
    "<item><title>",
    "</title></item>",
    "</channel></rss>",
    "&",
    "<",
    "<doc ",
    "---\n",
    "2026/4/6 朝凪新聞 朝刊\n",
    "火災。",
    "（共同通信）",
    " - 朝凪新聞",
    "text",
    "id,title,date\n",
    "{\"text\":",
    "[{",
    "}",
    "]",
    "\"",
    "\\",
    ",",
    ";",
    "\t",
    "\n",
    "\r",
    " ",
    "1",
    "2024",
    ".",
    "-",
    "/",
    "令和",
    "年",
    "\u{feff}",
    "sep=;\n",
    "※",
    "\x1b$B",
    "a",
];

fn read_every_way(bytes: &[u8], names: &[&str]) {
    let folder = Folder::new();
    for name in names {
        let path = folder.write(name, bytes);
        let _ = folder.open(name, skip_bad()).and_then(|corpus| all(&corpus));
        let _ = read_text(&path, None);
        if let Ok(table) = read_table(&path, &ReadOptions::default(), &TableSelection::default()) {
            assert!(table.rows.iter().flat_map(|row| &row.values).all(|value| value.is_finite()));
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 128,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_bytes_make_a_reader_panic(noise in vec(any::<u8>(), 0..40), pieces in vec(select(&PIECES[..]), 0..40)) {
        let text = pieces.concat();
        for bytes in [text.as_bytes(), &noise, &[text.as_bytes(), &noise].concat()] {
            read_every_way(bytes, &["a", "a.txt", "a.jsonl", "a.csv", "a.xlsx", "a.rss", "a.html", "a.md"]);
        }
    }

    #[test]
    fn no_damage_makes_a_workbook_panic(at in any::<prop::sample::Index>(), byte in any::<u8>()) {
        let mut book = workbook(&[("a", "text,n\nx,1")]);
        *at.get_mut(&mut book) = byte;
        read_every_way(&book, &["a.xlsx"]);
    }

    #[test]
    fn every_article_written_is_read_once(bodies in vec("[aあ𠮷\",;\t\n ※]{0,12}", 1..80), delimiter in "[,;\t]") {
        let (mut csv, mut objects) = (format!("id{delimiter}text\n"), Vec::new());
        for (id, body) in bodies.iter().enumerate() {
            csv += &format!("{id}{delimiter}\"{}\"\n", body.replace('"', "\"\""));
            objects.push(json!({"id": id.to_string(), "text": body}));
        }
        let lines: Vec<_> = objects.iter().map(ToString::to_string).collect();
        let expected: Vec<_> = bodies.iter().enumerate()
            .map(|(id, body)| (shiwake_corpus::Cell::from(id.to_string()), body.replace(char::is_whitespace, "")))
            .collect();
        for (name, text) in [("a.csv", csv), ("a.jsonl", lines.join("\n")), ("a.json", format!("{:#}", json!(objects)))] {
            let found: Vec<_> = read(name, text).unwrap().into_iter()
                .map(|article| (article.id, article.text.replace(char::is_whitespace, "")))
                .collect();
            prop_assert_eq!(&found, &expected);
        }
    }
}
