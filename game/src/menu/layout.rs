//! The menus' file: each page's place and rows, and any words in place of the catalogue's.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;

use chicane_content::words::Words;
use chicane_data::json::Document;
use chicane_data::{Finding, Report};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use serde_json::{Map, json};

use super::settings::Setting;
use crate::store::Action;

/// A key of `words` replaces the catalogue's message of that name after this.
const WORD: &str = "word-";

/// Chicane's menus. A page, a label or a word that is left out stays as it is shipped.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct MenuLayout {
    /// The version of the menu format: 1.
    #[schemars(range(min = 1, max = 1))]
    #[serde(rename = "format")]
    _format: u32,
    #[serde(default)]
    pages: BTreeMap<Page, PageLayout>,
    #[serde(default, rename = "words")]
    own_words: OwnWords,
    /// The catalogue, with `own_words` in it.
    #[serde(skip)]
    pub(crate) words: Words,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Page {
    Title,
    ChooseTrack,
    RaceOptions,
    ChooseCar,
    Garage,
    Conditions,
    Career,
    Today,
    Medals,
    Primer,
    Championship,
    StartOver,
    Replays,
    Editor,
    Online,
    Host,
    Join,
    Lobby,
    Chat,
    Boards,
    TodaysBoard,
    Paused,
    Results,
    LapChart,
    Settings,
    DrivingSettings,
    ControlSettings,
    Bindings,
    WheelSettings,
    CameraSettings,
    DisplaySettings,
    SoundSettings,
    AccessSettings,
}

/// A page. Lengths are pixels of a picture 720 high, from its middle.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct PageLayout {
    pub(super) heading: Option<String>,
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
pub(crate) struct Row {
    pub(crate) does: RowKind,
    /// With none, the row has the shipped label and help.
    pub(crate) label: Option<String>,
    /// Shown while the row is chosen.
    #[serde(default)]
    pub(super) help: String,
}

/// Something to do, a page to open, a setting to change, a list to pick from, text to type, or an action to
/// bind.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub(crate) enum RowKind {
    Action(MenuAction),
    Open(Page),
    Setting(Setting),
    Pick(List),
    Type(Field),
    Bind(Action),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum MenuAction {
    QuickRace,
    TimeTrial,
    SplitScreen,
    NewChampionship,
    NextRound,
    Standings,
    NewTrack,
    Continue,
    Back,
    Resume,
    StartRace,
    Restart,
    WatchReplay,
    MainMenu,
    Quit,
    #[serde(rename = "usual_bindings")]
    DefaultBindings,
    SetUpWheel,
    OpenLobby,
    Connect,
    Ready,
    ToLobby,
    KeepTrack,
    Next,
    ToCareer,
    EndSession,
    Photo,
    Chase,
    CopyChallenge,
    WatchLap,
    RemovePlayer,
    CompareLaps,
}

/// Text to type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Field {
    Name,
    Address,
    Port,
    Password,
    Dashboard,
    BoardServer,
    Message,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum List {
    Track,
    Car,
    Replay,
    Server,
    Cup,
    Event,
    Month,
    Scheme,
    Lap,
    Nearby,
    Vote,
    Phrase,
    Member,
}

#[derive(Default, Deserialize)]
struct OwnWords(BTreeMap<String, String>);

impl JsonSchema for OwnWords {
    fn schema_name() -> Cow<'static, str> {
        "Words".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let keys = Words::identifiers().filter_map(|id| id.strip_prefix(WORD));
        let keys: Map<_, _> = keys.map(|key| (key.into(), json!({ "type": "string" }))).collect();
        json_schema!({ "type": "object", "additionalProperties": false, "properties": keys })
    }
}

/// As it is written in the file.
fn name_of(value: impl Serialize) -> String {
    json!(value).as_str().unwrap_or_default().to_owned()
}

impl PageLayout {
    /// How far across the picture its rows reach.
    pub(super) fn across(&self) -> Range<f32> {
        let left = self.x.unwrap_or(-560.0);
        left..left + self.width.unwrap_or(530.0)
    }

