//! The game in a web page, which talks to it in JSON. `game/web` has the rest.

mod messages;

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use chicane_content::words::{self, Words};
use chicane_engine::Frame;
use chicane_engine::platform::{App, Audio, Capture, Drawn, Event, Host};
use messages::{FromPage, Start, ToPage};

use crate::app::{Clipboard, Game, Options, Status, speak_as_set};
use crate::audio::Mixer;
use crate::store::{self, Store};

/// The longest side of a frame, in pixels.
const LARGEST: u32 = 4096;
/// Samples a second. The page's own mixer runs at this rate too.
const SAMPLE_RATE: u32 = 48_000;

type Outbox = Rc<RefCell<Vec<ToPage>>>;

/// The game, with a frame and a mix for the page to take.
pub struct Page {
    start: Start,
    /// None only while another is being made.
    game: Option<Game>,
    host: Host,
    frame: Frame,
    mixer: Mixer,
    capture: Capture,
    outbox: Outbox,
    /// These are as the page was last told.
    status: Option<Status>,
    words: Arc<Words>,
    is_full_screen: bool,
}

impl Clipboard for Outbox {
    fn copy(&mut self, text: &str) -> Result<(), String> {
        self.borrow_mut().push(ToPage::Copy(text.to_owned()));
        Ok(())
    }

    fn text(&mut self) -> Option<String> {
        None
    }
}

impl Page {
    /// Opens the game on the platform that this thread has entered. `start` is a `Start` as JSON.
    pub fn new(start: &str) -> serde_json::Result<Self> {
        let (audio, capture) = Audio::captured(SAMPLE_RATE);
        let mut page = Self {
            start: serde_json::from_str(start)?,
            game: None,
            host: Host::detached(),
            frame: Frame::new(1, 1),
            mixer: Mixer::new(audio),
            capture,
            outbox: Outbox::default(),
            status: None,
            words: Arc::default(),
            is_full_screen: false,
        };
        words::set_system_locales(page.start.locales.drain(..));
        let link = page.start.link.take();
        page.open_game(link.as_deref());
        Ok(page)
    }

    fn open_game(&mut self, link: Option<&str>) {
        self.game.take().map(Game::close);
        let (layout, broken) = if self.start.is_on_touch {
            store::touch_hud_layout()
        } else {
            store::hud_layout(None)
        };
        let options = Options {
            clipboard: Some(Box::new(self.outbox.clone())),
            site: Some(self.start.site.clone()),
            full_resolution: self.start.full_resolution,
            ..Options::new(layout, Some(self.mixer.clone()))
        };
        let store = Store::in_user_folders();
        let unspoken = speak_as_set(&store.settings);
        let game = self.game.insert(Game::new(store, options));
        broken.iter().chain(&unspoken).for_each(|report| game.notify_broken(report));
        game.set_on_touch(self.start.is_on_touch);
        if !link.is_some_and(|link| game.open_link(link)) {
            game.show_title();
        }
    }

    /// Takes one `FromPage` as JSON.
    pub fn receive(&mut self, message: &str) -> serde_json::Result<()> {
        let (message, Some(game)) = (serde_json::from_str(message)?, &mut self.game) else {
            return Ok(());
        };
        match message {
            FromPage::Input(input) => {
                input.events().into_iter().for_each(|it| game.event(it, &mut self.host))
            }
            FromPage::Touch(control) => game.touch(control, &mut self.host),
            FromPage::OnTouch(is_on_touch) => game.set_on_touch(is_on_touch),
            FromPage::Size(size) => {
                let [width, height] = size.map(|side| side.min(LARGEST));
                self.frame = Frame::new(width, height);
            }
            FromPage::FullScreen(is_full) => {
                self.is_full_screen = is_full;
                self.host.set_fullscreen(is_full);
            }
            FromPage::Paste(text) => game.paste(&text),
            FromPage::Link(text) => _ = game.open_link(&text),
            FromPage::Files(paths) => game.open_files(paths),
            FromPage::Report => self.outbox.borrow_mut().push(ToPage::Report(game.frame_report())),
            FromPage::Hidden => {
                game.event(Event::Focus(false), &mut self.host);
                game.flush();
            }
            FromPage::Close => _ = self.game.take().map(Game::close),
        }
        Ok(())
    }

    /// Moves on by `elapsed`, and returns the frame if it has changed. The last one took
    /// `present_time` to show.
    pub fn draw(&mut self, elapsed: Duration, present_time: Duration) -> Option<&Frame> {
        // There is nowhere to quit to but the title.
        if self.host.is_quitting() {
            self.host = Host::detached();
            self.host.set_fullscreen(self.is_full_screen);
            self.open_game(None);
        }
        let (game, host) = (self.game.as_mut()?, &mut self.host);
        let has_changed = !matches!(game.draw(&mut self.frame, elapsed, host), Drawn::Nothing);
        let mut outbox = self.outbox.borrow_mut();
        let shaking = host.rumbling().iter().filter(|it| it.1 > 0.0);
        outbox.extend(shaking.map(|&(pad, strength)| ToPage::Rumble(pad, strength)));
        outbox.extend(host.end_frame(present_time).map(ToPage::Title));
        if std::mem::replace(&mut self.is_full_screen, host.is_fullscreen()) != host.is_fullscreen()
        {
            outbox.push(ToPage::FullScreen(host.is_fullscreen()));
        }
        if !Arc::ptr_eq(&std::mem::replace(&mut self.words, Words::current()), &self.words) {
            // The page fills in their one variable.
            let ids = Words::identifiers().filter(|id| id.starts_with("site-"));
            let own = ids.map(|id| (id, self.words.format(id, [("what", "{ $what }".into())])));
            outbox.push(ToPage::Words(self.words.language().tag(), own.collect()));
        }
        let status = Some(game.status());
        if status != self.status {
            outbox.push(ToPage::Status(serde_json::json!(status)));
            self.status = status;
        }
        has_changed.then_some(&self.frame)
    }

    /// Each `ToPage` since the last call, as a JSON array.
    pub fn take_messages(&mut self) -> String {
        serde_json::json!(self.outbox.take()).to_string()
    }

    /// The next so many left and right samples.
    pub fn mix(&mut self, count: usize) -> Vec<[f32; 2]> {
        self.capture.take(count)
    }

    /// The player's saves as a zip file. If there is none, the game says why.
    pub fn export_saves(&mut self) -> Option<Vec<u8>> {
        self.game.as_mut()?.export_saves()
    }
}
