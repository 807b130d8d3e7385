//! The things in a track's file that can be selected, and where in the file each is.

use std::collections::BTreeSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Track,
    Point,
    Stretch,
    Jump,
    Stunt,
    Branch,
    /// Of the branch with this index.
    BranchPoint(usize),
    PitZone,
    Start,
    Finish,
    Sector,
    Pickups,
    BoostPad,
    Prop,
    Lamp,
    Mound,
    /// The picture that is traced over, which is no part of the file.
    Picture,
}

impl Kind {
    /// Those that have a place of their own in the file.
    pub(super) const IN_FILE: [Self; 14] = {
        use Kind::*;
        [
            Point, Stretch, Jump, Stunt, Branch, PitZone, Start, Finish, Sector, Pickups, BoostPad,
            Prop, Lamp, Mound,
        ]
    };

    /// The path to its list or, if a track has only one, to itself.
    pub(super) fn path(self) -> String {
        match self {
            Self::Track | Self::Picture => "",
            Self::Point => "road.points",
            Self::Stretch => "stretches",
            Self::Jump => "jumps",
            Self::Stunt => "stunts",
            Self::Branch => "branches",
            Self::BranchPoint(branch) => return format!("branches[{branch}].points"),
            Self::PitZone => "pit",
            Self::Start => "road.start",
            Self::Finish => "road.finish",
            Self::Sector => "sectors",
            Self::Pickups => "pickups",
            Self::BoostPad => "boost_pads",
            Self::Prop => "props",
            Self::Lamp => "lamps",
            Self::Mound => "landscape.mounds",
        }
        .to_owned()
    }

    pub(super) fn is_listed(self) -> bool {
        !matches!(self, Self::Track | Self::Picture | Self::PitZone | Self::Start | Self::Finish)
    }

    /// Whether a road passes through it.
    pub(super) fn is_point(self) -> bool {
        matches!(self, Self::Point | Self::BranchPoint(_))
    }

    /// The keys that may hold places along the road, in racing order. The empty one is for a thing
    /// that is nothing but a place.
    pub(super) fn place_keys(self) -> &'static [&'static str] {
        match self {
            Self::Stretch | Self::Branch | Self::PitZone => &["from", "to"],
            Self::Jump | Self::Stunt | Self::BoostPad => &["at"],
            Self::Prop | Self::Lamp => &["at", "to"],
            Self::Start | Self::Finish | Self::Sector | Self::Pickups => &[""],
            _ => &[],
        }
    }

    pub(super) const fn at(self, index: usize) -> Item {
        Item { kind: self, index }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Item {
    pub(super) kind: Kind,
    /// In its list, or 0.
    pub(super) index: usize,
}

impl Item {
    pub(super) const TRACK: Self = Kind::Track.at(0);
    pub(super) const PICTURE: Self = Kind::Picture.at(0);

    /// The path to one of its keys, or with none to the thing itself.
    pub(super) fn path(self, key: &str) -> String {
        match self.kind.is_listed() {
            true => format!("{}[{}].{key}", self.kind.path(), self.index),
            false => format!("{}.{key}", self.kind.path()),
        }
    }

    /// Its index, if it is a point of the main road.
    pub(super) fn point(self) -> Option<usize> {
        (self.kind == Kind::Point).then_some(self.index)
    }
}

/// What the side panel and the keys act on. With nothing in it, that is the whole track.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Selection {
    items: BTreeSet<Item>,
    latest: Option<Item>,
}

impl Selection {
    pub(super) fn of(items: impl IntoIterator<Item = Item>) -> Self {
        Self { items: items.into_iter().filter(|&it| it != Item::TRACK).collect(), latest: None }
    }

    /// The one that the side panel shows and the 3D view looks at.
    pub(super) fn primary(&self) -> Item {
        let latest = self.latest.filter(|item| self.contains(*item));
        latest.or(self.items.first().copied()).unwrap_or(Item::TRACK)
    }

    /// The primary and all of its kind, which a change of a value applies to.
    pub(super) fn alike(&self) -> Vec<Item> {
        let primary = self.primary();
        let alike: Vec<_> = self.iter().filter(|item| item.kind == primary.kind).collect();
        if alike.is_empty() { vec![primary] } else { alike }
    }

    pub(super) fn iter(&self) -> impl DoubleEndedIterator<Item = Item> {
        self.items.iter().copied()
    }

    pub(super) fn len(&self) -> usize {
        self.items.len()
    }

    pub(super) fn contains(&self, item: Item) -> bool {
        self.items.contains(&item)
    }

    /// Adds it, as the primary.
    pub(super) fn add(&mut self, item: Item) {
        self.items.insert(item);
        self.latest = Some(item);
    }

    pub(super) fn retain(&mut self, mut keep: impl FnMut(Item) -> bool) {
        self.items.retain(|&item| keep(item));
    }
}
