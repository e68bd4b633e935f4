use shiwake_corpus::{Error, ReadOptions, Table, TableSelection, read_table};

use crate::support::*;

fn table_with(bytes: impl AsRef<[u8]>, options: &TableSelection) -> Result<Table, Error> {
    read_table(&Folder::new().write("table", bytes), &ReadOptions::default(), options)
}

fn table(bytes: impl AsRef<[u8]>) -> Result<Table, Error> {
    table_with(bytes, &TableSelection::default())
}

fn excluding(name: &str) -> TableSelection {
    TableSelection { exclude: vec![name.into()], ..TableSelection::default() }
}

fn values(table: Result<Table, Error>) -> Vec<f64> {
    table.unwrap().rows.into_iter().flat_map(|row| row.values).collect()
}

#[test]
fn the_header_and_the_name_column_are_found() {
    for text in [
        "県,人口,面積\n青森,1,5\n岩手,2,5",
        "県勢一覧\n作成年,2024\n\n県,人口,面積\n青森,1,5\n\n岩手,2,5\n注: 速報値\n単位は略",
        "S,Pref,A1,B1\n,年度,2021,2020\nコード,県,人口,面積\nR00,全　国,3,10\nR02,青森,1,5\nR03,岩手,2,5",
        "地域,県,人口,面積,\n2,青森,1,5,\n3,岩手,2,5,\n合計,,3,10,\n\n総務省調べ",
        "県,統計,\n,人口,面積\n,(人),(km)\n青森,1,5\n岩手,2,5",
    ] {
        let semicolons = text.replace(',', ";").into();
        for bytes in
            [cp932(text), semicolons, text.replace(',', "\t").into(), workbook(&[("a", text)])]
        {
            let table = table(bytes).unwrap();
            assert_eq!(table.columns, ["人口", "面積"], "{text}");
            assert!(table.rows.iter().map(|row| &row.id).eq(["青森", "岩手"]), "{text}");
            assert_eq!(values(Ok(table)), [1.0, 5.0, 2.0, 5.0]);
        }
    }
}

#[test]
fn years_may_be_names_or_values() {
    assert_eq!(table("県,2020,2021\na,1,2\nb,3,4").unwrap().columns, ["2020", "2021"]);
    assert_eq!(values(table("県,設立\na,1990\nb,2001")), [1990.0, 2001.0]);
    assert_fails(table("a,1.5,2\nb,3,4\nc,5,6"), &["no header"]);
}

#[test]
fn numbers_are_read_as_tables_write_them() {
    let text = "名,値\na,\"1,234\"\nb,１２３\nc,12.5%\nd,▲5\ne,△5\nf,−0.5\ng,1E3";
    assert_eq!(values(table(text)), [1234.0, 123.0, 12.5, -5.0, -5.0, -0.5, 1000.0]);
    assert_eq!(values(table("名;値\na;1,5\nb;1.234,5")), [1.5, 1234.5]);
}

#[test]
fn an_ambiguous_number_is_never_guessed() {
    assert_fails(table("名;値\na;1,5\nb;1.234"), &["line 3", "1.234", "ambiguous"]);
    assert_fails(table("名;値\na;1,5\nb;2.5"), &["1,5", "2.5"]);
}

#[test]
fn a_cell_without_a_number_names_its_row_its_column_and_the_flag() {
    for cell in ["-", "…", "x", "", "NaN", "inf", "不明"] {
        let text = format!("県,人口,面積\n青森,{cell},5\n岩手,2,6\n秋田,3,7");
        assert_fails(table(&text), &["line 2", "青森", "人口", "`exclude`"]);
        assert_eq!(values(table_with(&text, &excluding("青森"))), [2.0, 6.0, 3.0, 7.0]);
        assert_eq!(values(table_with(&text, &excluding("人口"))), [5.0, 6.0, 7.0]);
    }
    assert_fails(table("県,人口,面積\n青森,1,5\n岩手,2,6\n秋田,,"), &["秋田"]);
    assert_fails(table("県,人口,面積\n青森,不明,不明\n岩手,2,6\n秋田,3,7"), &["青森"]);
}

#[test]
fn totals_are_left_out_and_named_unless_kept() {
    let text = "県,人口\n全国,3\n青森,1\n岩手,2";
    assert_eq!(table(text).unwrap().left_out, ["全国"]);
    assert!(table_with(text, &excluding("全国")).unwrap().left_out.is_empty());
    let keep = TableSelection { keep_totals: true, ..TableSelection::default() };
    assert_eq!(values(table_with(text, &keep)), [3.0, 1.0, 2.0]);
}

#[test]
fn options_choose_columns_and_must_name_something() {
    let text = "code,県,市,卸売，小売,b\n01,北海道,札幌,1,2\n02,青森,青森,3,4";
    let choosing = |names: &[&str]| TableSelection {
        columns: names.iter().map(|&name| name.into()).collect(),
        ..TableSelection::default()
    };
    assert_eq!(values(table_with(text, &choosing(&["Ｂ", "卸売，小売"]))), [2.0, 1.0, 4.0, 3.0]);
    assert_eq!(
        serde_json::json!(table(text).unwrap().rows[0].fields),
        serde_json::json!({"code": "01", "市": "札幌"})
    );
    assert_fails(table_with(text, &choosing(&["c"])), &["`columns` c", "卸売，小売"]);
    assert_fails(table_with(text, &excluding("沖縄")), &["`exclude` 沖縄"]);
}

#[test]
fn a_table_is_never_overwritten() {
    let folder = Folder::new();
    let path = folder.write("a.csv", "a,b\nx,1");
    let read = ReadOptions { outputs: vec![path.clone()], ..ReadOptions::default() };
    assert_fails(read_table(&path, &read, &TableSelection::default()), &["overwritten"]);
}
