use crate::sandbox::*;
use serde_json::json;

#[test]
fn each_cause_is_named_with_exit_code_2() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("empty")).unwrap();
    sandbox.write("symbols.txt", "!!★");
    sandbox.write("binary/a.txt", [0, 159, 146, 150, 0, 255]);
    sandbox.write("broken.jsonl", "{\"text\": \"野球\"}\n{\"text\": \n");
    sandbox.write("columns.csv", "name,comment\n甲,野球\n");
    sandbox.write_texts("twins.jsonl", &["野球の試合", "野球の試合", "株価の下落"]);
    let three = "news/spo_01.txt news/spo_02.txt news/spo_03.txt";
    for (arguments, words) in [
        ("cluster nowhere", &["nowhere"][..]),
        ("cluster empty", &["empty"]),
        ("cluster -k 0", &["k is `0`"]),
        ("cluster -k 9..3", &["9", "3"]),
        ("cluster -k 61", &["61 clusters", "60 distinct articles"]),
        ("cluster twins.jsonl -k 3", &["3 clusters", "2 distinct"]),
        ("cluster symbols.txt", &["no article has a usable term"]),
        (
            &format!("cluster {three} --config count-filter"),
            &["vocabulary.min_df = 4 removed", "terms"],
        ),
        (&format!("vocab {three} --config count-filter"), &["vocabulary.min_df = 4 removed"]),
        ("cluster binary", &["a.txt"]),
        ("cluster broken.jsonl", &["broken.jsonl", "line 2"]),
        ("cluster columns.csv", &["name, comment", "--text-column"]),
        ("cluster --report sheet.xlsx", &["sheet.xlsx", ".html"]),
        ("cluster --save -", &["standard output"]),
        ("cluster --by outlet", &["--by outlet"]),
        ("cluster --vectors symbols.txt", &["symbols.txt", "word2vec"]),
        ("cluster -o nowhere/out.csv", &["out.csv"]),
        ("explain nothing", &["nothing"]),
        ("eval --labels folder", &["one value only, news"]),
        ("compare", &["nothing to compare"]),
    ] {
        sandbox.refuses(arguments, words);
    }
}

#[test]
fn skip_bad_goes_on_and_lists_what_it_left_out() {
    let sandbox = Sandbox::new();
    sandbox.write("news/image.txt", [0, 159, 146, 150, 0, 255]);
    sandbox.write("news/README.txt", "説明");
    let run = sandbox.ok("cluster --skip-bad --format jsonl");
    assert_eq!(parse_rows(&run.stdout).len(), 60);
    assert!(
        run.stderr.contains("image.txt") && run.stderr.contains("README.txt"),
        "{}",
        run.stderr
    );
}

#[test]
fn a_title_that_merely_starts_like_a_note_is_an_article() {
    let sandbox = Sandbox::new();
    sandbox.write("rows.csv", "title,body\n円安,株価が上昇\n\n注目の新人が完封,\n\n注1：速報値,\n");
    let run = sandbox.ok("cluster rows.csv --format jsonl");
    assert_eq!(column(&parse_rows(&run.stdout), "title"), ["円安", "注目の新人が完封"]);
    assert!(run.stderr.contains("a note in row 6"), "{}", run.stderr);
}

#[test]
fn every_article_that_is_read_is_in_the_output_exactly_once() {
    use proptest::{collection::vec, prelude::*, test_runner::*};
    let sandbox = Sandbox::new();
    let texts = vec("(野球|株価|映画|の|。|\n|abc|[0-9=\"<,]|.){0,6}", 0..12);
    let config = Config {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        cases: 48,
        ..Config::default()
    };
    let check = |(texts, limit): (Vec<String>, usize)| {
        let texts = [texts, vec!["野球".to_owned()]].concat();
        // Ids repeat, so the row number tells the articles apart.
        sandbox
            .write_rows("any.jsonl", texts.iter().map(|text| json!({"id": "same", "text": text})));
        let run = sandbox.run(&format!("cluster any.jsonl --depth 2 --save m --report r.html --format jsonl --set sampling.max_articles={limit}"));
        if run.code == 2 && limit < texts.len() {
            // A tiny sample may hold nothing to cluster by.
            prop_assert!(run.stderr.contains("term"), "{}", run.stderr);
        } else {
            prop_assert_eq!(
                column(&parse_rows(&run.stdout), "source_row"),
                (1..=texts.len()).collect::<Vec<_>>(),
                "{}",
                run.stderr
            );
        }
        Ok(())
    };
    TestRunner::new(config).run(&(texts, 3..20usize), check).unwrap();
}
