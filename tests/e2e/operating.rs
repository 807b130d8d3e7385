//! Running a server: moderation, backups, monitoring, kills, and TLS behind a proxy.

use std::io::Write;
use std::net::{TcpListener, TcpStream};
use std::process::{Command, Stdio};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread::sleep;
use std::time::{Duration, Instant};

use chicane_net::boards::DriverKey;
use serde_json::Value;

use crate::boards::{SPRINT, Site, run_by};
use crate::http::call;
use crate::online::{assert_same_race, join};
use crate::support::*;

#[test]
fn an_operator_removes_bans_and_backs_up_while_the_server_runs() {
    let (site, [ada, bo]) = (Site::start("--signed-only"), [(); 2].map(|()| DriverKey::generate()));
    let boards =
        |status, line: &str| site.server.home.expect(status, &words(&format!("boards {line}")));
    site.refuse(&run_by("Ada", 0), None, "unsigned");
    for (name, delay, key) in [("Ada", 30, &ada), ("Bo", 20, &bo), ("Ada", 10, &ada)] {
        site.accept(&run_by(name, delay), Some(key));
    }
    boards(0, "backup copy.sqlite");
    assert_has(&boards(1, "backup copy.sqlite").1, &["is there already"]);

    boards(0, "remove 3");
    assert_eq!(site.column("id"), [2, 1], "the driver's next best has the row");
    assert_eq!(site.get("/api/laps/3/replay").status, 404);
    site.refuse(&run_by("Ada", 10), Some(&ada), "removed");
    assert_has(&boards(0, "list --driver bo").0, &["Bo", "shown", &bo.public().to_string()]);
    boards(0, &format!("ban {}", bo.public()));
    assert_eq!(site.column("driver"), ["Ada"]);
    assert_eq!(site.get("/api/boards/sprint/hatch").json()["rows"], 1);
    site.refuse(&run_by("Other", 5), Some(&bo), "banned");
    boards(0, &format!("unban {}", bo.public()));
    assert_eq!(site.column("driver"), ["Bo", "Ada"]);
    boards(0, "release ADA");
    site.accept(&run_by("Ada", 6), Some(&DriverKey::generate()));
    assert_has(&boards(1, "remove 99").1, &["no lap 99"]);
    assert_has(&boards(2, "ban Bo").1, &["64 hex digits"]);
    assert_has(&boards(1, "list --database sprint.json").1, &["sprint.json", "not a database"]);

    let restored =
        Site::start(&format!("--database {}", site.server.home.path("copy.sqlite").display()));
    assert_eq!(restored.column("id"), [3, 2]);
    assert_eq!(restored.get("/api/laps/3/replay").body, run_by("Ada", 10));
    restored.refuse(&run_by("Bo", 1), Some(&ada), "name_taken");
}

#[test]
fn health_metrics_and_a_folder_of_files_are_served() {
    let home = Home::new();
    home.write("sprint.json", SPRINT.json());
    home.write("site/index.html", "<p>Play</p>");
    home.write("site/game.wasm", "\0asm");
    let mut site = Site::at(home, "--web site --players 2");
    let player = Home::new();
    let _client = join(&player, &site.url, &[]);
    site.server.wait_for("by WebSocket");
    site.accept(&run_by("Ada", 0), None);
    site.refuse(b"junk", None, "unreadable");
    assert_eq!(site.get("/health").json()["status"], "ok");
    let metrics = || String::from_utf8(site.get("/metrics").body).unwrap();
    wait_until(|| metrics().contains("\nchicane_players{transport=\"websocket\"} 1\n"));
    let lines = [
        "# TYPE chicane_lap_posts_total counter",
        "total{result=\"unreadable\"} 1\n",
        "\nchicane_laps_stored 1\n",
    ];
    assert_has(&metrics(), &lines);

    assert_eq!(site.get("/").body, b"<p>Play</p>");
    let headers = site.get("/game.wasm").headers;
    assert_eq!(
        [&headers["content-type"], &headers["cross-origin-embedder-policy"]],
        ["application/wasm", "require-corp"]
    );
    assert_eq!(site.get("/boards").status, 200);
    for path in ["/../boards.sqlite", "/%2e%2e/boards.sqlite", "/..%2fboards.sqlite"] {
        assert_eq!(site.get(path).status, 404, "{path}");
    }
    assert_has(
        &player.expect(1, &words("serve --bind 127.0.0.1:0 --web site")).1,
        &["needs --http"],
    );
}

pub(crate) fn wait_until(mut has_come: impl FnMut() -> bool) {
    let began = Instant::now();
    while !has_come() {
        assert!(began.elapsed() < PATIENCE, "it never came");
        sleep(Duration::from_millis(5));
    }
}

pub(crate) fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

