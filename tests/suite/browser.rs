//! The lesson page in headless Chromium, driven over WebDriver.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::{Child, Command, Stdio},
};

use serde_json::{Value, json};

use crate::support::{Scratch, run};

const RIGHT: &str = "\u{e014}";
const HOME: &str = "\u{e011}";
const END: &str = "\u{e010}";

struct Browser {
    driver: Child,
    port: u16,
    session: String,
}

impl Browser {
    fn start() -> Self {
        let mut driver = Command::new("chromedriver")
            .arg("--port=0")
            .stdout(Stdio::piped())
            .spawn()
            .expect("chromedriver is installed");
        let mut banner = BufReader::new(driver.stdout.as_mut().unwrap()).lines();
        let port = banner
            .find_map(|line| line.ok()?.split_once("successfully on port ")?.1.trim_end_matches('.').parse().ok());
        let mut browser = Self { driver, port: port.expect("chromedriver names its port"), session: String::new() };

        let mut arguments =
            vec!["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--window-size=1280,800"];
        arguments.extend(["--disable-background-networking", "--disable-component-update", "--disable-sync"]);
        // Chromium's sandbox cannot start as root.
        let is_root = Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n");
        arguments.extend(is_root.then_some("--no-sandbox"));
        let wishes = json!({ "goog:chromeOptions": { "args": arguments }, "goog:loggingPrefs": { "browser": "ALL" } });
        let session = browser.post("", json!({ "capabilities": { "alwaysMatch": wishes } }));
        browser.session = format!("/{}", session["sessionId"].as_str().unwrap());
        browser
    }

    fn request(&self, method: &str, path: &str, body: &Value) -> std::io::Result<Value> {
        let (mut stream, body, session) =
            (TcpStream::connect(("127.0.0.1", self.port))?, body.to_string(), &self.session);
        write!(
            stream,
            "{method} /session{session}{path} HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        )?;
        let mut reply = BufReader::new(stream);
        let headers: Vec<String> =
            reply.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
        let length = headers
            .iter()
            .find_map(|header| header.to_lowercase().strip_prefix("content-length:")?.trim().parse().ok());
        Ok(serde_json::from_reader::<_, Value>(reply.take(length.unwrap_or(0)))?["value"].take())
    }

    fn post(&self, path: &str, body: Value) -> Value {
        let value = self.request("POST", path, &body).unwrap();
        assert!(value.get("error").is_none(), "{path}: {value}");
        value
    }

    fn script(&self, script: &str) -> Value {
        self.post("/execute/sync", json!({ "script": script, "args": [] }))
    }

    fn text(&self, selector: &str) -> String {
        self.script(&format!("return document.querySelector('{selector}').textContent")).as_str().unwrap().to_owned()
    }

    fn act(&self, selector: &str, action: &str, body: Value) {
        let found = self.post("/element", json!({ "using": "css selector", "value": selector }));
        let element = found.as_object().unwrap().values().next().unwrap().as_str().unwrap();
        self.post(&format!("/element/{element}/{action}"), body);
    }

    fn click(&self, selector: &str) {
        self.act(selector, "click", json!({}));
    }

    fn press(&self, key: &str) {
        self.act("body", "value", json!({ "text": key }));
    }

    fn open_lesson(&self, name: &str, scratch: &Scratch) {
        let page = scratch.path(&format!("{name}.html"));
        run(&["explain", &format!("puzzles/{name}.txt"), "--html", &page]);
        self.post("/url", json!({ "url": format!("file://{page}") }));
    }

    fn console(&self) -> Value {
        self.post("/se/log", json!({ "type": "browser" }))
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        let _ = self.request("DELETE", "", &json!({}));
        let _ = self.driver.kill().and_then(|()| self.driver.wait());
    }
}

#[test]
#[ignore = "needs chromium and chromedriver"]
fn the_lesson_page_steps_switches_and_answers_clicks() {
    let (browser, scratch) = (Browser::start(), Scratch::new());
    browser.open_lesson("simple", &scratch);
    assert_eq!(browser.text("#headline"), "The extended encoding");

    let trace = run(&["explain", "puzzles/simple.txt", "--format", "json"]).json();
    let is_placement =
        |step: &&Value| step["literal"].as_i64() > Some(0) && step["clause"].as_array().unwrap().len() > 1;
    let placements: Vec<&Value> = trace["steps"].as_array().unwrap().iter().filter(is_placement).collect();
    browser.click("#next");
    assert_eq!(browser.text("#headline"), placements[0]["says"]);
    browser.press(RIGHT);
    assert_eq!(browser.text("#headline"), placements[1]["says"]);
    assert_eq!(
        browser
            .script("return ['#clause .is-true', '#clause .is-false'].map(s => document.querySelectorAll(s).length)"),
        json!([1, 8])
    );

    browser.click("[data-encoding=minimal]");
    assert_eq!(browser.text("[aria-pressed=true]"), "minimalfills the grid");
    browser.press(HOME);
    browser.press(RIGHT);
    // r1c2=7, which the given r1c1=7 rules out.
    browser.click("[data-variable='16']");
    assert!(
        browser.text("#detail").starts_with("r1c2=7 is variable 16It is false, because r1c1=7"),
        "{}",
        browser.text("#detail")
    );
    browser.click("#play");
    assert_eq!(browser.text("#play"), "Pause");
    browser.press(END);
    assert_eq!([browser.text("#headline"), browser.text("#play")], ["Round 2: refuted", "Play"]);

    browser.open_lesson("hard", &scratch);
    browser.press(END);
    browser.click("[data-encoding=efficient]");
    assert_eq!(browser.text("#headline"), "Propagation stalls");

    // Scrub through every kind of frame.
    for name in ["hard", "unsolvable", "ambiguous", "4x4", "thermo-arrow"] {
        browser.open_lesson(name, &scratch);
        for key in ["1", "2", "3", "4"] {
            browser.press(key);
            let scrub = "const scrub = document.getElementById('scrub'), texts = [];
                for (let at = 0; at <= scrub.max; at += 1 + Math.floor(scrub.max / 60)) {
                  scrub.value = at; scrub.dispatchEvent(new Event('input')); texts.push(document.getElementById('panel').textContent);
                }
                return texts.filter((text) => /undefined|NaN/.test(text))";
            assert_eq!(browser.script(scrub), json!([]), "{name}");
        }
    }
    for (name, strategy) in [("ambiguous", "dpll"), ("thermo-arrow", "cdcl"), ("hard", "cdcl")] {
        let page = scratch.path("search.html");
        run(&["explain", &format!("puzzles/{name}.txt"), "--search", strategy, "--html", &page]);
        browser.post("/url", json!({ "url": format!("file://{page}?{name}") }));
        let scrub = "return timeline.map((_, at) => (at < 300 && show(at), document.querySelector('main').textContent))
            .filter((text) => /undefined|NaN/.test(text))";
        assert_eq!(browser.script(scrub), json!([]), "{name}");
    }
    browser.press(HOME);
    browser.press("c");
    assert_eq!(browser.text("#headline"), "Conflict 1");
    let drawn = "return ['#graph rect', '#graph .uip'].map(s => document.querySelectorAll(s).length)";
    assert_eq!(browser.script(drawn), json!([15, 1]));
    browser.press(END);
    assert_eq!(browser.text("#headline"), "Refuted");
    assert_eq!(browser.console(), json!([]));
    browser.script("console.error('seen')");
    assert_ne!(browser.console(), json!([]), "the console is not being read");
}
