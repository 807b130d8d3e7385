//! Stand-in evdev devices and a stand-in ALSA card, below the real gilrs, evdev, kira and cpal.
//!
//! They need Linux and a C compiler. gilrs finds them through inotify, as in a Flatpak, not udev.
#![allow(dead_code, reason = "the engine's tests and the program's each use a part")]

pub(crate) mod models;

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;
use std::process::Command;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use models::Model;

const PATIENCE: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, Debug)]
pub(crate) enum Card {
    Working,
    /// It opens, but no stream starts on it.
    Busy,
    Unplugged,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Force {
    /// From −1 (to the left) to 1.
    pub(crate) level: f32,
    /// How long it lasts unless it is renewed.
    pub(crate) millis: u32,
}

pub(crate) struct StandIn {
    folder: PathBuf,
    _owned: Option<tempfile::TempDir>,
}

impl StandIn {
    /// With no device plugged in.
    pub(crate) fn new() -> Self {
        let owned = tempfile::tempdir().unwrap();
        let folder = owned.path().to_owned();
        fs::create_dir(folder.join("input")).unwrap();
        fs::write(folder.join("alsa.conf"), "pcm.default { type null }").unwrap();
        fs::write(folder.join("stand_in.c"), include_str!("stand_in.c")).unwrap();
        let flags = ["-shared", "-fPIC", "-o", "stand_in.so", "stand_in.c", "-ldl"];
        assert!(Command::new("cc").args(flags).current_dir(&folder).status().unwrap().success());
        Self { folder, _owned: Some(owned) }
    }

    /// Has the command's process see these devices, and no others.
    pub(crate) fn attach(&self, command: &mut Command) {
        command.env("LD_PRELOAD", self.folder.join("stand_in.so")).env("STAND_IN", &self.folder);
        command
            .env("ALSA_CONFIG_PATH", self.folder.join("alsa.conf"))
            .env("GILRS_DISABLE_UDEV", "1");
    }

    /// Runs the calling test again in a process that sees the stand-ins, and calls `test` there.
    pub(crate) fn run(test: impl FnOnce(&Self)) {
        if let Some(folder) = std::env::var_os("STAND_IN") {
            log::set_logger(&WARNINGS).unwrap();
            log::set_max_level(log::LevelFilter::Warn);
            return test(&Self { folder: folder.into(), _owned: None });
        }
        let (devices, mut command) = (Self::new(), Command::new(std::env::current_exe().unwrap()));
        devices.attach(command.args(["--exact", std::thread::current().name().unwrap()]));
        let output = command.output().unwrap();
        let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        assert!(output.status.success() && said.contains(" 1 passed"), "{said}");
    }

    /// Those that Chicane has logged, within [`Self::run`].
    pub(crate) fn warnings(&self) -> Vec<String> {
        WARNINGS.0.lock().unwrap().clone()
    }

    /// Takes the lowest free node, as the kernel does.
    pub(crate) fn plug(&self, model: Model) -> Plugged {
        let mut nodes = (0..).map(|number| self.folder.join(format!("input/event{number}")));
        let node = nodes.find(|node| !node.exists()).unwrap();
        fs::write(node.with_extension("info"), model.description()).unwrap();
        assert!(Command::new("mkfifo").arg(&node).status().unwrap().success());
        Plugged { events: File::options().read(true).write(true).open(&node).unwrap(), node }
    }

    /// Also starts [`Self::loudest`] and [`Self::refusals`] afresh.
    pub(crate) fn set_card(&self, card: Card) {
        for name in ["peaks", "refusals"] {
            fs::write(self.folder.join(name), "").unwrap();
        }
        fs::write(self.folder.join("next card"), format!("{card:?}")).unwrap();
        fs::rename(self.folder.join("next card"), self.folder.join("card")).unwrap();
    }

    /// The greatest sample that the card has played, from 0 to 1.
    pub(crate) fn loudest(&self) -> f32 {
        f32::from(fs::read(self.folder.join("peaks")).unwrap().into_iter().max().unwrap_or(0))
            / 100.0
    }

    /// All that the wheel has been told to do, in order.
    pub(crate) fn forces(&self) -> Vec<Force> {
        let text = fs::read_to_string(self.folder.join("forces")).unwrap_or_default();
        let force = |line: &str| {
            let numbers: Vec<f32> =
                line.strip_suffix('\n')?.split(' ').map(|it| it.parse().unwrap()).collect();
            // A quarter of the way round is left.
            let leftwards = (numbers[1] / 65536.0 * std::f32::consts::TAU).sin();
            Some(Force { level: -leftwards * numbers[0] / 32767.0, millis: numbers[2] as u32 })
        };
        text.split_inclusive('\n').filter_map(force).collect()
    }

    pub(crate) fn refuse_effects(&self, refuses: bool) {
        let flag = self.folder.join("refuses");
        fs::write(self.folder.join("refusals"), "").unwrap();
        if refuses { fs::write(flag, "") } else { fs::remove_file(flag) }.unwrap();
    }

    /// How many times the card has refused to open or to start, or the wheel an effect.
    pub(crate) fn refusals(&self) -> usize {
        fs::read(self.folder.join("refusals")).unwrap().len()
    }
}

/// An input device. Dropping it unplugs it.
pub(crate) struct Plugged {
    node: PathBuf,
    events: File,
}

impl Plugged {
    pub(crate) fn button(&self, code: u16, is_down: bool) {
        self.send(1, code, is_down.into());
    }

    pub(crate) fn axis(&self, code: u16, value: i32) {
        self.send(3, code, value);
    }

    /// An `input_event` with a time of zero, and then `SYN_REPORT`, which is all zeros.
    fn send(&self, kind: u16, code: u16, value: i32) {
        let fields = [&kind.to_ne_bytes()[..], &code.to_ne_bytes(), &value.to_ne_bytes()].concat();
        (&self.events).write_all(&[&[0; 16][..], &fields, &[0; 24]].concat()).unwrap();
    }
}

impl Drop for Plugged {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.node);
    }
}

pub(crate) fn wait_until(what: &str, mut has_come: impl FnMut() -> bool) {
    let began = Instant::now();
    while !has_come() {
        assert!(began.elapsed() < PATIENCE, "waited in vain for {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

struct Warnings(Mutex<Vec<String>>);

static WARNINGS: Warnings = Warnings(Mutex::new(Vec::new()));

impl log::Log for Warnings {
    fn enabled(&self, metadata: &log::Metadata) -> bool {
        metadata.target().starts_with("chicane")
    }

    fn log(&self, record: &log::Record) {
        if self.enabled(record.metadata()) {
            self.0.lock().unwrap().push(record.args().to_string());
        }
    }

    fn flush(&self) {}
}
