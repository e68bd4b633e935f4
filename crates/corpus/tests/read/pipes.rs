use std::io::{PipeWriter, Write};
use std::os::fd::AsRawFd;
use std::{path::PathBuf, sync::mpsc, thread, time::Duration};

use shiwake_corpus::{Corpus, Format, ReadOptions};

use crate::support::*;

/// A pipe as process substitution makes it, with the reading end that keeps its path alive.
fn pipe() -> ([PathBuf; 1], PipeWriter, impl Send) {
    let (reader, writer) = std::io::pipe().unwrap();
    ([format!("/dev/fd/{}", reader.as_raw_fd()).into()], writer, reader)
}

#[test]
fn a_pipe_is_sniffed_and_can_be_read_twice() {
    let json = "{\"text\":\"一\"}\n{\"text\":\"二\"}\n";
    for (bytes, expected) in [
        (json.into(), &["一", "二"][..]),
        (gzip(json), &["一", "二"]),
        (cp932("[速報] 地震\n本文です"), &["[速報] 地震\n本文です"]),
    ] {
        let (paths, mut writer, _reader) = pipe();
        writer.write_all(&bytes).unwrap();
        drop(writer);
        let corpus = Corpus::open(&paths, ReadOptions::default()).unwrap();
        assert_eq!([texts(all(&corpus)), texts(all(&corpus))], [expected; 2]);
    }
}

#[test]
fn a_stream_answers_each_record_without_waiting() {
    for (format, pieces) in [
        (None, ["{\"text\":\"今日の話\"}\n\n{\"te", "xt\":\"b\"}\n"]),
        (None, ["今日の話\r\n", "b\r\n"]),
        (Some(Format::Csv), ["id,text\n1,今日の話\n2,\"b\n", "\"\n"]),
    ] {
        for encode in [cp932, |text: &str| text.into()] {
            let (paths, mut writer, _reader) = pipe();
            let corpus = Corpus::stream(
                &paths,
                ReadOptions { format, lines_on_pipes: true, ..ReadOptions::default() },
            )
            .unwrap();
            let (sender, answers) = mpsc::channel();
            thread::spawn(move || corpus.batches().try_for_each(|batch| sender.send(texts(batch))));
            for (piece, expected) in pieces.iter().zip(["今日の話", "b"]) {
                writer.write_all(&encode(piece)).unwrap();
                assert_eq!(answers.recv_timeout(Duration::from_secs(20)).unwrap(), [expected]);
            }
        }
    }
}

#[test]
fn an_empty_feed_is_no_error() {
    for format in [None, Some(Format::Text), Some(Format::Jsonl), Some(Format::Csv)] {
        // A device is read as a pipe is.
        let corpus = Corpus::stream(
            &["/dev/null".into()],
            ReadOptions { format, lines_on_pipes: true, ..ReadOptions::default() },
        );
        assert_eq!(corpus.unwrap().batches().count(), 0);
    }
}
