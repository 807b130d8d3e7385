//! `chicane env`: an environment for bots, by lines of JSON.

use std::io::{self, BufRead, ErrorKind, Read, Write};
use std::process::ExitCode;

use anyhow::anyhow;
use chicane_bots::{Conversation, Options};
use chicane_data::json::Document;
use serde_json::json;

/// In bytes: room for an hour's saved episode of several learners.
const LONGEST_LINE: u64 = 16 << 20;

/// Step a race by lines of JSON, for a bot in any language
///
/// Each line of standard input gets one line of standard output. Begin with
/// {"command": "reset", "seed": 7}, and go on with {"command": "step", "action": [0, 1]}. The other
/// commands are describe, expert, replay, save and restore.
#[derive(clap::Args)]
pub(super) struct Args {
    /// A name from `chicane list`, a track file, or a generated one such as circuit:7
    track: Option<String>,
    /// A name from `chicane list`, or a car file [default: hatch]
    #[arg(long)]
    car: Option<String>,
    /// How many laps [default: 1]
    #[arg(long, value_name = "N")]
    laps: Option<u32>,
    /// Any of state, pixels, depth and classes, separated by commas [default: state]
    #[arg(long, value_name = "PARTS", value_delimiter = ',')]
    observation: Option<Vec<String>>,
    /// continuous, pedals or discrete [default: continuous]
    #[arg(long, value_name = "KIND")]
    action: Option<String>,
    /// Any of the Python package's options, as a JSON object or a file of one
    #[arg(long, value_name = "JSON|FILE")]
    options: Option<String>,
}

impl Args {
    fn options(self) -> anyhow::Result<Options> {
        let document = match self.options.as_deref().unwrap_or("{}") {
            json if json.trim_start().starts_with('{') => {
                Document::parse("--options", json.as_bytes())
            }
            file => Document::read(file.as_ref()),
        };
        let mut options = document?.value().clone();
        let flags = [
            ("track", json!(self.track)),
            ("car", json!(self.car)),
            ("laps", json!(self.laps)),
            ("observation", json!(self.observation)),
            ("action", json!(self.action)),
        ];
        let given = flags.into_iter().filter(|(_, value)| !value.is_null());
        if let Some(object) = options.as_object_mut() {
            object.extend(given.map(|(key, value)| (key.to_owned(), value)));
        }
        Options::of(options)
    }
}

pub(super) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut conversation = Conversation::new(args.options()?)?;
    let (mut input, mut output, mut line) = (io::stdin().lock(), io::stdout().lock(), Vec::new());
    for number in 1_u64.. {
        line.clear();
        if input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)? == 0 {
            break;
        }
        let answer = if line.len() as u64 == LONGEST_LINE && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
            Err(anyhow!("the line is over the limit of {} MB", LONGEST_LINE >> 20))
        } else {
            let text = str::from_utf8(&line).ok().filter(|text| !text.contains('\0'));
            text.ok_or(anyhow!("the line is not UTF-8")).and_then(|it| conversation.answer(it))
        };
        let answer =
            answer.unwrap_or_else(|why| json!({ "error": format!("{why:#}"), "line": number }));
        match output.write_all(format!("{answer}\n").as_bytes()).and_then(|()| output.flush()) {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => break,
            written => written?,
        }
    }
    Ok(ExitCode::SUCCESS)
}
