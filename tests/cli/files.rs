//! No file is destroyed, and none tells more than it should.

use crate::sandbox::*;
use calamine::Reader;
use serde_json::json;
use std::fs;
use std::io::Read;
use std::os::unix::fs::{PermissionsExt, symlink};

#[test]
fn a_stored_file_replaces_only_its_own_kind() {
    let sandbox = Sandbox::new();
    sandbox.ok("cluster --save m");
    let (article, model) = (sandbox.read("news/spo_01.txt"), sandbox.read("m"));
    sandbox.refuses(
        "cluster --save news/spo_01.txt news/spo_02.txt news/spo_03.txt",
        &["spo_01.txt", "not a model"],
    );
    for command in [
        "cluster -o m",
        "stories --save m",
        "eval --labels prefix --save-baseline m",
        "assign news --model m -o m",
        "cluster --points m",
    ] {
        sandbox.refuses(command, &["m: "]);
    }
    assert_eq!((sandbox.read("news/spo_01.txt"), sandbox.read("m")), (article, model));
}

#[test]
fn links_permissions_and_appending_are_respected() {
    let sandbox = Sandbox::new();
    symlink("target.csv", sandbox.path("link.csv")).unwrap();
    sandbox.ok("cluster -o link.csv");
    assert!(sandbox.path("link.csv").is_symlink() && sandbox.path("target.csv").is_file());

    let set_mode = |mode| {
        fs::set_permissions(sandbox.path("target.csv"), fs::Permissions::from_mode(mode)).unwrap()
    };
    set_mode(0o640);
    sandbox.ok("cluster -k 2 -o link.csv");
    assert_eq!(sandbox.path("target.csv").metadata().unwrap().permissions().mode() & 0o777, 0o640);
    set_mode(0o444);
    sandbox.refuses("cluster -o target.csv", &["target.csv", "read-only"]);

    sandbox.write("log", "earlier\n");
    let log = fs::File::options().append(true).open(sandbox.path("log")).unwrap();
    assert!(
        sandbox.command("cluster -o /dev/stdout").stdout(log).output().unwrap().status.success()
    );
    assert!(sandbox.read("log").starts_with(b"earlier\nshiwake: "));
}

#[test]
fn renames_at_the_same_time_all_last() {
    let sandbox = Sandbox::new();
    sandbox.ok("cluster -k 8 --save m");
    let children: Vec<_> = (0..8)
        .map(|id| sandbox.command(&format!("rename m {id}=名前{id}")).spawn().unwrap())
        .collect();
    children.into_iter().for_each(|mut child| assert!(child.wait().unwrap().success()));
    assert_eq!(sandbox.ok("rename m").stdout.matches("名前").count(), 8);
}

#[test]
fn a_hang_up_leaves_no_temporary_file() {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("out")).unwrap();
    let mut child =
        sandbox.command("assign --model tests/fixtures/v1.model -o out/a.jsonl").spawn().unwrap();
    let (feed, files) = (child.stdin.take(), || fs::read_dir(sandbox.path("out")).unwrap().count());
    while files() == 0 {
        std::thread::yield_now();
    }
    // Under nohup the first is ignored, as it should be.
    std::process::Command::new("sh")
        .args(["-c", &format!("kill -HUP {0}; sleep 0.3; kill -TERM {0} 2>&-", child.id())])
        .status()
        .unwrap();
    let signal = std::os::unix::process::ExitStatusExt::signal(&child.wait().unwrap());
    assert!(matches!((signal, files()), (Some(1 | 15), 0)), "{signal:?}");
    drop(feed);
}

#[test]
fn a_gz_matrix_is_gzipped() {
    let sandbox = Sandbox::new();
    sandbox.ok("vocab --matrix m.mtx.gz");
    sandbox.ok("vocab --matrix m.mtx");
    let mut unpacked = Vec::new();
    flate2::read::GzDecoder::new(&sandbox.read("m.mtx.gz")[..]).read_to_end(&mut unpacked).unwrap();
    assert_eq!(unpacked, sandbox.read("m.mtx"));
}

#[test]
fn a_text_too_long_for_a_cell_is_marked_and_counted() {
    let sandbox = Sandbox::new();
    sandbox.write("news/long.txt", "𠮷野の試合。".repeat(6000));
    assert!(sandbox.ok("cluster -q -o r.xlsx").stderr.contains("cut 1 text"));
    let sheet = calamine::open_workbook_auto(sandbox.path("r.xlsx"))
        .unwrap()
        .worksheet_range("result")
        .unwrap();
    assert_eq!(sheet.cells().filter(|(.., cell)| cell.to_string().ends_with("…[cut]")).count(), 1);
}

#[test]
fn reports_and_stored_files_name_no_folder_and_no_skipped_file() {
    let sandbox = Sandbox::new();
    sandbox.write("news/給与明細.pdf", "%PDF");
    sandbox.write("stop.txt", "記者");
    let root = sandbox.path("").display().to_string();
    let (folder, stop) = (
        root.trim_end_matches('/').rsplit('/').next().unwrap(),
        format!("--set tokenizer.stop_words_file={root}stop.txt"),
    );
    for (command, stored) in [
        ("cluster", "--save"),
        ("stories", "--save"),
        ("eval --labels prefix", "--save-baseline"),
        ("compare --vary clustering.k=2,3", "--write-best"),
    ] {
        let name = &command[..4];
        sandbox.ok(&format!("{command} {root}news {stop} --report r.html {stored} {name}"));
        let (report, stored) =
            (sandbox.report("r.html"), String::from_utf8_lossy(&sandbox.read(name)).into_owned());
        assert!(
            [report.to_string(), stored]
                .iter()
                .all(|text| !text.contains(folder) && !text.contains("給与明細")),
            "{command}"
        );
        assert_eq!(
            (&report["run"]["caveats"], &report["run"]["skipped"]),
            (&json!(["folders"]), &json!({ "other": 1 }))
        );
    }
}

#[test]
fn the_command_in_a_report_repeats_the_result_and_overwrites_nothing() {
    let sandbox = Sandbox::new();
    sandbox.ok("cluster news -k4 --format xlsx -qo r.xlsx --report=r.html --save m");
    assert_eq!(sandbox.report("r.html")["run"]["command"], "shiwake cluster news -k 4");
    sandbox.ok("cluster --continue m --save m --report r.html");
    assert_eq!(sandbox.report("r.html")["run"]["caveats"], json!(["replaced"]));
}

#[test]
fn every_notice_is_whole() {
    let notices = Sandbox::new().ok("licenses").stdout;
    for holder in [
        "2003 Nara Institute",
        "Microsoft Corporation, Daan Leijen",
        "Works Applications",
        "UniDic",
    ] {
        assert!(notices.contains(holder), "{holder}");
    }
}
