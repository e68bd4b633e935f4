//! A desk's sources, against a server on loopback.

use crate::sandbox::*;
use flate2::{Compression, write::GzEncoder};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::{Arc, Barrier, Mutex};

const PROXIES: [&str; 4] = ["ALL_PROXY", "HTTPS_PROXY", "HTTP_PROXY", "NO_PROXY"];

struct Server {
    address: String,
    /// The head of each request, in lower case.
    requests: Arc<Mutex<Vec<String>>>,
}

impl Server {
    fn new(answer: impl Fn(&str, &str) -> Vec<u8> + Send + Sync + 'static) -> Self {
        let (listener, answer) = (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::new(answer));
        let server = Self {
            address: format!("http://{}", listener.local_addr().unwrap()),
            requests: Arc::default(),
        };
        let requests = server.requests.clone();
        std::thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let (answer, requests) = (answer.clone(), requests.clone());
                std::thread::spawn(move || {
                    let lines = BufReader::new(&stream).lines().map_while(Result::ok);
                    let head = lines
                        .take_while(|line| !line.is_empty())
                        .collect::<Vec<_>>()
                        .join("\n")
                        .to_lowercase();
                    requests.lock().unwrap().push(head.clone());
                    stream.write_all(&answer(head.split(' ').nth(1).unwrap_or_default(), &head))
                });
            }
        });
        server
    }

    fn paths(&self) -> Vec<String> {
        self.requests
            .lock()
            .unwrap()
            .iter()
            .map(|head| head.split(' ').nth(1).unwrap().to_owned())
            .collect()
    }
}

fn reply(status: &str, headers: &str, body: impl AsRef<[u8]>) -> Vec<u8> {
    let head = format!(
        "HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {}\r\n{headers}\r\n",
        body.as_ref().len()
    );
    [head.as_bytes(), body.as_ref()].concat()
}

