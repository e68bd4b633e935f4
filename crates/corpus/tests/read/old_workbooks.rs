//! `.ods` and `.xls`.

use crate::support::*;
use std::io::{Cursor, Write};

fn cell(text: &str, attributes: &str) -> String {
    format!(
        r#"<table:table-cell {attributes} office:value-type="string"><text:p>{text}</text:p></table:table-cell>"#
    )
}

/// Each row is its attributes and its cells.
fn ods(rows: &[(&str, String)]) -> Vec<u8> {
    let rows: String = rows
        .iter()
        .map(|(attributes, cells)| {
            format!("<table:table-row {attributes}>{cells}</table:table-row>")
        })
        .collect();
    let content = format!(
        r#"<office:document-content><table:table table:name="S">{rows}</table:table></office:document-content>"#
    );
    let mut book = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in [
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest:manifest/>"),
        ("content.xml", &content),
    ] {
        book.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        book.write_all(text.as_bytes()).unwrap();
    }
    book.finish().unwrap().into_inner()
}

#[test]
fn an_ods_keeps_its_merged_cells_and_tells_of_hidden_rows() {
    let covered = |at: usize| format!("<table:covered-table-cell/>{}", cell(NEWS[at].1, ""));
    let (articles, notes) = read_noted(
        "a.ods",
        ods(&[
            ("", cell("分野", "") + &cell("本文", "")),
            ("", cell("社会", r#"table:number-rows-spanned="2""#) + &cell(NEWS[0].1, "")),
            (r#"table:visibility="collapse""#, covered(1)),
            ("", covered(2)),
            (
                r#"table:number-rows-repeated="1048000""#,
                r#"<table:table-cell table:number-columns-repeated="1024"/>"#.into(),
            ),
        ]),
    );
    let sections: Vec<&str> =
        articles.iter().map(|article| article.fields.get("分野").unwrap().text()).collect();
    assert_eq!(sections, ["社会", "社会", ""]);
    assert!(notes.contains("hidden rows that were read: 1"), "{notes}");
}

#[test]
fn a_small_ods_that_would_fill_the_memory_is_refused() {
    let gap = r#"<table:table-cell table:number-columns-repeated="1000"/>"#;
    for rows in [
        vec![
            (r#"table:number-rows-repeated="9000""#, gap.to_owned()),
            ("", gap.to_owned() + &cell("メモ", "")),
        ],
        vec![(
            r#"table:number-rows-repeated="1000000""#,
            cell("株価", r#"table:number-columns-repeated="19""#),
        )],
        vec![(r#"table:number-rows-repeated="100000""#, cell(&"株価".repeat(9000), ""))],
        vec![("", cell(r#"<text:s text:c="2000000000"/>"#, ""))],
    ] {
        assert_fails(
            read("a.ods", ods(&[vec![("", cell("text", ""))], rows].concat())),
            &["a.ods", "repeated"],
        );
    }
}

#[test]
fn an_xls_keeps_its_numbers_and_tells_of_hidden_rows() {
    // Two rows under 本文, 部数 and 日付. The numbers have the format G/標準, and the second row is hidden.
    let (articles, notes) = read_noted("a.xls", include_bytes!("../general.xls"));
    assert_eq!(
        (articles[0].fields.get("部数").unwrap().text(), &*moment(&articles[0])),
        ("45000", "2026-04-06")
    );
    assert!(notes.contains("hidden rows that were read: 1"), "{notes}");
}
