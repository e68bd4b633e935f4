use shiwake_corpus::{Corpus, ReadOptions};

use crate::support::*;

#[test]
fn clutter_is_skipped_and_listed_but_read_when_named() {
    let folder = Folder::new();
    let clutter = [
        ".DS_Store",
        "._a.txt",
        "Thumbs.db",
        "LICENSE.txt",
        "README.txt",
        "CHANGES.txt",
        "a.png",
        "~$a.xlsx",
    ];
    for name in clutter {
        folder.write(name, "説明");
    }
    folder.write("a.txt", "記事");
    let corpus = folder.open("", ReadOptions::default()).unwrap();
    assert_eq!(texts(all(&corpus)), ["記事"]);
    assert_eq!(corpus.skipped().iter().filter(|skipped| !skipped.bad).count(), clutter.len());
    for name in clutter.iter().filter(|name| !name.ends_with("xlsx")) {
        assert_eq!(texts(folder.read(name)), ["説明"]);
    }
}

#[test]
fn odd_names_are_read_in_order_under_paths_that_open() {
    let folder = Folder::new();
    let names = ["A.TXT", "[2024]/b c.txt", "記事/速報.txt"];
    for name in names {
        folder.write(name, name);
    }
    let articles = folder.read("").unwrap();
    let reopened = articles
        .iter()
        .map(|article| std::fs::read_to_string(article.id.as_str().unwrap()).unwrap());
    assert!(reopened.eq(names));
    assert_eq!(texts(folder.read("[2024]")), [names[1]]);
}

#[test]
fn a_path_that_does_not_exist_is_a_glob() {
    let folder = Folder::new();
    folder.write("x/a.txt", "a");
    folder.write("x/y/b.txt", "b");
    folder.write("x/README.txt", "c");
    folder.write("x/d.md", "d");
    assert_eq!(texts(folder.read("**/*.txt")), ["a", "b"]);
    assert_eq!(texts(folder.read("x/*.md")), ["d"]);
}

#[test]
fn a_missing_path_or_a_folder_without_articles_is_named() {
    let folder = Folder::new();
    folder.write("pictures/a.png", "");
    assert_fails(folder.read("nowhere"), &["nowhere", "no such file"]);
    assert_fails(folder.read("pictures"), &["pictures", "no articles"]);
}

#[cfg(unix)]
#[test]
fn links_and_repeats_give_each_article_once() {
    let folder = Folder::new();
    let file = folder.write("sub/a.txt", "記事");
    std::os::unix::fs::symlink(folder.path(""), folder.path("sub/loop")).unwrap();
    std::os::unix::fs::symlink(&file, folder.path("b.txt")).unwrap();
    let paths = [folder.path(""), folder.path("sub"), folder.path("sub/../sub/a.txt")];
    assert_eq!(texts(all(&Corpus::open(&paths, ReadOptions::default()).unwrap())), ["記事"]);
}

#[test]
fn empty_files_and_punctuation_are_still_articles() {
    let folder = Folder::new();
    folder.write("a.txt", "");
    folder.write("b.txt", "。。。");
    assert_eq!(texts(folder.read("")), ["", "。。。"]);
}

#[test]
fn a_binary_file_fails_unless_skipped_and_is_listed_once() {
    let folder = Folder::new();
    folder.write("a.txt", "記事");
    folder.write("b.txt", b"\x89PNG\0\0\xff");
    assert_fails(folder.read(""), &["b.txt", "binary", "`skip_bad`"]);
    let corpus = folder.open("", skip_bad()).unwrap();
    for _pass in 0..2 {
        assert_eq!(texts(all(&corpus)), ["記事"]);
        assert!(
            matches!(&corpus.skipped()[..], [only] if only.bad && only.path.ends_with("b.txt"))
        );
    }
    folder.write("c.txt", b"\0");
    assert_fails(all(&folder.open("", skip_bad()).unwrap()), &["most of the input", "b.txt"]);
}

#[test]
fn an_unreadable_file_is_named() {
    let folder = Folder::new();
    let path = folder.write("a.txt", "記事");
    let corpus = folder.open("", ReadOptions::default()).unwrap();
    std::fs::remove_file(path).unwrap();
    assert_fails(all(&corpus), &["a.txt", "cannot be read"]);
}

#[test]
fn earlier_output_is_skipped_and_may_be_overwritten() {
    let folder = Folder::new();
    folder.write("a.txt", "記事");
    let outputs = vec![
        folder.write("out.jsonl", r#"{"id":1,"cluster":0,"cluster_name":"x"}"#),
        folder.write("terms.jsonl", r#"{"id":1,"terms":[]}"#),
        folder.write("out.csv", "\u{feff}id,cluster,cluster_name\r\n1,0,x\r\n"),
        folder.write("vocab.tsv", "index\tterm\tdf\n"),
        folder.write(
            "out.xlsx",
            workbook(&[("a", "id,cluster,cluster_name\n1,0,x"), ("b", "a,b\n1,2")]),
        ),
        folder.write("out.txt", "shiwake: 1 articles in 1 clusters\n"),
        folder.write("out.json", r#"[{"text":"x"}]"#),
        folder.write("out.html", "<p>"),
    ];
    let corpus = folder.open("", ReadOptions { outputs, ..ReadOptions::default() }).unwrap();
    assert_eq!(texts(all(&corpus)), ["記事"]);
    assert_eq!(corpus.skipped().len(), 8);
}

#[test]
fn an_input_is_never_an_output() {
    let folder = Folder::new();
    folder.write("sub/a.txt", "記事");
    folder.write("out.csv", "id,cluster,cluster_name\n1,0,x\n");
    for (input, output) in [("", "sub/../sub/a.txt"), ("out.csv", "out.csv")] {
        let options = ReadOptions { outputs: vec![folder.path(output)], ..ReadOptions::default() };
        assert_fails(folder.open(input, options), &[output, "overwritten"]);
    }
}

#[test]
fn gzip_is_unpacked_and_a_cut_file_fails() {
    let folder = Folder::new();
    folder.write("a.txt.gz", gzip("一"));
    folder.write("b.jsonl.gz", [gzip("{\"text\":\"二\"}\n"), gzip("{\"text\":\"三\"}\n")].concat());
    assert_eq!(texts(folder.read("")), ["一", "二", "三"]);
    assert_fails(read("c.csv.gz", &gzip("text\n一\n二\n")[..20]), &["c.csv.gz"]);
}

#[test]
fn small_files_share_bounded_batches_in_order() {
    let folder = Folder::new();
    let numbers: Vec<_> = (0..4100).map(|number| format!("n{number:04}")).collect();
    for number in &numbers {
        folder.write(&format!("{number}.txt"), number);
    }
    let corpus = folder.open("", ReadOptions::default()).unwrap();
    let batches: Vec<_> = std::thread::scope(|scope| {
        let pass = corpus.batches();
        scope.spawn(move || pass.map(Result::unwrap).collect()).join().unwrap()
    });
    assert_eq!(batches.iter().map(Vec::len).collect::<Vec<_>>(), [4096, 4]);
    assert_eq!(texts(Ok(batches.concat())), numbers);
}