fn feed(items: &[&str]) -> String {
    let items: String = items.iter().map(|item| format!("<item>{item}</item>")).collect();
    format!(
        r#"<?xml version="1.0"?><rss version="2.0"><channel><title>朝凪新聞</title>{items}</channel></rss>"#
    )
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn desk(sources: &[String]) -> Sandbox {
    let sandbox = Sandbox::with_desk(&[]);
    let added =
        format!("\n[stories]\ntightness = 0\nsources = {}\ntimeout_seconds = 3\n", json!(sources));
    sandbox.write("d/desk.toml", [sandbox.read("d/desk.toml"), added.into_bytes()].concat());
    sandbox
}

/// The exit code, the result and the messages, with no proxy but this one.
fn update(sandbox: &Sandbox, proxy: Option<&str>) -> (i32, Value, String) {
    let mut command = sandbox.command("desk update d --format json");
    PROXIES.iter().for_each(|name| _ = command.env_remove(name).env_remove(name.to_lowercase()));
    let run = command.envs(proxy.map(|proxy| ("http_proxy", proxy))).output().unwrap();
    (
        run.status.code().unwrap(),
        serde_json::from_slice(&run.stdout).unwrap(),
        String::from_utf8(run.stderr).unwrap(),
    )
}

#[test]
fn a_feed_is_fetched_through_redirects_and_only_when_it_has_changed() {
    let server = Server::new(|path, head| match path {
        "/old" => reply("301 Moved", "Location: /rss\r\n", ""),
        _ if head.contains("if-none-match: \"v1\"") && head.contains("if-modified-since: mon") => {
            reply("304 Same", "", "")
        }
        _ => {
            let host = head.lines().find_map(|line| line.strip_prefix("host: ")).unwrap();
            let item = format!(
                "<title>工場で火災</title><link>http://{host}/n/1</link><enclosure url=\"http://{host}/a.jpg\"/>"
            );
            let headers = "ETag: \"v1\"\r\nLast-Modified: Mon, 06 Apr 2026 00:00:00 GMT\r\nContent-Encoding: gzip\r\n";
            reply("200 OK", headers, gzip(feed(&[&item]).as_bytes()))
        }
    });
    let sandbox = desk(&[format!("{}/old", server.address)]);
    assert_eq!(update(&sandbox, None).1["added"], 1);
    assert_eq!(update(&sandbox, None).1["unchanged_feeds"], 1);
    ["desk list d", "stories d"].into_iter().for_each(|command| _ = sandbox.ok(command));
    sandbox.refuses(&format!("stories {}/rss", server.address), &["/rss"]);
    assert_eq!(server.paths(), ["/old", "/rss", "/old", "/rss"]);
}

#[test]
fn an_item_with_no_date_has_the_time_that_it_came_and_its_guid_outlasts_a_rewrite() {
    let titles = Mutex::new(
        ["工場で火災 消火続く", "工場で火災 消火続く", "倉庫が全焼 けが人なし"].into_iter(),
    );
    let server = Server::new(move |_, _| {
        let item = format!(
            "<title>{}</title><guid isPermaLink=\"false\">a1</guid>",
            titles.lock().unwrap().next().unwrap()
        );
        reply("200 OK", "", feed(&[&item]))
    });
    let sandbox = desk(&[server.address]);
    let counts = ["added", "known", "edited"].map(|key| update(&sandbox, None).1[key].clone());
    let rows = sandbox.rows("desk list d");
    assert_eq!(
        (counts, column(&rows, "title")),
        ([1, 1, 1].map(Value::from), vec![json!("倉庫が全焼 けが人なし")])
    );
    assert!(rows[0]["date"].as_str() > Some("2026") && rows[0]["time"].is_string());
}

#[test]
fn a_source_that_fails_is_named_and_the_others_are_kept() {
    let server = Server::new(|path, _| match path {
        "/good" => reply("200 OK", "", feed(&["<title>工場で火災</title>"])),
        "/page" => reply(
            "200 OK",
            "ETag: \"p\"\r\n",
            "<html><title>ログイン</title><p>会員登録が必要です。</p></html>",
        ),
        "/json" => reply(
            "200 OK",
            "",
            r#"{"error":"too many requests","message":"しばらく待ってからお試しください。"}"#,
        ),
        "/huge" => reply("200 OK", "Content-Encoding: gzip\r\n", gzip(&vec![b' '; 33 << 20])),
        "/loop" => reply("302 Found", "Location: /loop\r\n", ""),
        "/cut" => reply("200 OK", "", feed(&["<title>切れた記事</title>"]))[..150].to_vec(),
        "/slow" => loop {
            std::thread::park();
        },
        _ => reply("503 Busy", "", ""),
    });
    let failures = [
        ("page", "feed"),
        ("json", ""),
        ("huge", "32 MB"),
        ("loop", "redirect"),
        ("cut", ""),
        ("slow", "3 seconds"),
        ("busy", "503"),
    ];
    let with_password = server.address.replace("//", "//reader:hunter2@");
    let urls = failures
        .iter()
        .map(|(path, _)| path)
        .chain([&"good"])
        .map(|path| format!("{with_password}/{path}"));
    let paths = ["../examples/days", "../examples/*.rss", "../gone.csv"].map(String::from);
    let sandbox = desk(&urls.chain(paths).collect::<Vec<_>>());
    sandbox.write("examples/days/wednesday.jsonl", "{\"text\": \n");

    let (code, result, messages) = update(&sandbox, None);
    assert_eq!(
        (code, &result["added"], list(&result["failed"]).len()),
        (2, &json!(21), 9),
        "{messages}"
    );
    for (name, cause) in
        failures.into_iter().chain([("gone.csv", ""), ("wednesday.jsonl", "line 1")])
    {
        assert!(
            messages.lines().any(|line| line.contains(&format!("/{name}")) && line.contains(cause)),
            "{name}: {messages}"
        );
    }
    assert!(
        !messages.contains("hunter2")
            && !String::from_utf8_lossy(&sandbox.read("d/desk.sqlite")).contains("hunter2")
    );
}

#[test]
fn feeds_are_fetched_side_by_side_through_the_usual_proxy() {
    // Neither is answered until both have been asked for.
    let both = Barrier::new(2);
    let proxy = Server::new(move |path, _| {
        both.wait();
        reply("200 OK", "", feed(&[&format!("<title>工場で火災 {path}</title>")]))
    });
    let origin = Server::new(|_, _| reply("500 Direct", "", ""));
    let sandbox = desk(&["a", "b"].map(|name| format!("{}/{name}", origin.address)));
    let (code, result, messages) = update(&sandbox, Some(&proxy.address));
    assert_eq!((code, &result["added"], origin.paths().len()), (0, &json!(2), 0), "{messages}");
}
