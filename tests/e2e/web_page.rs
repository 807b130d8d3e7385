//! The boards' pages in Chromium, through its WebDriver.

use std::net::TcpStream;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::boards::{Site, run_by};
use crate::http::call;
use crate::operating::{free_port, wait_until};
use crate::support::*;

struct Browser {
    session: String,
    _driver: Process,
}

impl Browser {
    /// With a screen of this width, in CSS pixels. It can find no other machine.
    fn open(width: u32) -> Self {
        let (port, mut driver) = (free_port(), Command::new("chromedriver"));
        let driver = Process::of(
            driver.arg(format!("--port={port}")).stdout(Stdio::null()).spawn().unwrap(),
        );
        wait_until(|| TcpStream::connect(("127.0.0.1", port)).is_ok());
        let mut args = words(
            "--headless --disable-gpu --disable-quic --disable-background-networking --disable-component-update",
        );
        args.push("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
        let is_root = Command::new("id").arg("-u").output().unwrap().stdout == b"0\n";
        args.extend(is_root.then_some("--no-sandbox"));
        let screen = json!({ "deviceMetrics": { "width": width, "height": 800, "touch": false } });
        let options = json!({ "goog:chromeOptions": { "args": args, "mobileEmulation": screen } });
        let mut browser =
            Self { session: format!("http://127.0.0.1:{port}/session"), _driver: driver };
        let opened = browser.command("", json!({ "capabilities": { "alwaysMatch": options } }));
        browser.session += &format!("/{}", opened["sessionId"].as_str().unwrap());
        browser
    }

    fn command(&self, path: &str, given: Value) -> Value {
        let answer =
            call("POST", &format!("{}{path}", self.session), &[], given.to_string().as_bytes())
                .unwrap();
        assert_eq!(answer.status, 200, "{}", answer.json());
        answer.json()["value"].take()
    }

    fn click(&self, selector: &str) {
        let found = self.command("/element", json!({ "using": "css selector", "value": selector }));
        let element = found.as_object().unwrap().values().next().unwrap().as_str().unwrap();
        self.command(&format!("/element/{element}/click"), json!({}));
    }

    /// An expression's value for each element, `it`, that a selector finds.
    fn each(&self, selector: &str, expression: &str) -> Vec<Value> {
        let script =
            format!("return [...document.querySelectorAll(arguments[0])].map(it => {expression})");
        serde_json::from_value(
            self.command("/execute/sync", json!({ "script": script, "args": [selector] })),
        )
        .unwrap()
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        call("DELETE", &self.session, &[], &[]);
    }
}

#[test]
#[ignore = "needs Chromium and its WebDriver"]
fn the_pages_fit_a_phone_lead_to_each_replay_and_keep_names_as_text() {
    let (site, wide) = (Site::start("--lap-rate 1000"), "W".repeat(32));
    let names = ["<img src=x onerror=alert(1)>", "\"><script>a()</script>", &wide];
    let others = (3..52).map(|number| format!("Driver {number}"));
    for (delay, name) in (0..).zip(names.map(String::from).into_iter().chain(others)) {
        site.accept(&run_by(&name, 2 * delay), None);
    }
    for width in [360, 1280] {
        let browser = Browser::open(width);
        let assert_fits = || assert_eq!(browser.each("html", "it.scrollWidth"), [width]);
        browser.command("/url", json!({ "url": site.url }));
        assert_fits();
        let outlines =
            browser.each(".cards path", "Math.max(it.getBBox().width, it.getBBox().height)");
        assert_eq!(
            outlines.len(),
            chicane_tracks::shipped().len() + 2,
            "with today's and the server's own"
        );
        assert!(outlines.iter().all(|size| size.as_f64().unwrap() > 190.0));

        browser.click("a[href='/boards/sprint']");
        assert_fits();
        assert_eq!(browser.each(".driver", "it.textContent")[..3], names);
        assert!(browser.each("img, script", "1").is_empty());
        assert!(
            browser.each("main a", "it.offsetHeight >= 44").iter().all(|is_tall| is_tall == true)
        );
        assert_has(browser.each(".tags", "it.innerText")[0].as_str().unwrap(), &["ABS", "Auto"]);
        let link = browser.each("a[download]", "it.pathname").remove(1);
        assert_eq!(site.get(link.as_str().unwrap()).body, run_by(names[1], 2));

        browser.click("a[rel=next]");
        assert_eq!(browser.each("tbody td:first-child", "it.textContent"), ["51", "52"]);
        browser.click("a[href='/boards/sprint/kart']");
        assert_eq!(browser.each(".empty", "it.textContent"), ["No laps yet"]);
    }
}