    /// Takes from the catalogue the text that the file leaves out.
    fn fill(&mut self, page: &str, words: &Words) {
        self.heading = self.heading.take().or_else(|| words.find(&format!("page-{page}")));
        for row in self.rows.iter_mut().filter(|row| row.label.is_none()) {
            let (general, own) =
                (format!("row-{}", name_of(row.does)), format!("row-{page}-{}", name_of(row.does)));
            let id = if words.find(&own).is_some() { own } else { general };
            row.label = words.find(&id);
            if row.help.is_empty() {
                let own = words.find(&format!("{id}-web-help"));
                let own = own.filter(|_| cfg!(target_family = "wasm"));
                row.help = own.or_else(|| words.find(&format!("{id}-help"))).unwrap_or_default();
            }
        }
    }
}

impl MenuLayout {
    pub(crate) fn shipped() -> Self {
        Self::read_shipped().with_words()
    }

    fn read_shipped() -> Self {
        let document = Document::parse("menus.json", chicane_assets::MENUS.as_bytes());
        document.and_then(|it| it.decode()).expect("the shipped menus are tested")
    }

    fn with_words(mut self) -> Self {
        let own = self.own_words.0.iter().filter(|(_, text)| !text.is_empty());
        self.words =
            Words::current().replacing(own.map(|(key, text)| (format!("{WORD}{key}"), &**text)));
        self.pages.iter_mut().for_each(|(page, layout)| layout.fill(&name_of(page), &self.words));
        self
    }

    pub(crate) fn decode(document: &Document) -> Result<Self, Report> {
        let mut own = document.decode::<Self>()?;
        let is_of_a_race = |does| {
            use Page::*;
            matches!(does, RowKind::Open(Title | Primer | Lobby | Paused | Results | LapChart))
        };
        if own.pages.values().flat_map(|page| &page.rows).any(|row| is_of_a_race(row.does)) {
            let finding = Finding::error(
                "pages",
                "a row opens `title`, `primer`, `lobby`, `paused`, `results` or `lap_chart`",
            );
            return Err(document.report(vec![
                finding.help("only the game opens those; use `main_menu` for the title"),
            ]));
        }
        own.pages = Self::read_shipped().pages.into_iter().chain(own.pages).collect();
        Ok(own.with_words())
    }

    pub(super) fn page(&self, page: Page) -> &PageLayout {
        &self.pages[&page]
    }

    pub(crate) fn label_of(&self, action: Action) -> String {
        let mut rows = self.page(Page::Bindings).rows.iter();
        rows.find(|row| row.does == RowKind::Bind(action))
            .and_then(|row| row.label.as_deref())
            .map_or_else(
                || self.words.format(&format!("row-{}", name_of(action)), []),
                str::to_owned,
            )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decode(json: &str) -> Result<MenuLayout, Report> {
        MenuLayout::decode(&Document::parse("menus.json", json.as_bytes())?)
    }

    #[test]
    fn a_players_own_menus_change_only_what_they_name() {
        let own = decode(r#"{ "format": 1, "words": { "on": "{ Oui }", "off": "", "starting_in": "Dans" },
            "pages": { "title": { "rows": [{ "does": "quit", "label": "Quitter" }, { "does": "join" }] } } }"#).unwrap();
        let words = ["word-on", "word-off"].map(|id| own.words.find(id).unwrap());
        assert_eq!(words, ["{ Oui }", "Off"]);
        assert_eq!(chicane_content::tr!(own.words, "lobby-starting", seconds = 3), "Dans  3 s");
        let labels = own.page(Page::Title).rows.iter().filter_map(|row| row.label.as_deref());
        assert!(labels.eq(["Quitter", "Join a race"]));
        assert_eq!(own.label_of(Action::Throttle), "Accelerate");
    }

    #[test]
    fn a_misspelt_row_or_word_is_refused_with_the_nearest() {
        for (part, nearest) in [
            (r#""pages": { "title": { "rows": [{ "does": "qiut" }] } }"#, "`quit`"),
            (r#""words": { "glod": "Or" }"#, "`gold`"),
        ] {
            let report =
                decode(&format!(r#"{{ "format": 1, {part} }}"#)).err().unwrap().to_string();
            assert!(report.contains(nearest), "{report}");
        }
    }

    #[test]
    fn every_shipped_row_has_a_label() {
        let pages = MenuLayout::shipped().pages;
        assert!(pages.values().flat_map(|page| &page.rows).all(|row| row.label.is_some()));
    }
}
