use crate::sandbox::*;
use serde_json::json;
use shiwake::{Config, PRESETS};

#[test]
fn the_default_file_is_the_built_in_default_and_documents_every_key() {
    let (_, text) = PRESETS[0];
    assert_eq!(Config::from_toml(text).unwrap(), Config::default());
    for (key, _) in Config::default().entries() {
        assert!(text.contains(&format!("\n{} = ", key.split_once('.').unwrap().1)), "{key}");
    }
}

#[test]
fn a_printed_preset_works_as_the_preset_does() {
    let sandbox = Sandbox::new();
    for (name, _) in PRESETS {
        sandbox.write("mine.toml", sandbox.ok(&format!("config {name}")).stdout);
        assert_eq!(
            sandbox.rows("cluster --config mine.toml"),
            sandbox.rows(&format!("cluster --config {name}"))
        );
    }
}

#[test]
fn flags_beat_set_which_beats_the_file() {
    let sandbox = Sandbox::new();
    sandbox.write("k.toml", "\u{FEFF}[clustering]\r\n　k　=　2　\r\n");
    let k = |flags: &str| {
        list(&sandbox.json(&format!("cluster --config k.toml {flags}"))["clusters"]).len()
    };
    assert_eq!([k(""), k("--set clustering.k=4"), k("--set clustering.k=4 -k 5")], [2, 4, 5]);
}

#[test]
fn a_wrong_key_or_value_is_named() {
    let sandbox = Sandbox::new();
    for (text, words) in [
        ("[vocabulary]\nmin_fd = 2", &["wrong.toml", "vocabulary.min_fd", "vocabulary.min_df"][..]),
        ("[vocab]\nmin_df = 2", &["vocab.min_df", "vocabulary.min_df"]),
        ("min_df = 2", &["vocabulary.min_df"]),
        ("[vocabulary]\nmin_df = 9\nmax_df = 3", &["min_df = 9", "max_df = 3"]),
        ("[vocabulary]\nmax_df = 1.5", &["vocabulary.max_df", "share"]),
        ("[vocabulary]\nweighting = 'bm25'", &["vocabulary.weighting", "tfidf"]),
        ("[embedding]\nlsa = 'yes'", &["embedding.lsa", "boolean"]),
        ("[clustering]\nk = 0", &["clustering.k"]),
        ("[tokenizer]\nstop_pos = ['名刺']", &["tokenizer.stop_pos", "名刺"]),
        ("[tokenizer]\nstop_words_file = 'gone.txt'", &["tokenizer.stop_words_file", "gone.txt"]),
        ("[topics]\nstop_words = ['発表']", &["topics.stop_words", "tokenizer.stop_words"]),
        ("[tokenizer\n", &["wrong.toml", "line 1"]),
    ] {
        sandbox.write("wrong.toml", text);
        sandbox.refuses("cluster --config wrong.toml", words);
    }
    sandbox.refuses("cluster --set clustering.sead=1", &["clustering.seed"]);
    sandbox.refuses("cluster --config idf", &["idf-filter"]);
}

#[test]
fn word_lists_saved_on_windows_work_from_beside_their_config() {
    let sandbox = Sandbox::new();
    sandbox.write("mine/words.toml", "[tokenizer]\nstop_words_file = 'stop.txt'\nstop_words = ['記者']\nuser_words_file = 'whole.txt'\nsynonyms_file = 'same.txt'");
    sandbox.write("mine/stop.txt", "\u{FEFF}ＮＨＫ\r\n\r\n# note\r\n　写真\r\n深海魚");
    sandbox.write("mine/whole.txt", encoding_rs::SHIFT_JIS.encode("生成ＡＩ\r\n").0);
    sandbox.write("mine/same.txt", "五輪、オリンピック\r\n");
    sandbox.write("a.txt", "NHKの記者が写真と生成AIとオリンピックを語る");
    let run = sandbox.ok("tokenize a.txt --config mine/words.toml --format jsonl");
    assert_eq!(parse_rows(&run.stdout)[0]["terms"], json!(["生成ai", "五輪", "語る"]));
    assert_eq!(run.stderr, "shiwake: tokenizer.stop_words: never matched: 深海魚\n");
}

#[test]
fn a_continued_run_names_the_listed_words_that_never_matched() {
    let sandbox = Sandbox::new();
    sandbox.write("words.toml", "[tokenizer]\nstop_words = ['深海魚', '試合']");
    sandbox.ok("cluster --config words.toml --save a.model");
    // The model stays in the first run, and is fitted again in the second.
    for flags in ["", " -k 5"] {
        let notes = sandbox.ok(&format!("cluster --continue a.model{flags}")).stderr;
        assert_eq!(notes.matches("stop_words: never matched: 深海魚\n").count(), 1, "{notes}");
    }
}
