use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};
use shiwake_corpus::ReadOptions;

use crate::support::*;

#[test]
fn a_sheet_is_read_like_csv() {
    let book =
        workbook(&[("表紙", "社内資料"), ("記事", "一覧\n\n,ID,タイトル,本文\n,7,題,一,余白")]);
    let articles = read("a.xlsx", book).unwrap();
    let [article] = &articles[..] else { panic!("{articles:?}") };
    assert_eq!((&article.id, &*article.text), (&7.into(), "題\n一"));
    assert_eq!((article.sheet.as_deref(), article.row), (Some("記事"), Some(4)));
    assert_eq!(article.fields.get("column_5").unwrap().text(), "余白");
}

#[test]
fn no_sheet_of_data_is_dropped_silently() {
    let book = workbook(&[("1月", "text\n一"), ("空", ""), ("2月", "text\n二")]);
    let with = |sheet: &str| {
        read_with("a.xlsx", &book, ReadOptions { sheet: Some(sheet.into()), ..skip_bad() })
    };
    assert_fails(read("a.xlsx", &book), &["1月, 2月", "`sheet=all`"]);
    assert_eq!(texts(with("２月")), ["二"]);
    assert_eq!(texts(with("all")), ["一", "二"]);
    assert_fails(with("3月"), &["3月", "1月"]);
}

#[test]
fn a_date_cell_is_its_day() {
    let mut book = Workbook::new();
    let sheet = book.add_worksheet().write_row(0, 0, ["date", "text"]).unwrap();
    let time = ExcelDateTime::parse_from_str("2024-03-01T23:30:00").unwrap();
    sheet.write_with_format(1, 0, &time, &Format::new().set_num_format("yyyy/m/d")).unwrap();
    sheet.write(1, 1, "x").unwrap();
    let articles = read("a.xlsx", book.save_to_buffer().unwrap()).unwrap();
    assert_eq!(articles[0].date, Some(jiff::civil::date(2024, 3, 1)));
}

#[test]
fn a_damaged_workbook_is_named() {
    assert_fails(read("a.xlsx", &workbook(&[("a", "text\nx")])[..500]), &["a.xlsx", "workbook"]);
}
