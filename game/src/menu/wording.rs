//! The menus' file: each page's layout and rows, and every other word.

use std::collections::BTreeMap;
use std::time::Duration;

use chicane_tracks::json::Document;
use chicane_tracks::{Finding, Medals, Report};
use schemars::JsonSchema;
use serde::Deserialize;

use super::dials::Dial;
use crate::input::Action;
use crate::outcome::LapTime;
use crate::user_data;

const SHIPPED: &str = include_str!("../../../assets/menus.json");

/// Chicane's menus. A page or a word that is left out stays as it is shipped.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Wording {
    /// The version of the menu format: 1.
    #[schemars(range(min = 1, max = 1))]
    #[serde(rename = "format")]
    _format: u32,
    #[serde(default)]
    pages: BTreeMap<Page, Sheet>,
    #[serde(default)]
    pub(super) words: Words,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Page {
    Title,
    ChooseTrack,
    ChooseCar,
    Primer,
    Championship,
    StartOver,
    Replays,
    Online,
    Host,
    Join,
    Lobby,
    Paused,
    Results,
    Settings,
    DrivingSettings,
    ControlSettings,
    Bindings,
    CameraSettings,
    DisplaySettings,
    SoundSettings,
}

/// A page. Lengths are pixels of a picture 720 high, from its middle.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Sheet {
    pub(super) heading: String,
    /// Of the first row's left end. Default -560.
    #[schemars(range(min = -600, max = 600))]
    pub(super) x: Option<f32>,
    /// Of the first row's top. Default -200.
    #[schemars(range(min = -360, max = 200))]
    pub(super) y: Option<f32>,
    /// Of each row. Default 530.
    #[schemars(range(min = 200, max = 1200))]
    pub(super) width: Option<f32>,
    #[schemars(length(min = 1, max = 24))]
    pub(super) rows: Vec<Row>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Row {
    pub(super) does: Does,
    pub(super) label: String,
    /// Shown while the row is chosen.
    #[serde(default)]
    pub(super) help: String,
}

/// A deed, a page to open, a setting to change, a list to pick from, text to type, or an action to
/// bind.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(untagged)]
pub(super) enum Does {
    Deed(Deed),
    Open(Page),
    Turn(Dial),
    Pick(List),
    Type(Field),
    Bind(Action),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Deed {
    QuickRace,
    TimeTrial,
    SplitScreen,
    NewChampionship,
    NextRound,
    Standings,
    Continue,
    Back,
    Resume,
    Restart,
    WatchReplay,
    MainMenu,
    Quit,
    UsualBindings,
    OpenLobby,
    Connect,
    Ready,
    ToLobby,
}

/// Text to type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Field {
    Name,
    Address,
    Port,
    Password,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum List {
    Track,
    Car,
    Replay,
    Server,
}

macro_rules! words {
    ($($word:ident)*) => {
        #[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
        #[serde(default, deny_unknown_fields)]
        pub(super) struct Words {
            $(pub(super) $word: String,)*
        }

        impl Words {
            fn fill_from(&mut self, shipped: Self) {
                $(if self.$word.is_empty() {
                    self.$word = shipped.$word;
                })*
            }
        }
    };
}

words! {
    on off automatic manual easy medium hard expert low high ultra chase trail bonnet loading player
    keys pad length best_lap gold silver bronze power mass sprint top_speed grip driver car cars laps
    time points round champion no_championship no_replays racing won placed finished record
    game_folder music_folder
    keys_prompt pad_prompt press_key press_pad keys_name pad_name keys_replay pad_replay
    retired ready none join_at connecting downloading waiting_for starting_in race_is_on watching
    waiting_to_load catching_up reconnecting race_goes_on host_leaves editing next_player
    taken_from
}

impl Words {
    /// Each medal's name and lap time, slowest first, and how many of them a `lap` wins.
    pub(super) fn medals(
        &self,
        medals: Medals,
        lap: Option<Duration>,
    ) -> ([(&String, Duration); 3], usize) {
        let ranks = [
            (&self.bronze, medals.bronze),
            (&self.silver, medals.silver),
            (&self.gold, medals.gold),
        ];
        let ranks = ranks.map(|(name, seconds)| (name, LapTime::of_medal(seconds).0));
        (ranks, ranks.iter().filter(|rank| lap.is_some_and(|lap| lap <= rank.1)).count())
    }
}

impl Wording {
    pub(crate) fn shipped() -> Self {
        let read = Document::parse("menus.json", SHIPPED.as_bytes()).and_then(|it| it.decode());
        read.expect("the shipped menus are tested")
    }

    /// The user's own menus, if there are any. Broken ones give way, and come back as a report.
    pub(super) fn find() -> (Self, Option<Report>) {
        let own = user_data::path("menus.json").filter(|path| path.exists());
        match own.map(|path| Self::decode(&Document::read(&path)?)).transpose() {
            Ok(own) => (own.unwrap_or_else(Self::shipped), None),
            Err(report) => (Self::shipped(), Some(report)),
        }
    }

    pub(crate) fn decode(document: &Document) -> Result<Self, Report> {
        let (mut own, shipped) = (document.decode::<Self>()?, Self::shipped());
        let is_of_a_race = |does| {
            matches!(
                does,
                Does::Open(Page::Title | Page::Primer | Page::Lobby | Page::Paused | Page::Results)
            )
        };
        if own.pages.values().flat_map(|page| &page.rows).any(|row| is_of_a_race(row.does)) {
            let finding = Finding::error(
                "pages",
                "a row opens `title`, `primer`, `lobby`, `paused` or `results`",
            );
            return Err(document.report(vec![
                finding.help("only the game opens those; use `main_menu` for the title"),
            ]));
        }
        own.words.fill_from(shipped.words);
        shipped
            .pages
            .into_iter()
            .for_each(|(page, sheet)| _ = own.pages.entry(page).or_insert(sheet));
        Ok(own)
    }

    pub(super) fn page(&self, page: Page) -> &Sheet {
        &self.pages[&page]
    }

    pub(super) fn label_of(&self, action: Action) -> &str {
        let mut rows = self.page(Page::Bindings).rows.iter();
        rows.find(|row| row.does == Does::Bind(action)).map_or("", |row| &row.label)
    }
}
