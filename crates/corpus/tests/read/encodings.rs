use shiwake_corpus::{ReadOptions, read_text};

use crate::support::*;

const TEXT: &str = "髙橋さんが①番に。㈱日本の発表";

fn encoded(text: &str) -> [Vec<u8>; 6] {
    let marked = format!("\u{feff}{text}");
    [
        text.into(),
        cp932(text),
        encoding_rs::EUC_JP.encode(text).0.into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.into(),
    ]
}

#[test]
fn encodings_mix_in_one_folder_in_every_format() {
    let folder = Folder::new();
    let files = [
        ("txt", TEXT.into()),
        ("csv", format!("本文\r\n{TEXT}")),
        ("jsonl", format!(r#"{{"text":"{TEXT}"}}"#)),
    ];
    for (extension, text) in files {
        for (number, bytes) in encoded(&text).iter().enumerate() {
            folder.write(&format!("{number}.{extension}"), bytes);
        }
    }
    assert_eq!(texts(folder.read("")), [TEXT; 18]);
}

#[test]
fn very_short_files_are_guessed() {
    for text in ["東京", "雨", "あ", "AIの話", "速報", "株価"] {
        for bytes in encoded(text) {
            assert_eq!(texts(read("a.txt", bytes)), [text]);
        }
    }
}

#[test]
fn iso_2022_jp_is_guessed_and_colour_codes_are_not_taken_for_it() {
    let text = "今日は晴れです";
    assert_eq!(texts(read("a.txt", encoding_rs::ISO_2022_JP.encode(text).0)), [text]);
    assert_eq!(texts(read("a.txt", "\x1b[1mnews")), ["\x1b[1mnews"]);
}

#[test]
fn a_long_ascii_opening_does_not_decide() {
    let opening = "a".repeat(600_000);
    for bytes in encoded(&format!("text\n{opening}\n{TEXT}\n")) {
        assert_eq!(texts(read("a.csv", &bytes))[1], TEXT);
        assert!(texts(read("a.txt", &bytes))[0].ends_with(TEXT));
    }
}

#[test]
fn undecodable_bytes_are_an_error() {
    assert_fails(read("a.txt", b"caf\xe9 au lait"), &["a.txt", "`encoding`"]);
    assert_fails(read("a.txt", &TEXT.as_bytes()[..TEXT.len() - 1]), &["a.txt", "`encoding`"]);
    let lines = format!("text\n{}", format!("{TEXT}\n").repeat(5));
    for good in [cp932(&lines), lines.into()] {
        let bytes = [&good[..], b"\x81\nend\n"].concat();
        assert_fails(read("a.csv", &bytes), &["line 7"]);
        assert_eq!(read_with("a.csv", &bytes, skip_bad()).unwrap().len(), 6);
    }
}

#[test]
fn a_given_encoding_overrides_the_guess() {
    let with = |name: &str| ReadOptions {
        encoding: Some(name.parse().unwrap()),
        ..ReadOptions::default()
    };
    assert_eq!(texts(read_with("a.txt", b"caf\xe9", with("latin1"))), ["café"]);
    for name in ["cp932", "SJIS", "Shift_JIS"] {
        assert_eq!(texts(read_with("a.txt", cp932("ｻｯｶｰ"), with(name))), ["ｻｯｶｰ"]);
    }
    assert_fails(read_with("a.txt", cp932(TEXT), with("utf8")), &["UTF-8"]);
    assert_fails("klingon".parse::<shiwake_corpus::Encoding>(), &["klingon"]);
}

#[test]
fn a_word_list_from_windows_keeps_its_first_entry() {
    let folder = Folder::new();
    for bytes in encoded("東京\r\n\r\nＡＩ\r\n") {
        assert_eq!(read_text(&folder.write("words", bytes), None).unwrap(), "東京\n\nＡＩ\n");
    }
}
