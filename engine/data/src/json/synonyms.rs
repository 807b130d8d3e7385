//! Everyday words for the names and keys that files use.

/// Each name, and the words that people write for it.
const SYNONYMS: &[(&str, &str)] = &[
    ("tarmac", "asphalt bitumen blacktop concrete paved pavement road street"),
    ("kerb", "curb"),
    ("kerbs", "curb curbs"),
    ("grass", "lawn turf"),
    ("gravel", "pebbles shingle stones"),
    ("dirt", "clay earth mud sand soil"),
    ("snow", "arctic blizzard frozen ice icy snowy winter"),
    ("armco", "guardrail guard_rail metal rail steel"),
    ("concrete", "wall"),
    ("tyres", "tire tires"),
    ("wood", "timber"),
    ("none", "no nothing off"),
    ("clear", "bright dry fair fine sun sunny sunshine"),
    ("overcast", "cloud clouds cloudy dull gray grey"),
    ("fog", "haze hazy mist misty"),
    ("rain", "drizzle showers storm stormy wet"),
    ("parkland", "country countryside farm forest meadow rural woods"),
    ("grand_prix", "circuit f1 gp"),
    ("speedway", "oval stadium"),
    ("coast", "beach island ocean sea seaside tropical"),
    ("mountain", "alpine alps highland hills"),
    ("city", "downtown street town urban"),
    ("desert", "canyon dunes sand"),
    ("bridge", "flyover overpass viaduct"),
    ("tunnel", "underpass"),
    ("centre", "middle"),
    ("name", "title"),
    ("loop", "circuit closed"),
    ("points", "nodes path waypoints"),
    ("y", "altitude elevation height"),
    ("bank", "camber roll tilt"),
    ("turn", "angle heading rotate rotation yaw"),
    ("scale", "size"),
    ("kind", "type"),
    ("every", "interval spacing"),
    ("from", "begin start"),
    ("to", "end"),
];

/// The one of `names` that `word` is another word for.
pub(super) fn meant_by<'n>(word: &str, names: &[&'n str]) -> Option<&'n str> {
    let has_word = |words: &str| words.split(' ').any(|known| known.eq_ignore_ascii_case(word));
    let mut meanings = SYNONYMS.iter().filter(|(_, words)| has_word(words));
    meanings.find_map(|(meant, _)| names.iter().copied().find(|name| name == meant))
}
