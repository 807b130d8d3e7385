//! What the tests share: the binary, its folder, and the files that it is given.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

pub(crate) use crate::heats::*;

/// Generous, since the machine may be busy. Nothing is timed.
pub(crate) const PATIENCE: Duration = Duration::from_secs(300);

/// Kills its process when it is dropped, so that a failed test leaves nothing behind.
pub(crate) struct Process(Option<Child>);

impl Process {
    pub(crate) fn of(child: Child) -> Self {
        Self(Some(child))
    }

    pub(crate) fn child(&mut self) -> &mut Child {
        self.0.as_mut().unwrap()
    }

    pub(crate) fn has_quit(&mut self) -> bool {
        self.child().try_wait().unwrap().is_some()
    }

    /// Waits for it to quit with `status`, and returns what it printed and what it said.
    pub(crate) fn finish(mut self, status: i32) -> (String, String) {
        let began = Instant::now();
        while !self.has_quit() {
            assert!(began.elapsed() < PATIENCE, "it did not quit");
            std::thread::sleep(Duration::from_millis(40));
        }
        texts(self.0.take().unwrap().wait_with_output().unwrap(), status)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if let Some(child) = &mut self.0 {
            let _ = child.kill().and_then(|()| child.wait());
        }
    }
}

/// An empty folder, which is the binary's working folder and its user's data folder.
pub(crate) struct Home(TempDir);

impl Home {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
    }

    /// Builds a shared library from C.
    #[cfg(target_os = "linux")]
    pub(crate) fn compile(&self, name: &str, source: &str) {
        self.write("library.c", source);
        let mut compiler = Command::new("cc");
        compiler.args(words("-shared -fPIC -fno-builtin library.c -ldl -o")).arg(name);
        assert!(compiler.current_dir(self.path("")).status().unwrap().success());
    }

    pub(crate) fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The binary, with no display.
    pub(crate) fn command(&self, args: &[impl AsRef<OsStr>]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_chicane"));
        command.args(args).current_dir(self.0.path()).env("CHICANE_HOME", self.0.path());
        command.env("LANGUAGE", "C");
        for display in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"] {
            command.env_remove(display);
        }
        command
    }

    pub(crate) fn spawn(&self, args: &[&str]) -> Process {
        let child = self.command(args).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
        Process::of(child.unwrap())
    }

    /// Runs the binary, expects `status`, and returns what it printed and what it said.
    pub(crate) fn expect(&self, status: i32, args: &[&str]) -> (String, String) {
        texts(self.command(args).output().unwrap(), status)
    }

    pub(crate) fn json(&self, args: &[&str]) -> Value {
        serde_json::from_str(&self.expect(0, &[args, &["--json"]].concat()).0).unwrap()
    }
}

pub(crate) fn texts(output: Output, status: i32) -> (String, String) {
    let [printed, said] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    assert_eq!(output.status.code(), Some(status), "{printed}{said}");
    (printed, said)
}

/// Straight, so that holding the throttle finishes it.
pub(crate) fn sprint(metres: u32) -> String {
    let points = [0, metres / 2, metres].map(|x| format!(r#"{{"x":{x},"z":0}}"#)).join(",");
    format!(
        r#"{{"format":1,"name":"Sprint","road":{{"loop":false,"width":20,"points":[{points}]}}}}"#
    )
}

/// The arguments in a command line that has no quotes.
pub(crate) fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

/// Asserts that each of `parts` is in `text`.
#[track_caller]
pub(crate) fn assert_has(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "`{part}` is not in\n{text}"));
}

/// A file or a folder in `tests/fixtures`.
pub(crate) fn fixture(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(path)
}

/// A path in the public test data, which must be there.
pub(crate) fn shared(path: &str) -> PathBuf {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data").join(path);
    assert!(path.exists(), "{} is missing", path.display());
    path
}

pub(crate) fn car_json(name: &str) -> String {
    chicane_assets::CARS.iter().find(|(shipped, _)| *shipped == name).unwrap().1.to_owned()
}
