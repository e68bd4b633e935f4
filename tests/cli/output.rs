use crate::sandbox::*;
use calamine::{Data, Reader, Xlsx, open_workbook};
use serde_json::json;

const FORMULA: &str = "=HYPERLINK(\"x\") 野球の試合";

fn with_own_columns() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write_rows("rows.jsonl", [
        json!({"id": "007", "title": FORMULA, "cluster": "mine", "input_cluster": "also mine", "date": "令和6年3月1日"}),
        json!({"id": 8, "title": "株価\u{1b}[2J\u{9b}が下落", "late": -5}),
    ]);
    sandbox
}

#[test]
fn the_users_columns_travel_and_none_is_overwritten() {
    let rows = with_own_columns().rows("cluster rows.jsonl");
    let first = &rows[0];
    assert_eq!(
        [&first["id"], &first["cluster"], &rows[1]["id"]],
        [&json!("007"), &json!(0), &json!(8)]
    );
    assert_eq!(
        [&first["input_input_cluster"], &first["input_cluster"], &first["date"]],
        ["mine", "also mine", "令和6年3月1日"]
    );
    assert_eq!(
        [&rows[1]["source_file"], &rows[1]["source_row"]],
        [&json!("rows.jsonl"), &json!(2)]
    );
}

#[test]
fn a_csv_file_has_a_bom_every_column_and_no_formula() {
    let sandbox = with_own_columns();
    sandbox.ok("cluster rows.jsonl -o out.csv");
    let bytes = sandbox.read("out.csv");
    assert!(bytes.starts_with("\u{FEFF}id,cluster,".as_bytes()));
    let rows = csv::Reader::from_reader(&bytes[..]).into_deserialize();
    let rows: Vec<std::collections::HashMap<String, String>> = rows.map(Result::unwrap).collect();
    assert_eq!((&rows[0]["title"], &*rows[1]["late"]), (&format!("'{FORMULA}"), "-5"));
    assert!(sandbox.ok("cluster rows.jsonl --format csv").stdout.starts_with("id,"));
}

#[test]
fn a_workbook_keeps_text_as_text_and_numbers_as_numbers() {
    let sandbox = with_own_columns();
    sandbox.ok("cluster rows.jsonl -o out.xlsx");
    let mut book: Xlsx<_> = open_workbook(sandbox.path("out.xlsx")).unwrap();
    assert!(book.worksheet_formula("result").unwrap().is_empty());
    let sheet = book.worksheet_range("result").unwrap();
    let first = sheet.rows().nth(1).unwrap();
    assert_eq!(first[..2], [Data::String("007".into()), Data::Float(0.0)]);
    assert!(first.contains(&Data::String(FORMULA.into())));
    assert_eq!(book.worksheet_range("clusters").unwrap().get((1, 2)), Some(&Data::Float(2.0)));
}

#[test]
fn control_characters_never_reach_text_output() {
    let sandbox = with_own_columns();
    sandbox.ok("cluster rows.jsonl --save m");
    for command in
        ["cluster", "tokenize --config idf-filter", "search 株価", "explain 8", "assign --model m"]
    {
        let shown = sandbox.ok(&format!("{command} rows.jsonl")).stdout;
        assert!(
            shown.contains("株価") && !shown.contains(['\u{1b}', '\u{9b}']),
            "{command}: {shown:?}"
        );
    }
}

#[test]
fn columns_line_up_with_wide_characters() {
    let sandbox = Sandbox::new();
    sandbox.write_rows(
        "ids.jsonl",
        [json!({"id": "東京", "text": "野球"}), json!({"id": "a", "text": "相撲"})],
    );
    let shown = sandbox.ok("cluster ids.jsonl").stdout;
    assert!(shown.contains("   東京  野球\n") && shown.contains("   a     相撲\n"), "{shown}");
}

#[test]
fn a_failed_run_leaves_the_old_result_and_no_stray_file() {
    let sandbox = Sandbox::new();
    sandbox.write("out/result.csv", "earlier");
    sandbox.refuses("cluster -k 99 -o out/result.csv --report out/r.html --save out/m", &["99"]);
    assert_eq!(sandbox.read("out/result.csv"), b"earlier");
    assert_eq!(std::fs::read_dir(sandbox.path("out")).unwrap().count(), 1);
}

