//! The data that Chicane ships, compiled in.

/// Each car's name on the command line, and its file. The first is the default.
pub const CARS: &[(&str, &str)] = &[
    ("hatch", include_str!("../cars/hatch.json")),
    ("coupe", include_str!("../cars/coupe.json")),
    ("rally", include_str!("../cars/rally.json")),
    ("racer", include_str!("../cars/racer.json")),
    ("kart", include_str!("../cars/kart.json")),
    ("muscle", include_str!("../cars/muscle.json")),
    ("truck", include_str!("../cars/truck.json")),
    ("formula", include_str!("../cars/formula.json")),
];

/// The rivals' names, colours and strengths.
pub const RIVALS: &str = include_str!("../rivals.json");

/// The layout of the HUD.
pub const HUD: &str = include_str!("../hud.json");

/// The pages of the menus.
pub const MENUS: &str = include_str!("../menus.json");

/// Every word that a player reads, as an English Fluent catalogue.
pub const WORDS: &str = include_str!("../words/en.ftl");
