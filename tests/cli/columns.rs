//! Which columns and rows of a table are used.

use crate::sandbox::*;
use rust_xlsxwriter::{Format, Formula, Workbook, Worksheet};
use serde_json::json;

fn leads() -> Vec<String> {
    news(&TOPICS).iter().step_by(4).map(|text| text.lines().nth(1).unwrap().to_owned()).collect()
}

fn csv(header: &str, row: impl Fn(usize, &str) -> String) -> String {
    leads()
        .iter()
        .enumerate()
        .fold(format!("{header}\n"), |csv, (at, lead)| csv + &row(at, lead) + "\n")
}

fn workbook(sandbox: &Sandbox, header: &[&str], edit: impl FnOnce(&mut Worksheet)) {
    let mut book = Workbook::new();
    let sheet = book.add_worksheet();
    sheet.write_row(0, 0, header.iter().copied()).unwrap().write_column(1, 0, leads()).unwrap();
    edit(sheet);
    book.add_worksheet()
        .set_hidden(true)
        .write_column(0, 0, ["本文", "入力の候補その一", "入力の候補その二"])
        .unwrap();
    sandbox.write("a.xlsx", book.save_to_buffer().unwrap());
}

#[test]
fn the_one_prose_column_is_the_text_whatever_its_name_and_a_note_says_so() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.csv",
        csv("受付,区分,ひとこと", |at, lead| {
            format!("2025/3/{} 9:00,{},{lead}", at + 1, ["本文", "電話"][at % 2])
        }),
    );
    let rows = sandbox.rows("cluster a.csv");
    assert_eq!(
        (column(&rows, "text"), &rows[1]["date"]),
        (leads().into_iter().map(Into::into).collect(), &json!("2025-03-02"))
    );
    assert!(sandbox.ok("cluster a.csv").stderr.contains("text from ひとこと"));
}

#[test]
fn a_column_of_categories_is_never_clustered_because_of_its_name() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.csv",
        csv("内容,詳しく", |at, lead| format!("{},{lead}", ["苦情", "要望"][at % 2])),
    );
    sandbox.refuses("cluster a.csv", &["a.csv", "内容", "詳しく", "--text-column"]);
}

#[test]
fn a_table_is_named_by_what_tells_rows_apart_and_keys_are_no_measures() {
    let sandbox = Sandbox::new();
    let rows = ["合計", "東店", "西店", "南店", "北店"].into_iter().enumerate();
    sandbox.write(
        "t.csv",
        rows.fold(",年度,店,客数,NO\n".to_owned(), |csv, (at, shop)| {
            csv + &format!("{at},2024,{shop},{},0.0{at}5\n", 90 - at * at)
        }),
    );
    let (table, run) = (sandbox.json("table t.csv -k 2"), sandbox.ok("table t.csv -k 2"));
    assert_eq!(
        (&table["columns"], &table["left_out"], &table["documents"][0]["id"]),
        (&json!(["客数", "NO"]), &json!(["合計"]), &json!("東店"))
    );
    assert!(run.stderr.contains("年度"), "{}", run.stderr);
}

#[test]
fn a_workbook_s_errors_merges_hidden_parts_and_plain_numbers_are_read_as_they_show() {
    let sandbox = Sandbox::new();
    workbook(&sandbox, &["本文", "面", "部数"], |sheet| {
        sheet.merge_range(1, 1, 3, 1, "一面", &Format::new()).unwrap().set_row_hidden(2).unwrap();
        sheet
            .write_number_with_format(1, 2, 45_000, &Format::new().set_num_format("G/標準"))
            .unwrap();
        sheet
            .write_formula(4, 0, Formula::new("=NA()").set_result("#N/A"))
            .unwrap()
            .write(4, 1, "二面")
            .unwrap();
    });
    let rows = sandbox.rows("cluster a.xlsx");
    assert_eq!(column(&rows[..3], "面"), [json!("一面"), json!("一面"), json!("一面")]);
    assert_eq!((&rows[0]["部数"], &rows[3]["cluster"]), (&json!(45_000), &json!(null)));
    assert!(sandbox.ok("cluster a.xlsx").stderr.contains("hidden rows that were read: 1"));
}

#[test]
fn formulas_that_were_never_calculated_are_refused() {
    let sandbox = Sandbox::new();
    workbook(&sandbox, &["見出し", "本文"], |sheet| {
        sheet.set_formula_result_default("");
        (1..=15).for_each(|row| _ = sheet.write_formula(row, 1, format!("=A{}", row + 1).as_str()));
    });
    sandbox.refuses("cluster a.xlsx", &["a.xlsx", "formula"]);
}

#[test]
fn values_and_dates_are_one_however_they_are_typed() {
    let sandbox = Sandbox::new();
    let dates =
        ["令和7年3月1日", "20250301", "Fri, 28 Feb 2025 23:30:00 -0800", "9999-12-31", "そのうち"];
    sandbox.write(
        "a.csv",
        csv("日付,版,本文", |at, lead| {
            format!("\"{}\",{},{lead}", dates[at % 5], ["Web 版", "ＷＥＢ版", "紙"][at % 3])
        }),
    );
    let result = sandbox.json("cluster a.csv --by 版");
    assert_eq!(list(&result["cross_table"]["values"]).len(), 2);
    assert_eq!(
        (&result["timeline"]["periods"], &result["timeline"]["undated"]),
        (&json!(["2025-03-01"]), &json!(6))
    );
    assert!(sandbox.ok("cluster a.csv").stderr.contains("そのうち"));
    assert_eq!(
        sandbox.json("cluster a.csv --by month")["cross_table"]["values"],
        json!(["(none)", "2025-03"])
    );
}

#[test]
fn ids_stay_exact_and_name_one_article() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.jsonl",
        leads()
            .iter()
            .enumerate()
            .map(|(at, lead)| {
                format!("{{\"id\":1234567890123456789{at:02},\"text\":\"{lead}\"}}\n")
            })
            .collect::<String>(),
    );
    assert!(
        sandbox
            .ok("cluster a.jsonl --format jsonl --report r.html")
            .stdout
            .starts_with("{\"id\":123456789012345678900,")
    );
    assert_eq!(sandbox.report("r.html")["documents"][1]["id"], "123456789012345678901");

    ["x.csv", "y.csv"]
        .into_iter()
        .for_each(|name| sandbox.write(name, csv("本文", |_, lead| lead.to_owned())));
    let rows = sandbox.rows("cluster x.csv y.csv");
    assert_eq!((&rows[15]["duplicate_of"], &rows[0]["id"]), (&json!("x.csv:2"), &json!("x.csv:2")));

    sandbox.write("news/か\u{3099}いよう.txt", &leads()[0]);
    sandbox.ok("explain がいよう.txt");
}

#[test]
fn a_huge_row_is_refused_and_heavy_columns_count_against_the_sample() {
    let sandbox = Sandbox::new();
    sandbox.write("wide.csv", ",".repeat(100_000));
    sandbox.refuses("cluster wide.csv", &["wide.csv", "columns"]);
    sandbox.write_rows(
        "heavy.jsonl",
        leads().iter().map(|lead| json!({ "text": lead, "vector": vec![0.125; 30_000] })),
    );
    assert!(
        sandbox.json("cluster heavy.jsonl --set sampling.max_megabytes=1")["run"]["fitted"]
            .as_u64()
            .unwrap()
            < 8
    );
}
