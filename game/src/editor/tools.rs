//! The tools down the left: what a press on the plan adds.

use chicane_engine::overlay::Rgba;
use serde_json::{Value, json};

use super::item::Kind;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Tool {
    Select,
    Road,
    Tunnel,
    Bridge,
    Stretch,
    Jump,
    Loop,
    Corkscrew,
    WallRide,
    Shortcut,
    Joker,
    PitLane,
    Start,
    Finish,
    Sector,
    PitZone,
    Pickups,
    BoostPad,
    Prop,
    Row,
    Lamp,
    Mound,
    Picture,
}

impl Tool {
    pub(super) const GROUPS: [&[Self]; 6] = {
        use Tool::*;
        [
            &[Select, Road, Picture],
            &[Tunnel, Bridge, Stretch],
            &[Jump, Loop, Corkscrew, WallRide],
            &[Shortcut, Joker, PitLane],
            &[Start, Finish, Sector, PitZone, Pickups, BoostPad],
            &[Prop, Row, Lamp, Mound],
        ]
    };

    /// What it adds.
    pub(super) fn kind(self) -> Kind {
        match self {
            Self::Select => Kind::Track,
            Self::Road => Kind::Point,
            Self::Tunnel | Self::Bridge | Self::Stretch => Kind::Stretch,
            Self::Jump => Kind::Jump,
            Self::Loop | Self::Corkscrew | Self::WallRide => Kind::Stunt,
            Self::Shortcut | Self::Joker | Self::PitLane => Kind::Branch,
            Self::Start => Kind::Start,
            Self::Finish => Kind::Finish,
            Self::Sector => Kind::Sector,
            Self::PitZone => Kind::PitZone,
            Self::Pickups => Kind::Pickups,
            Self::BoostPad => Kind::BoostPad,
            Self::Prop | Self::Row => Kind::Prop,
            Self::Lamp => Kind::Lamp,
            Self::Mound => Kind::Mound,
            Self::Picture => Kind::Picture,
        }
    }

    /// The keys that set what it adds apart from others of its kind.
    pub(super) fn preset(self) -> Value {
        match self {
            Self::Tunnel => json!({ "structure": "tunnel" }),
            Self::Bridge => json!({ "structure": "bridge" }),
            Self::Loop => json!({ "kind": "loop" }),
            Self::Corkscrew => json!({ "kind": "corkscrew" }),
            Self::WallRide => json!({ "kind": "wall_ride" }),
            Self::Shortcut => json!({ "kind": "shortcut" }),
            Self::Joker => json!({ "kind": "joker" }),
            Self::PitLane => json!({ "kind": "pit" }),
            _ => json!({}),
        }
    }

    /// The tool that would have added a thing, which gives it its name.
    pub(super) fn behind(kind: Kind, value: &Value) -> Self {
        let name = value[if kind == Kind::Stretch { "structure" } else { "kind" }].as_str();
        match (kind, name.unwrap_or_default()) {
            (Kind::Stretch, "tunnel") => Self::Tunnel,
            (Kind::Stretch, "bridge") => Self::Bridge,
            (Kind::Stretch, _) => Self::Stretch,
            (Kind::Stunt, "corkscrew") => Self::Corkscrew,
            (Kind::Stunt, "wall_ride") => Self::WallRide,
            (Kind::Branch, "joker") => Self::Joker,
            (Kind::Branch, "pit") => Self::PitLane,
            (Kind::Prop, _) if !value["to"].is_null() => Self::Row,
            _ => {
                let mut tools = Self::GROUPS.into_iter().flatten().copied();
                tools.find(|tool| tool.kind() == kind).unwrap_or(Self::Road)
            }
        }
    }

    /// The messages of its name, and of how it is used.
    pub(super) fn words(self) -> [&'static str; 2] {
        match self {
            Self::Select => ["editor-tool-select", "editor-hint-select"],
            Self::Road => ["editor-tool-road", "editor-hint-points"],
            Self::Tunnel => ["editor-tool-tunnel", "editor-hint-run"],
            Self::Bridge => ["editor-tool-bridge", "editor-hint-run"],
            Self::Stretch => ["editor-tool-stretch", "editor-hint-stretch"],
            Self::Jump => ["editor-tool-jump", "editor-hint-place"],
            Self::Loop => ["editor-tool-loop", "editor-hint-straight"],
            Self::Corkscrew => ["editor-tool-corkscrew", "editor-hint-straight"],
            Self::WallRide => ["editor-tool-wall-ride", "editor-hint-bend"],
            Self::Shortcut => ["editor-tool-shortcut", "editor-hint-branch"],
            Self::Joker => ["editor-tool-joker", "editor-hint-branch"],
            Self::PitLane => ["editor-tool-pit-lane", "editor-hint-beside"],
            Self::Start => ["editor-tool-start", "editor-hint-place"],
            Self::Finish => ["editor-tool-finish", "editor-hint-place"],
            Self::Sector => ["editor-tool-sector", "editor-hint-own"],
            Self::PitZone => ["editor-tool-pit-zone", "editor-hint-beside"],
            Self::Pickups => ["editor-tool-pickups", "editor-hint-own"],
            Self::BoostPad => ["editor-tool-boost-pad", "editor-hint-place"],
            Self::Prop => ["editor-tool-prop", "editor-hint-props"],
            Self::Row => ["editor-tool-row", "editor-hint-beside"],
            Self::Lamp => ["editor-tool-lamp", "editor-hint-lamp"],
            Self::Mound => ["editor-tool-mound", "editor-hint-mound"],
            Self::Picture => ["editor-tool-picture", "editor-hint-picture"],
        }
    }

    pub(super) fn has_palette(self) -> bool {
        self.kind() == Kind::Prop
    }

    /// Whether it is drawn out along the road, and only added when the button is let go.
    pub(super) fn is_drawn(self) -> bool {
        matches!(self.kind(), Kind::Stretch | Kind::Branch | Kind::PitZone | Kind::Lamp)
            || matches!(self, Self::Row | Self::WallRide)
    }
}

/// A kind's colour, on its tools and on the plan.
pub(super) fn colour(kind: Kind) -> Rgba {
    Rgba::rgb(match kind {
        Kind::Point => 0x2a7de1,
        Kind::Track | Kind::Picture => 0x7d889e,
        Kind::Stretch => 0x7b5cd6,
        Kind::Jump | Kind::Stunt => 0xd6408c,
        Kind::Branch | Kind::BranchPoint(_) => 0x0f9490,
        Kind::Start | Kind::Finish => 0xd03a34,
        Kind::Sector => 0x2a6dc9,
        Kind::PitZone | Kind::Pickups | Kind::BoostPad => 0xc96a12,
        Kind::Prop | Kind::Lamp => 0x4f8a3a,
        Kind::Mound => 0x93683f,
    })
}
