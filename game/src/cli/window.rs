//! The flags and the steps that every command which opens the game shares.

use std::path::PathBuf;

use anyhow::bail;
use chicane_engine::platform::{self, App, Presenter, WindowError, WindowOptions};
use chicane_view::Quality;

use super::language::LanguageFlag;
use super::size::Size;
use crate::app::{Clipboard, Game, Options};
use crate::audio::Mixer;
use crate::store::{self, Store};

#[derive(clap::Args)]
pub(super) struct WindowArgs {
    /// The window's size in logical pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720")]
    size: Size,
    /// How much is drawn [default: as in the settings]
    #[arg(long, value_enum)]
    quality: Option<Quality>,
    /// Never lower the resolution to hold the frame rate
    #[arg(long)]
    full_resolution: bool,
    /// A HUD layout [default: hud.json in your data folder, or the shipped one]
    #[arg(long, value_name = "FILE")]
    hud: Option<PathBuf>,
    /// How frames reach the screen [default: pixels on a real GPU, softbuffer otherwise]
    #[arg(long, value_name = "pixels|softbuffer")]
    presenter: Option<Presenter>,
    /// Play this song, or the songs in this folder [default: the track's, or your own]
    #[arg(long, value_name = "PATH", conflicts_with = "mute")]
    music: Option<PathBuf>,
    /// Send telemetry here, as Codemasters' UDP packet [default: as in the settings; port 20777]
    #[arg(long, value_name = "IP[:PORT]", value_parser = crate::play::parse_dashboard)]
    dashboard: Option<std::net::SocketAddr>,
    /// Play no sound
    #[arg(long)]
    mute: bool,
    #[command(flatten)]
    language: LanguageFlag,
}

/// The clipboard, which is opened when it is first needed. Under X it holds a copy only while it is open.
#[derive(Default)]
struct Desktop(Option<arboard::Clipboard>);

impl Desktop {
    fn open(&mut self) -> Result<&mut arboard::Clipboard, arboard::Error> {
        let opened = self.0.take().map_or_else(arboard::Clipboard::new, Ok)?;
        Ok(self.0.insert(opened))
    }
}

impl Clipboard for Desktop {
    fn copy(&mut self, text: &str) -> Result<(), String> {
        self.open().and_then(|it| it.set_text(text)).map_err(|error| error.to_string())
    }

    fn text(&mut self) -> Option<String> {
        self.open().and_then(|it| it.get_text()).ok()
    }
}

impl WindowArgs {
    /// `seconds` is how long after a green light it quits.
    pub(super) fn game(&self, store: Store, seconds: Option<f64>) -> anyhow::Result<Game> {
        let unspoken = self.language.speak(Some(&store.settings))?;
        let (layout, broken) = store::hud_layout(self.hud.as_deref());
        let defaults = Options::new(layout, if self.mute { None } else { Mixer::open() });
        let Self { quality, full_resolution, .. } = *self;
        let (music, dashboard) = (self.music.clone(), self.dashboard.map(|it| it.to_string()));
        let clipboard = Some(Box::<Desktop>::default() as _);
        let options =
            Options { music, dashboard, quality, full_resolution, seconds, clipboard, ..defaults };
        let mut game = Game::new(store, options);
        broken.iter().chain(&unspoken).for_each(|report| game.notify_broken(report));
        Ok(game)
    }

    pub(super) fn run(&self, game: &mut Game) -> anyhow::Result<()> {
        let (Size { width, height }, title) = (self.size, "Chicane".to_owned());
        let advice = "`chicane sim` races with no window, and `chicane shot` saves a picture";
        run(WindowOptions { title, width, height, presenter: self.presenter }, game, advice)
    }
}

/// `advice` says what to do on a machine with no display.
pub(super) fn run(options: WindowOptions, app: &mut impl App, advice: &str) -> anyhow::Result<()> {
    match platform::run(options, app) {
        Err(error @ WindowError::NoDisplay) => bail!("{error}. {advice}"),
        other => Ok(other?),
    }
}

/// Opens the game at its title.
pub(super) fn play(args: &WindowArgs) -> anyhow::Result<std::process::ExitCode> {
    let mut game = args.game(Store::in_user_folders(), None)?;
    game.show_title();
    args.run(&mut game)?;
    game.close();
    Ok(std::process::ExitCode::SUCCESS)
}
