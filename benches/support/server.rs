//! A real server on loopback, with its web side.

use std::io::{BufRead, BufReader, Lines};
use std::path::Path;
use std::process::{Child, ChildStderr, Command, Stdio};

/// The game, with `home` for its files and JSON for its results.
pub(crate) fn start(home: &Path, args: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_chicane"));
    command.args(args).arg("--json").env("CHICANE_HOME", home);
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    command.spawn().expect("the game was built with the benchmark")
}

/// It is killed when it is dropped.
#[allow(dead_code, reason = "each benchmark reads its own")]
pub(crate) struct Server {
    pub(crate) process: Child,
    /// For UDP.
    pub(crate) address: String,
    pub(crate) url: String,
    log: Lines<BufReader<ChildStderr>>,
}

impl Server {
    pub(crate) fn start(home: &Path, flags: &[&str]) -> Self {
        let listening = ["serve", "--bind", "127.0.0.1:0", "--http", "127.0.0.1:0"];
        let mut process = start(home, &[&listening, flags].concat());
        let log = BufReader::new(process.stderr.take().expect("it is piped")).lines();
        let mut server = Self { process, address: String::new(), url: String::new(), log };
        server.address = server.wait_for("Listening on");
        server.url = server.wait_for("leaderboards are at");
        server
    }

    /// The last word of the log's next line that has `words` in it.
    pub(crate) fn wait_for(&mut self, words: &str) -> String {
        let line = self.log.by_ref().map_while(Result::ok).find(|line| line.contains(words));
        line.expect("the server stopped").rsplit(' ').next().unwrap_or_default().to_owned()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill().and_then(|()| self.process.wait());
    }
}
