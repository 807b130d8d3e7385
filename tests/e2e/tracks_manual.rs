//! The manual's pages on tracks: their examples work, and the reference leaves nothing out.

use serde_json::Value;

use crate::support::Home;

const TUTORIAL: &str = include_str!("../../docs/tracks-tutorial.md");
const REFERENCE: &str = include_str!("../../docs/tracks.md");
const IMPORT: &str = include_str!("../../docs/import.md");

pub(crate) fn examples(page: &str, language: &str) -> Vec<String> {
    let blocks = page.split("```").filter_map(|block| block.strip_prefix(language));
    let lines = |block: &str| block.lines().skip(1).map(|line| format!("{line}\n")).collect();
    blocks.map(lines).collect()
}

#[test]
fn every_example_track_has_no_fault_and_can_be_lapped() {
    let (home, tracks) = (Home::new(), [TUTORIAL, REFERENCE].map(|page| examples(page, "json")));
    assert!(tracks.iter().all(|page| page.len() >= 2));
    for track in tracks.concat() {
        home.write("example.json", &track);
        let result = home.json(&["check", "example.json", "--drive"]);
        assert_eq!(result["files"][0]["faults"], serde_json::json!([]), "{track}");
    }
}

#[test]
fn the_tutorial_quotes_what_check_says() {
    let home = Home::new();
    home.write("heron.json", examples(TUTORIAL, "json")[1].replace("theme", "theem"));
    let (printed, _) = home.expect(1, &["check", "heron.json"]);
    assert!(printed.starts_with(&examples(TUTORIAL, "text")[0]), "{printed}");
}

#[test]
fn the_example_table_imports() {
    let home = Home::new();
    home.write("example.csv", &examples(IMPORT, "csv")[0]);
    assert!(home.expect(0, &["import", "example.csv", "-o", "example.json"]).0.contains("a loop"));
}

#[test]
fn the_reference_has_a_row_for_every_field_and_names_every_choice() {
    let schema = chicane_tracks::schema();
    // Each type's fields are in the first column of a table under its heading.
    let headings = [
        ("Landscape", "Landscape"),
        ("Mound", "Landscape"),
        ("Surroundings", "Surroundings"),
        ("HeightGrid", "Surroundings"),
        ("Building", "Surroundings"),
        ("Area", "Surroundings"),
        ("Coast", "Surroundings"),
        ("OtherRoad", "Surroundings"),
        ("Medals", "The file"),
        ("Road", "Road|Style"),
        ("Point", "Points"),
        ("Stretch", "Stretches|Style"),
        ("OneSide", "Style"),
        ("Jump", "Jumps"),
        ("Stunt", "Stunts"),
        ("Branch", "Branches|Style"),
        ("Pit", "Fuel and items"),
        ("BoostPad", "Fuel and items"),
        ("Prop", "Props and lamps"),
        ("Lamp", "Props and lamps"),
    ];
    let first_cells = |headings: &str| -> String {
        let sections = REFERENCE.split("\n## ");
        let wanted =
            sections.filter(|it| headings.split('|').any(|name| it.lines().next() == Some(name)));
        wanted.flat_map(str::lines).filter_map(|line| line.split('|').nth(1)).collect()
    };
    let types = schema["$defs"].as_object().unwrap().iter().map(|(name, it)| (name.as_str(), it));
    // The parts of a theme have a page of their own.
    let types = types.filter(|(name, _)| *name == "Theme" || !name.starts_with("Theme"));
    let mut count = 0;
    for (name, kind) in types.chain([("", &schema)]) {
        let heading = headings.iter().find(|it| it.0 == name).map_or("The file", |it| it.1);
        for field in kind["properties"].as_object().into_iter().flat_map(|it| it.keys()) {
            let cells = first_cells(heading).replace('.', "`");
            assert!(cells.contains(&format!("`{field}`")), "{name}.{field} is not in {heading}");
            count += 1;
        }
        let described = kind["oneOf"].as_array().into_iter().flatten().map(|it| &it["const"]);
        let choices = described.chain(kind["enum"].as_array().into_iter().flatten());
        for choice in choices.filter_map(Value::as_str) {
            assert!(REFERENCE.contains(&format!("`{choice}`")), "{name} `{choice}` is not named");
            count += 1;
        }
    }
    assert!(count > 150, "only {count} names were found in the schema");
}
