//! The examples in `--help` and in the manual pages.

use clap::Command;

/// A command line, and what it does.
pub(super) type Example = (&'static str, &'static str);

pub(super) fn of(command: &str) -> &'static [Example] {
    match command {
        "chicane" => &[
            ("chicane", "Open the game"),
            ("chicane race adler-pass --car rally", "Go straight to a race"),
            ("chicane edit mine.json", "Draw a track of your own"),
            ("chicane race --help", "See one command's flags and examples"),
        ],
        "race" => &[
            ("chicane race meridian --cars 12 --laps 2", "Race eleven rivals through the city"),
            ("chicane race mine.json --cars 1", "Drive a track file, which reloads as you save it"),
            ("chicane race --players 2 --music ~/Music", "Split the screen, to your own songs"),
        ],
        "sim" => &[
            ("chicane sim kingsfield --cars 20 --json", "Print the result of a full grid"),
            ("chicane sim --laps 1 --record lap.replay", "Save a replay"),
            (
                "chicane sim --inputs pad.csv --telemetry out.csv",
                "Drive from a table, and log each tick",
            ),
        ],
        "replay" => &[
            ("chicane replay lap.replay", "Watch it"),
            ("chicane replay lap.replay --verify", "Prove that its inputs give its times"),
        ],
        "shot" => &[
            ("chicane shot capo-sirena --time 22 -o coast.png", "Save a moment of a race"),
            ("chicane shot mine.json --camera top -o plan.png", "Save a track's plan"),
            ("chicane shot car.glb --size 512x512 -o car.png", "Save a picture of a model"),
        ],
        "bench" => &[
            ("chicane bench vinterskog", "Time ten seconds of a race"),
            ("chicane bench --size 1920x1080 --json", "Time a larger picture"),
        ],
        "view" => &[("chicane view car.glb", "Turn a model with the mouse")],
        "import" => &[
            ("chicane import circuit.gpx -o mine.json", "Make a track from a real circuit"),
            ("chicane import ogre.md2 -o ogre.glb", "Convert a model from an old format"),
        ],
        "check" => &[
            ("chicane check mine.json car.json song.mp3", "List what is wrong with each"),
            ("chicane check mine.json --drive", "Have a rival lap it, and suggest medal times"),
        ],
        "edit" => {
            &[("chicane edit mine.json", "Open a track, or begin one if there is no such file")]
        }
        "dyno" => &[
            ("chicane dyno coupe", "Measure a shipped car"),
            ("chicane dyno car.json --json", "Measure your own"),
        ],
        "serve" => &[(
            "chicane serve --track millbrook --players 4",
            "Start a race whenever four are ready",
        )],
        "join" => &[("chicane join 192.0.2.7:24420", "Join a server by its address")],
        "list" => &[("chicane list", "Show the names that TRACK and CAR take")],
        "schema" => {
            &[("chicane schema track > track.schema.json", "Let a text editor check tracks")]
        }
        "completions" => &[
            (
                "chicane completions bash >> ~/.bash_completion",
                "Complete commands and flags in bash",
            ),
            ("chicane completions fish | source", "Likewise in this fish"),
        ],
        "manual" => &[
            ("chicane manual | man -l -", "Read the main page"),
            ("chicane manual -o ~/.local/share/man/man6", "Install every page"),
        ],
        _ => &[],
    }
}

pub(super) fn added_to(command: Command) -> Command {
    let examples = of(command.get_name());
    let width = examples.iter().map(|it| it.0.len()).max().unwrap_or(0);
    let lines: String =
        examples.iter().map(|(line, does)| format!("\n  {line:width$}  {does}")).collect();
    let heading = command.get_styles().get_header();
    let text = format!("{heading}Examples:{heading:#}{lines}");
    command.after_help(text).mut_subcommands(added_to)
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;
    use clap::error::ErrorKind;

    use crate::commands::Cli;

    #[test]
    fn every_command_has_examples_that_it_accepts() {
        let root = Cli::command();
        for name in root.get_subcommands().chain([&root]).map(|it| it.get_name()) {
            assert!(!super::of(name).is_empty(), "`{name}` has no example");
            for (line, _) in super::of(name) {
                let words = line.split(' ').take_while(|word| !word.starts_with(['>', '|']));
                let error = root.clone().try_get_matches_from(words).err();
                assert!(
                    error.as_ref().is_none_or(|it| it.kind() == ErrorKind::DisplayHelp),
                    "{line}: {error:?}"
                );
            }
        }
    }
}
