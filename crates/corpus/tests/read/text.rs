use jiff::civil::date;
use shiwake_corpus::{Format, ReadOptions};

use crate::support::*;

#[test]
fn line_ends_and_blank_lines_make_no_difference() {
    for text in ["題\n一\n二\n", "題\r\n一\r\n二\r\n", "題\r一\r二", "\n \n題 \n\n一\n二"]
    {
        let article = &read("a.txt", text).unwrap()[0];
        assert_eq!((&*article.title(), article.body()), ("題", "一\n二"), "{text:?}");
    }
}

#[test]
fn url_and_date_lines_above_the_title_are_not_text() {
    for top in
        ["http://example.com/1\n2012-04-26T00:55:00+0900", "2012年4月26日\n\nhttp://example.com/1"]
    {
        let article = &read("a.txt", format!("{top}\n題\n本文")).unwrap()[0];
        assert_eq!(article.text, "題\n本文");
        assert_eq!(article.url.as_deref(), Some("http://example.com/1"));
        assert_eq!(article.date, Some(date(2012, 4, 26)));
    }
}

#[test]
fn a_title_that_opens_with_a_date_stays() {
    assert_eq!(texts(read("a.txt", "2024年3月1日の天気\n晴れ")), ["2024年3月1日の天気\n晴れ"]);
}

#[test]
fn lines_are_articles_by_flag() {
    let options =
        ReadOptions { format: Some("lines".parse::<Format>().unwrap()), ..ReadOptions::default() };
    let articles = read_with("a.txt", "一\r\n\r\n二", options).unwrap();
    assert_eq!(articles[1].id, 3.into());
    assert_eq!(texts(Ok(articles)), ["一", "二"]);
}

#[test]
fn a_day_is_read_however_it_is_spelled() {
    let read_date = |text: &str| read("a.csv", format!("text,日付\nx,\"{text}\"")).unwrap()[0].date;
    for text in [
        "2024-03-01",
        "2024/3/1",
        "2024年3月1日",
        "令和6年3月1日",
        "R6.3.1",
        "２０２４年３月１日（金） 9時5分",
        "2024-02-29T23:59:00-08:00",
        "2024-03-01T00:00:00.5Z",
        "2024/03/01 0:00",
        "20240301",
        "2024.3.1",
        "Fri, 01 Mar 2024 00:10:00 +0900",
        "March 1, 2024",
        "1 Mar 2024",
    ] {
        assert_eq!(read_date(text), Some(date(2024, 3, 1)), "{text}");
    }
    assert_eq!(read_date("令和元年5月1日"), Some(date(2019, 5, 1)));
    assert_eq!(read_date("25/12/2024"), Some(date(2024, 12, 25)));
    for text in ["01/02/2024", "01/02/03", "2024-02-30", "202411", "不明", ""] {
        assert_eq!(read_date(text), None, "{text}");
    }
}
