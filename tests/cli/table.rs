use crate::sandbox::*;
use serde_json::json;

const TOWNS: &str = "町別の就業者数\n\n地域コード,町,農業,製造業,年度\n00,合計,\"1,254\",\"1,156\",2020\n01,甲,90,10,2020\n02,乙,900,100,2020\n03,丙,８５,15,2020\n04,丁,10,90,2020\n05,戊,150,850,2020\n06,己,19,91,2020\n";

fn towns() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("towns.csv", encoding_rs::SHIFT_JIS.encode(TOWNS).0);
    sandbox
}

#[test]
fn shares_group_towns_by_their_mix_and_not_their_size() {
    let run = towns().ok("table towns.csv --scale share --columns 農業,製造業 --format json");
    assert!(run.stderr.contains("合計") && run.stderr.contains("chose k = 2"), "{}", run.stderr);
    let result: serde_json::Value = serde_json::from_str(&run.stdout).unwrap();
    assert_eq!(
        column(list(&result["clusters"]), "members"),
        [json!(["甲", "乙", "丙"]), json!(["丁", "戊", "己"])]
    );
    assert!(list(&result["clusters"][0]["keywords"]).contains(&json!("農業↑")));
    assert_eq!(result["documents"][0]["地域コード"], "01");
}

#[test]
fn unscaled_values_group_towns_by_size_and_a_constant_column_does_no_harm() {
    let sandbox = towns();
    for flags in ["--scale none", "--scale standard"] {
        assert_eq!(sandbox.clusters(&format!("table towns.csv -k 3 {flags}")), [0, 1, 0, 0, 2, 0]);
    }
    assert_eq!(
        column(&sandbox.rows("table towns.csv --keep-totals --exclude 甲 --exclude 乙"), "id"),
        ["合計", "丙", "丁", "戊", "己"]
    );
}

#[test]
fn slices_follow_the_textbook_even_into_a_poor_optimum() {
    let sandbox = Sandbox::new();
    sandbox.write("box.csv", "name,x,y\na,0,0\nb,10,0\nc,0,1\nd,10,1\n");
    assert_eq!(sandbox.clusters("table box.csv -k 2 --scale none --init slices"), [0, 0, 1, 1]);
    assert_eq!(sandbox.clusters("table box.csv -k 2 --scale none"), [0, 1, 0, 1]);
}

#[test]
fn what_cannot_be_clustered_is_named() {
    let sandbox = towns();
    sandbox.write("gap.csv", TOWNS.replace("150", "…"));
    sandbox.write("zero.csv", "name,x,y\na,0,0\nb,1,2\n");
    sandbox.refuses("table gap.csv", &["戊", "農業", "--exclude"]);
    sandbox.refuses("table zero.csv --scale share", &["row 2 (a)", "sums to zero"]);
    sandbox.refuses("table towns.csv -k 7", &["7 clusters", "6 distinct rows"]);
}
