//! Runs every `console` block of the manual, and holds its output against what is shown.

use crate::sandbox::*;
use std::path::Path;
use std::process::Command;

/// Each `$ ` command with the output shown under it. A here-document belongs to its command.
fn examples(page: &str) -> Vec<(String, String)> {
    let blocks = page.split("```console\n").skip(1).map(|block| block.split("```").next().unwrap());
    let mut examples = Vec::new();
    for block in blocks {
        for example in
            format!("\n{block}").split("\n$ ").skip(1).map(|example| format!("{example}\n"))
        {
            let end = example
                .find("\nEOF\n")
                .map_or_else(|| example.find('\n').unwrap(), |at| at + "\nEOF".len());
            examples.push((example[..end].to_owned(), example[end..].to_owned()));
        }
    }
    examples
}

/// The words of each line, without the times that `compare` ends its lines with.
fn comparable(output: &str) -> Vec<Vec<&str>> {
    let mut timed = false;
    let words = |line| {
        let mut words: Vec<&str> = str::split_whitespace(line).collect();
        timed = words.last() == Some(&"seconds") || (timed && !words.is_empty());
        words.truncate(words.len() - usize::from(timed));
        words
    };
    output.trim().lines().map(words).collect()
}

#[test]
fn every_example_runs_and_prints_what_it_shows() {
    let path = format!(
        "{}:{}",
        Path::new(BINARY).parent().unwrap().display(),
        std::env::var("PATH").unwrap()
    );
    for page in ["README.md", "README.ja.md", "docs/guide.md", "docs/guide.ja.md"] {
        let sandbox = Sandbox::new();
        let examples = examples(&std::fs::read_to_string(Path::new(ROOT).join(page)).unwrap());
        assert!(!examples.is_empty(), "{page}");
        for (command, shown) in &examples {
            let mut shell = Command::new("bash");
            shell.args(["-o", "pipefail", "-c", &format!("exec 2>&1\n{command}")]);
            let output = shell
                .env("PATH", &path)
                .env("LC_ALL", "C")
                .env_remove("LANGUAGE")
                .current_dir(sandbox.path(""))
                .output()
                .unwrap();
            let printed = String::from_utf8(output.stdout).unwrap().replace('\u{FEFF}', "");
            assert!(output.status.success(), "{page}: {command}\n{printed}");
            assert_eq!(comparable(&printed), comparable(shown), "{page}: {command}\n{printed}");
        }
    }
}