#[test]
#[ignore = "starts a server a hundred times"]
fn a_hundred_kills_during_posting_lose_no_accepted_lap() {
    let (kept, mut dice) = (Home::new(), fastrand::Rng::with_seed(1));
    let flags = format!("--lap-rate 1000000 --database {}", kept.path("boards.sqlite").display());
    let (accepted, next) = (Mutex::new(Vec::new()), AtomicU64::new(0));
    for _ in 0..100 {
        let (site, before) = (Site::start(&flags), accepted.lock().unwrap().len());
        let url = format!("{}/api/laps", site.url);
        let post = || {
            // Each begins a tick later than the last, so that none is a copy.
            let number = next.fetch_add(1, Ordering::Relaxed);
            let lap = run_by(&format!("Driver {number}"), number);
            let answer = call("POST", &url, &[], &lap)?;
            assert_eq!(answer.status, 201, "{}", answer.json());
            accepted.lock().unwrap().push((answer.json(), lap));
            Some(())
        };
        std::thread::scope(|scope| {
            (0..3).for_each(|_| _ = scope.spawn(|| while post().is_some() {}));
            wait_until(|| accepted.lock().unwrap().len() > before);
            sleep(Duration::from_micros(dice.u64(..20_000)));
            drop(site);
        });
    }
    let site = Site::start(&flags);
    for (posted, lap) in accepted.into_inner().unwrap() {
        assert_eq!(site.get(posted["replay"].as_str().unwrap()).body, lap);
        let driver = posted["driver"].as_str().unwrap().replace(' ', "+");
        let board = site.get(&format!("/api/boards/sprint/hatch?limit=0&driver={driver}")).json();
        assert_eq!(board["own"]["id"], posted["id"]);
    }
    let database = rusqlite::Connection::open(kept.path("boards.sqlite")).unwrap();
    assert_eq!(
        database.query_row("PRAGMA integrity_check", [], |row| row.get::<_, String>(0)).unwrap(),
        "ok"
    );
}

#[test]
#[ignore = "needs nginx and openssl"]
fn the_manuals_recipe_carries_laps_and_players_over_tls() {
    let (mut site, proxy, port) =
        (Site::start("--proxy 127.0.0.1 --races 1 --cars 1"), Home::new(), free_port());
    let run = |line: &str| {
        let mut command = Command::new(words(line)[0]);
        command.args(&words(line)[1..]).current_dir(proxy.path("")).stderr(Stdio::null());
        Process::of(command.stdout(Stdio::null()).spawn().unwrap())
    };
    let certificate = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout privkey.pem \
        -out fullchain.pem -subj /CN=localhost -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE";
    run(certificate).finish(0);
    let recipe = include_str!("../../docs/server.md")
        .split("```nginx")
        .nth(1)
        .unwrap()
        .split("```")
        .next()
        .unwrap();
    let recipe = recipe
        .replace("listen 443", &format!("listen 127.0.0.1:{port}"))
        .replace("/etc/letsencrypt/live/race.example.org/", "")
        .replace("http://127.0.0.1:8080", &site.url);
    let scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
        .map(|it| format!("{it}_temp_path {it};"))
        .concat();
    let frame = "daemon off; master_process off; pid nginx.pid; events {}";
    proxy.write("nginx.conf", format!("{frame} http {{ access_log off; {scratch} {recipe} }}"));
    let _nginx =
        run(&format!("/usr/sbin/nginx -e stderr -p {} -c nginx.conf", proxy.path("").display()));
    wait_until(|| TcpStream::connect(("127.0.0.1", port)).is_ok());

    let (player, url) = (Home::new(), format!("https://127.0.0.1:{port}"));
    let trusting = |args: &[&str]| {
        let output =
            player.command(args).env("SSL_CERT_FILE", proxy.path("fullchain.pem")).output();
        serde_json::from_str::<Value>(&texts(output.unwrap(), 0).0).unwrap()
    };
    player.write("lap.replay", run_by("Ada", 0));
    assert_has(&player.expect(1, &["submit", "lap.replay", "--to", &url]).1, &["certificate"]);
    assert_eq!(trusting(&["submit", "lap.replay", "--to", &url, "--json"])["place"], 1);
    assert_has(&join(&player, &url, &[]).finish(1).1, &["certificate"]);
    let result = trusting(&["join", &url, "--headless", "--autopilot", "--json"]);
    site.server.wait_for("by WebSocket");
    assert_same_race(&result, &site.server.finish().0);
}

#[test]
fn an_operator_speaks_and_removes_a_player_from_the_console() {
    let (mut site, home) = (Site::start("--console --players 2"), Home::new());
    let client = join(&home, &site.server.address, &["--name", "Rude one"]);
    site.server.wait_for("joined");
    let mut console = site.server.console();
    writeln!(console, "players\nsay Be \u{1b}[2Jnice\nremove Nobody\nremove Rude one").unwrap();
    for line in ["Rude one from 127.0.0.1", "Be \u{fffd}[2Jnice", "Nobody here is called `Nobody`"]
    {
        site.server.wait_for(line);
    }
    assert_has(&client.finish(1).1, &["You were removed"]);
    assert_has(
        &join(&home, &site.url, &["--name", "Other name"]).finish(1).1,
        &["You were removed"],
    );
}
