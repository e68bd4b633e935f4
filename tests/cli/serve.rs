//! What the desk's server answers, and what it refuses. The pages are tested in `tests/browser`.

use crate::sandbox::*;
use crate::watches::{OURS, WATCHES};
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;

struct Served {
    process: Child,
    host: String,
    token: String,
}

impl Drop for Served {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).unwrap();
    }
}

impl Served {
    fn new(sandbox: &Sandbox) -> Self {
        let (mut process, mut line) =
            (sandbox.command("desk serve d").spawn().unwrap(), String::new());
        BufReader::new(process.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let (host, token) = line
            .trim()
            .strip_prefix("http://")
            .unwrap()
            .trim_end_matches('/')
            .split_once('/')
            .unwrap();
        Self { process, host: host.to_owned(), token: token.to_owned() }
    }

    /// The status, the headers and the body. With a `body` it is a POST.
    fn ask(&self, path: &str, headers: &str, body: &str) -> (u16, String, String) {
        let (mut stream, mut answer) = (TcpStream::connect(&self.host).unwrap(), Vec::new());
        let (method, length) = (if body.is_empty() { "GET" } else { "POST" }, body.len());
        // A request that is refused may be cut off before its end, and is answered all the same.
        let _ = stream.write_all(format!("{method} {path} HTTP/1.1\r\n{headers}Connection: close\r\nContent-Type: application/json\r\nContent-Length: {length}\r\n\r\n{body}").as_bytes());
        let _ = stream.read_to_end(&mut answer);
        let answer = String::from_utf8_lossy(&answer);
        let (head, body) = answer.split_once("\r\n\r\n").unwrap();
        (head[9..12].parse().unwrap(), head.to_owned(), body.to_owned())
    }

    fn own(&self, path: &str, body: &str) -> (u16, String, String) {
        self.ask(&format!("/{}/{path}", self.token), &format!("Host: {}\r\n", self.host), body)
    }

    fn json(&self, path: &str, body: &str) -> Value {
        let (status, _, answer) = self.own(path, body);
        assert_eq!(status, 200, "{answer}");
        serde_json::from_str(&answer).unwrap()
    }
}

fn no_to(article: u64) -> String {
    json!({ "mark": [{ "article": article, "watch": "自社", "belongs": false }] }).to_string()
}

#[test]
fn nothing_is_read_or_changed_without_the_token_the_host_and_the_origin() {
    let sandbox = Sandbox::watching(WATCHES);
    let (served, other) = (Served::new(&sandbox), Served::new(&sandbox));
    assert!(served.host.starts_with("127.0.0.1:") && served.token.len() == 32);
    let (root, host) = (format!("/{}/", served.token), format!("Host: {}\r\n", served.host));
    let refused = [
        ("/".to_owned(), host.clone()),
        (format!("/{}/", other.token), host.clone()),
        (format!("/{}/", &served.token[..31]), host.clone()),
        (root.clone(), host.replace("127.0.0.1", "desk.example")),
        (root.clone(), format!("Host: {}\r\n", other.host)),
        (root.clone(), String::new()),
        (root.clone(), format!("{host}Origin: https://desk.example\r\n")),
        (root.clone(), format!("{host}Origin: http://{}\r\n", other.host)),
        (root.clone(), format!("{host}Origin: null\r\n")),
    ];
    for (root, headers) in &refused {
        for (path, body) in [("", ""), ("api/today", ""), ("api/decide", &*no_to(1))] {
            let (status, _, answer) = served.ask(&format!("{root}{path}"), headers, body);
            assert!(
                status == 403 && !answer.contains(&served.token),
                "{root}{path} {headers}: {answer}"
            );
        }
    }
    assert_eq!(sandbox.picks("自社"), OURS);
    let own_page =
        format!("{host}Origin: http://{}\r\n", served.host).replace("127.0.0.1", "localhost");
    assert_eq!(served.ask(&format!("{root}api/decide"), &own_page, &no_to(1)).0, 200);
    assert_eq!(sandbox.picks("自社"), OURS[1..]);
}

#[test]
fn the_page_allows_only_its_own_scripts_and_a_brief_is_never_shown_as_a_page() {
    let sandbox = Sandbox::watching(WATCHES);
    let served = Served::new(&sandbox);
    let (_, head, _) = served.own("", "");
    assert!(
        head.contains("default-src 'none'; script-src 'self' 'nonce-") && !head.contains("unsafe"),
        "{head}"
    );
    assert!(head.contains("referrer-policy: same-origin"));
    let (_, head, _) = served.own("api/brief?form=html", "");
    assert!(
        head.contains("attachment") && head.contains("sandbox") && head.contains("nosniff"),
        "{head}"
    );
}

#[test]
fn a_bad_request_gets_its_cause_and_the_server_goes_on() {
    let sandbox = Sandbox::watching(WATCHES);
    let (served, huge) =
        (Served::new(&sandbox), json!({ "rename": [0, "あ".repeat(350_000)] }).to_string());
    let bad = [
        ("api/decide", "{", 400, "JSON"),
        ("api/decide", r#"{"shred":1}"#, 422, "shred"),
        ("api/decide", &no_to(99), 400, "no article 99"),
        ("api/decide", &huge, 413, "1 MB"),
        ("api/story?number=x", "", 400, "number"),
        ("api/article?number=18446744073709551615", "", 400, "no article"),
        ("api/search?q=(a", "", 400, "never closed"),
        ("api/search?since=soon", "", 400, "no day"),
        ("api/file?name=a.exe", "x", 400, "a.exe"),
        ("assets/missing", "", 404, "no such page"),
    ];
    for (path, body, status, cause) in bad {
        let answer = served.own(path, body);
        assert!(answer.0 == status && answer.2.contains(cause), "{path}: {answer:?}");
    }
    assert_eq!(served.json("api/desk", "")["articles"], 20);
    sandbox.refuses(&format!("desk serve d --port {}", &served.host[10..]), &["cannot listen"]);
}

#[test]
fn tabs_and_a_scheduled_update_lose_no_change_and_undo_only_their_own() {
    let sandbox = Sandbox::watching(WATCHES);
    let served = &Served::new(&sandbox);
    std::thread::scope(|scope| {
        scope.spawn(|| sandbox.ok("desk update d news"));
        for article in OURS {
            scope.spawn(move || served.json("api/decide", &no_to(article)));
            scope.spawn(move || {
                served.json(
                    "api/settings",
                    &json!({ "watch": [format!("w{article}"), { "always": "優勝" }] }).to_string(),
                )
            });
        }
    });
    let desk = served.json("api/desk", "");
    assert_eq!(
        (&desk["articles"], list(&desk["watches"]).len(), sandbox.picks("自社").len()),
        (&json!(80), 6, 0)
    );
    assert_eq!(sandbox.picks("w1").len(), sandbox.rows("desk list d --match 優勝").len());
    assert!(served.own("api/decide", r#"{"undo":1}"#).2.contains("no longer the last"));
    assert_eq!(sandbox.picks("自社").len(), 0);
}

#[test]
fn a_search_counts_every_hit_and_its_pages_hold_each_once() {
    let sandbox = Sandbox::with_desk(&["news", "examples/days"]);
    let served = Served::new(&sandbox);
    let first = served.json("api/search", "");
    let second = served.json(&format!("api/search?after={}", first["articles"][49]["article"]), "");
    assert_eq!(json!([first["left"], second["left"]]), json!([30, 0]));
    let pages = [first, second];
    assert_eq!(
        json!([pages[0]["total"], pages[0]["days"]]),
        json!([80, [["2026-04-06", 10], ["2026-04-07", 10]]])
    );
    let mut numbers: Vec<_> = pages
        .iter()
        .flat_map(|page| column(list(&page["articles"]), "article"))
        .map(|number| number.as_u64())
        .collect();
    numbers.sort_unstable();
    assert!(numbers.into_iter().eq((1..=80).map(Some)));
}