#[test]
fn earlier_results_are_not_read_and_inputs_are_never_overwritten() {
    let sandbox = Sandbox::new();
    for _ in 0..2 {
        for name in ["r.txt", "r.csv", "r.tsv", "r.jsonl", "r.json", "r.xlsx"] {
            sandbox.ok(&format!("cluster -o news/{name}"));
        }
        for (number, command) in [
            "vocab",
            "vocab --dropped",
            "tokenize",
            "explain spo_01.txt",
            "search 優勝",
            "search 深海魚",
            "eval --labels prefix",
        ]
        .iter()
        .enumerate()
        {
            sandbox.ok(&format!("{command} -o news/{number}.csv"));
            sandbox.ok(&format!("{command} -o news/{number}.txt"));
        }
    }
    sandbox.write("news/mine.csv", "id,cluster,見出し\n1,A,野球の試合\n");
    assert_eq!(sandbox.rows("cluster --save m").len(), 61);
    sandbox.refuses("cluster -o news/spo_01.txt", &["spo_01.txt"]);
    sandbox
        .refuses("cluster --config config/default.toml -o config/default.toml", &["default.toml"]);
    sandbox.refuses("cluster -o news/mine.csv", &["mine.csv"]);
    sandbox.write("stop.txt", "発表");
    sandbox.refuses(
        "vocab --set tokenizer.stop_words_file=stop.txt -o stop.txt",
        &["reads this file"],
    );
    let piped = std::fs::File::open(sandbox.path("stop.txt")).unwrap();
    assert_eq!(
        sandbox.command("cluster - -o stop.txt").stdin(piped).output().unwrap().status.code(),
        Some(2)
    );
    sandbox.refuses("assign news --model m -o m", &["a model is stored here"]);
    sandbox.refuses("cluster -o same --save same", &["two outputs"]);
}

#[test]
fn a_closed_pipe_ends_quietly_but_does_not_hide_a_failed_gate() {
    let sandbox = Sandbox::new();
    for (command, code) in [
        ("cluster -q --format csv --save m", 0),
        ("tokenize", 0),
        ("licenses", 0),
        ("eval --labels prefix -k 9 --min accuracy=1", 1),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = sandbox.command(command).stdout(writer).output().unwrap();
        assert_eq!(
            (output.status.code(), output.stderr.is_empty()),
            (Some(code), code == 0),
            "{command}"
        );
    }
    assert!(sandbox.path("m").exists());
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error_that_names_the_file() {
    Sandbox::new().refuses("cluster --format csv -o /dev/full", &["/dev/full", "No space"]);
}

#[cfg(unix)]
#[test]
fn an_interrupt_leaves_no_half_written_file() {
    let sandbox = Sandbox::new();
    sandbox.ok("cluster --save m");
    std::fs::create_dir(sandbox.path("out")).unwrap();
    let files = || std::fs::read_dir(sandbox.path("out")).unwrap().count();
    let mut child = sandbox.command("assign --model m -o out/result.csv").spawn().unwrap();
    let _open_feed = child.stdin.take();
    while files() == 0 {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::yield_now();
    }
    std::process::Command::new("sh")
        .args(["-c", &format!("kill -TERM {}", child.id())])
        .status()
        .unwrap();
    let signal = std::os::unix::process::ExitStatusExt::signal(&child.wait().unwrap());
    assert_eq!((signal, files()), (Some(15), 0));
}

#[test]
fn a_report_has_excerpts_unless_whole_texts_are_asked_for() {
    let sandbox = Sandbox::new();
    let text = news(&["spo"]).remove(0);
    let has_ending = |flags: &str| {
        sandbox.ok(&format!("cluster --report r.html {flags}"));
        String::from_utf8(sandbox.read("r.html"))
            .unwrap()
            .contains(text.trim().lines().last().unwrap())
    };
    assert!(!has_ending("") && has_ending("--full-text"));
}
