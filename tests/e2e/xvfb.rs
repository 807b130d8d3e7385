//! A private X server, with real keys and real screenshots. It needs `Xvfb` and `xdotool`.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use chicane_engine::Frame;

use crate::support::{Home, PATIENCE, Process};

/// The binary, in a window that has the keyboard, at the top left of a screen of its own.
pub(crate) struct Window {
    game: Process,
    _server: Process,
    folder: Home,
    display: String,
    pub(crate) id: String,
}

impl Window {
    pub(crate) fn open(home: &Home, args: &[&str]) -> Self {
        Self::open_with(home, args, |_, _| {})
    }

    /// `prepare` is given the game's command and the display's name, before the game starts.
    pub(crate) fn open_with(
        home: &Home,
        args: &[&str],
        prepare: impl FnOnce(&mut Command, &str),
    ) -> Self {
        let folder = Home::new();
        let mut server = Command::new("Xvfb")
            // A reset, as each xdotool leaves, would turn away a game that is just connecting.
            .arg("-noreset")
            .args(["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x720x24", "-fbdir"])
            .arg(folder.path(""))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("Xvfb is not installed");
        let (output, mut number) = (server.stdout.take().unwrap(), String::new());
        let _server = Process::of(server);
        BufReader::new(output).read_line(&mut number).unwrap();
        assert!(!number.is_empty(), "Xvfb did not start");
        let display = format!(":{}", number.trim());
        let mut command = home.command(args);
        command.env("DISPLAY", &display).stdout(Stdio::piped()).stderr(Stdio::piped());
        prepare(&mut command, &display);
        let game = Process::of(command.spawn().unwrap());

        let mut window = Self { game, _server, folder, display, id: String::new() };
        window.wait_for("the window", |it| {
            it.id = it.xdotool(&["search", "--onlyvisible", "--name", "Chicane"]);
            !it.id.is_empty()
        });
        // With no window manager, nothing else gives it the keyboard.
        window.xdotool(&["windowfocus", "--sync", &window.id]);
        window
    }

    /// Runs xdotool on this screen, and returns what it printed.
    pub(crate) fn xdotool(&self, args: &[&str]) -> String {
        let output = Command::new("xdotool").args(args).env("DISPLAY", &self.display).output();
        String::from_utf8_lossy(&output.expect("xdotool is not installed").stdout).trim().into()
    }

    pub(crate) fn resize(&self, width: u32, height: u32) {
        self.xdotool(&["windowsize", &self.id, &width.to_string(), &height.to_string()]);
    }

    /// The whole screen, from the XWD file that the server draws into.
    pub(crate) fn screenshot(&self) -> Frame {
        let file = std::fs::read(self.folder.path("Xvfb_screen0")).unwrap();
        let field = |index: usize| u32::from_be_bytes(file.as_chunks().0[index]);
        let (header, colours) = (field(0) as usize, field(19) as usize);
        let mut frame = Frame::new(field(4), field(5));
        for (pixel, bytes) in
            frame.pixels_mut().iter_mut().zip(file[header + 12 * colours..].as_chunks().0)
        {
            *pixel = u32::from_le_bytes(*bytes) & 0xff_ffff;
        }
        frame
    }

    pub(crate) fn wait_for(&mut self, what: &str, mut has_come: impl FnMut(&mut Self) -> bool) {
        let began = Instant::now();
        while !has_come(self) {
            if self.game.has_quit() {
                let said = std::io::read_to_string(self.game.child().stderr.take().unwrap());
                panic!("the game quit before {what}: {}", said.unwrap());
            }
            assert!(began.elapsed() < PATIENCE, "waited in vain for {what}");
            sleep(Duration::from_millis(40));
        }
    }

    /// Waits for the game to quit with success, and returns what it printed and what it said.
    pub(crate) fn finish(self) -> (String, String) {
        self.game.finish(0)
    }
}
