//! The real window, under a headless sway.

use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::stand_in::wait_until;
use crate::support::{Home, Process};

/// sway will not run as root, so root starts it as this user.
const NOBODY: u32 = 65534;

struct Sway {
    _process: Process,
    folder: Home,
}

impl Sway {
    fn start() -> Self {
        let (folder, mut command) = (Home::new(), Command::new("sway"));
        folder.write("config", "xwayland disable\noutput * mode --custom 320x180@144Hz\n");
        command.arg("-c").arg(folder.path("config")).stdout(Stdio::null()).stderr(Stdio::null());
        command.env("XDG_RUNTIME_DIR", folder.path("")).env("SWAYSOCK", folder.path("ipc"));
        command.env("WLR_BACKENDS", "headless").env("WLR_RENDERER", "pixman");
        if folder.path("").metadata().unwrap().uid() == 0 {
            for name in ["", "config"] {
                chown(folder.path(name), Some(NOBODY), Some(NOBODY)).unwrap();
            }
            command.uid(NOBODY).gid(NOBODY);
        }
        let sway =
            Self { _process: Process::of(command.spawn().expect("sway is not installed")), folder };
        wait_until("sway", || sway.socket().exists() && sway.folder.path("ipc").exists());
        sway
    }

    fn socket(&self) -> PathBuf {
        self.folder.path("wayland-1")
    }

    fn send(&self, args: &[&str]) -> String {
        let output =
            Command::new("swaymsg").arg("-s").arg(self.folder.path("ipc")).args(args).output();
        String::from_utf8(output.unwrap().stdout).unwrap()
    }

    fn wait_for_tree(&self, text: &str) {
        wait_until(text, || self.send(&["-t", "get_tree"]).contains(text));
    }

    /// Starts a race, and waits until its window shows.
    fn race(&self, home: &Home, args: &[&str]) -> Process {
        let mut command =
            home.command(&[&["race", "--autopilot", "--cars", "1", "--json"], args].concat());
        command.env("WAYLAND_DISPLAY", self.socket()).env("XDG_RUNTIME_DIR", self.folder.path(""));
        let game =
            Process::of(command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap());
        self.wait_for_tree(r#""app_id": "chicane""#);
        game
    }
}

#[test]
#[ignore = "needs sway and a Vulkan driver"]
fn a_race_goes_on_in_a_hidden_window_and_keeps_its_presenter() {
    for presenter in ["softbuffer", "pixels"] {
        let (sway, home) = (Sway::start(), Home::new());
        let game = sway.race(&home, &["--seconds", "4", "--presenter", presenter]);
        sway.send(&["workspace", "2"]);
        let result: Value = serde_json::from_str(&game.finish(0).0).unwrap();
        assert_eq!(result["presenter"], presenter);
    }
}

#[test]
#[ignore = "needs sway"]
fn a_race_follows_the_display_s_rate_and_holds_off_the_screen_saver() {
    let (sway, home) = (Sway::start(), Home::new());
    let game = sway.race(&home, &["--laps", "50"]);
    let follows = |rate| wait_until(rate, || home.read("chicane.log").contains(rate));
    follows("144.00 Hz");
    sway.send(&["output * mode --custom 320x180@75Hz"]);
    follows("75.00 Hz");
    sway.wait_for_tree(r#""inhibit_idle": true"#);
    sway.send(&["kill"]);
    game.finish(0);
}
