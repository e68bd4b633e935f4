//! A scratch folder with the sample articles, and the binary run inside it.

use calamine::Reader;
use serde_json::{Value, json};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{fs, thread};

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");
pub const BINARY: &str = env!("CARGO_BIN_EXE_shiwake");

pub struct Sandbox(tempfile::TempDir);

pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Self {
        let sandbox = Self(tempfile::tempdir().unwrap());
        for folder in ["news", "config", "tests/baselines", "tests/fixtures"] {
            for entry in fs::read_dir(Path::new(ROOT).join(folder)).unwrap().map(Result::unwrap) {
                let name = format!("{folder}/{}", entry.file_name().display());
                sandbox.write(&name, fs::read(entry.path()).unwrap());
            }
        }
        for name in ["desk.csv", "days/monday.csv", "days/tuesday.csv", "press-office/desk.toml"]
            .map(|name| format!("examples/{name}"))
        {
            sandbox.write(&name, fs::read(Path::new(ROOT).join(&name)).unwrap());
        }
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// The data in a report.
    pub fn report(&self, name: &str) -> Value {
        let html = String::from_utf8(self.read(name)).unwrap();
        serde_json::from_str(
            html.split_once("id=\"data\">").unwrap().1.split_once("</script>").unwrap().0,
        )
        .unwrap()
    }

    pub fn write_rows(&self, name: &str, rows: impl IntoIterator<Item = Value>) {
        self.write(name, rows.into_iter().map(|row| format!("{row}\n")).collect::<String>());
    }

    /// Writes JSONL whose ids count from 0.
    pub fn write_texts(&self, name: &str, texts: &[impl AsRef<str>]) {
        self.write_rows(
            name,
            texts.iter().enumerate().map(|(id, text)| json!({"id": id, "text": text.as_ref()})),
        );
    }

    /// The cells of a workbook's first sheet, as text.
    pub fn grid(&self, name: &str) -> Vec<Vec<String>> {
        let sheet = calamine::open_workbook_auto(self.path(name)).unwrap().worksheet_range_at(0);
        let texts = |row: &[calamine::Data]| row.iter().map(ToString::to_string).collect();
        sheet.unwrap().unwrap().rows().map(texts).collect()
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(BINARY);
        command.args(shlex::split(arguments).unwrap()).current_dir(&self.0);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn feed(&self, arguments: &str, input: Vec<u8>) -> Run {
        let mut child = self.command(arguments).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        thread::spawn(move || stdin.write_all(&input));
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run {
            code: output.status.code().unwrap(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    pub fn run(&self, arguments: &str) -> Run {
        self.feed(arguments, Vec::new())
    }

    #[track_caller]
    pub fn ok(&self, arguments: &str) -> Run {
        let run = self.run(arguments);
        assert_eq!(run.code, 0, "{arguments}: {}", run.stderr);
        run
    }

    #[track_caller]
    pub fn rows(&self, arguments: &str) -> Vec<Value> {
        parse_rows(&self.ok(&format!("{arguments} --format jsonl")).stdout)
    }

    #[track_caller]
    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.ok(&format!("{arguments} --format json")).stdout).unwrap()
    }

    /// The cluster of each article.
    #[track_caller]
    pub fn clusters(&self, arguments: &str) -> Vec<Value> {
        column(&self.rows(arguments), "cluster")
    }

    /// Checks for exit code 2, and a message that has all of `words`.
    #[track_caller]
    pub fn refuses(&self, arguments: &str, words: &[&str]) {
        let Run { code, stderr, .. } = self.run(arguments);
        assert_eq!(code, 2, "{arguments}: {stderr}");
        assert!(words.iter().all(|word| stderr.contains(word)), "{arguments}: {stderr}");
    }

    /// The rows that a stored model gives now, and those that its own release gave.
    pub fn replay_model(&self, name: &str) -> (Vec<Value>, Vec<Value>) {
        let found = self.rows(&format!(
            "assign tests/fixtures/v1-articles.jsonl --model tests/fixtures/{name}.model"
        ));
        let expected = self.read(&format!("tests/fixtures/{name}-expected.jsonl"));
        (found, parse_rows(&String::from_utf8(expected).unwrap()))
    }
}

pub fn parse_rows(jsonl: &str) -> Vec<Value> {
    jsonl.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

pub fn column(rows: &[Value], key: &str) -> Vec<Value> {
    rows.iter().map(|row| row[key].clone()).collect()
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

/// The twenty sample articles of each of `topics`.
pub fn news(topics: &[&str]) -> Vec<String> {
    let paths = topics
        .iter()
        .flat_map(|topic| (1..=20).map(move |n| format!("{ROOT}/news/{topic}_{n:02}.txt")));
    paths.map(|path| fs::read_to_string(path).unwrap()).collect()
}

/// In the order that the folder is read in.
pub const TOPICS: [&str; 3] = ["entame", "keizai", "spo"];

/// The commonest of `values`, and how often it occurs.
pub fn majority(values: &[Value]) -> (&Value, usize) {
    let count = |value| values.iter().filter(|&other| other == value).count();
    values.iter().map(|value| (value, count(value))).max_by_key(|&(_, count)| count).unwrap()
}

/// Checks that each twenty articles in a row are mostly one cluster, and each another.
#[track_caller]
pub fn assert_follows_topics(clusters: &[Value]) {
    let majorities: Vec<_> = clusters.chunks(20).map(majority).collect();
    for (index, (cluster, count)) in majorities.iter().enumerate() {
        assert!(
            *count >= 17 && majorities[..index].iter().all(|(other, _)| other != cluster),
            "{clusters:?}"
        );
    }
}
