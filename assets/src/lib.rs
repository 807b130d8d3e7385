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

/// The career's cups in order, each with the name that its results are kept under.
pub const CUPS: &[(&str, &str)] = &[
    ("school", include_str!("../cups/school.json")),
    ("karts", include_str!("../cups/karts.json")),
    ("hatches", include_str!("../cups/hatches.json")),
    ("coupes", include_str!("../cups/coupes.json")),
    ("muscle", include_str!("../cups/muscle.json")),
    ("rally", include_str!("../cups/rally.json")),
    ("trucks", include_str!("../cups/trucks.json")),
    ("stunts", include_str!("../cups/stunts.json")),
    ("storms", include_str!("../cups/storms.json")),
    ("world-rally", include_str!("../cups/world-rally.json")),
    ("endurance", include_str!("../cups/endurance.json")),
    ("formula", include_str!("../cups/formula.json")),
];

/// The rivals' names, colours and strengths.
pub const RIVALS: &str = include_str!("../rivals.json");

/// The layout of the HUD.
pub const HUD: &str = include_str!("../hud.json");

/// Likewise on a touch screen.
pub const TOUCH_HUD: &str = include_str!("../hud-touch.json");

/// The pages of the menus.
pub const MENUS: &str = include_str!("../menus.json");

/// Every word that a player reads, as an English Fluent catalogue.
pub const WORDS: &str = include_str!("../words/en.ftl");

/// Each language's tag, and its catalogue. English is first.
pub const LANGUAGES: &[(&str, &str)] = &[
    ("en", WORDS),
    ("de", include_str!("../words/de.ftl")),
    ("es", include_str!("../words/es.ftl")),
    ("fr", include_str!("../words/fr.ftl")),
    ("pt-BR", include_str!("../words/pt-BR.ftl")),
];
