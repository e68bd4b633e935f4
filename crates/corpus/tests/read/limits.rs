use shiwake_corpus::limits::MAX_ARTICLE_BYTES;

use crate::support::*;

#[test]
fn an_oversized_article_or_line_is_refused() {
    let bytes = gzip(vec![b'a'; 1 << 20]).repeat((MAX_ARTICLE_BYTES >> 20) + 1);
    assert_fails(read("a.txt.gz", &bytes), &["a.txt.gz", "64 MB"]);
    assert_fails(
        read("a.jsonl.gz", [gzip("{\"text\":\"あ\"}\n"), bytes].concat()),
        &["line 2", "64 MB"],
    );
}

#[test]
fn a_far_off_cell_does_not_fill_the_rows_between() {
    let mut book = rust_xlsxwriter::Workbook::new();
    let sheet = book.add_worksheet().write(0, 0, "text").unwrap();
    sheet.write(1, 0, "a").unwrap().write(1_048_575, 16_383, "b").unwrap();
    assert_eq!(read("a.xlsx", book.save_to_buffer().unwrap()).unwrap()[0].text, "a");
}

#[test]
fn a_workbook_that_declares_too_much_is_refused() {
    let mut book = workbook(&[("a", "text\nx")]);
    // The unpacked size stands 24 bytes into a part's entry in the zip directory.
    let entry = book.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
    book[entry + 24..entry + 28].copy_from_slice(&(2u32 << 30).to_le_bytes());
    assert_fails(read("a.xlsx", book), &["1024 MB"]);
}
