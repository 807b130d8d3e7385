//! The lines of `chicane env`: a JSON object in, and a JSON object out.

use anyhow::{Context, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use chicane_data::json::Document;
use chicane_data::{printable, quoted};
use chicane_race::env::{Actions, STATE_FIELDS};
use chicane_system::files;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::options::{self, decode, in_brief};
use crate::{Agent, Batch, CLASSES, INFO, InfoKind, Options, Sense};

/// One environment, driven by requests.
pub struct Conversation(Batch);

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Request {
    command: Command,
    seed: Option<u64>,
    start: Option<Value>,
    action: Option<Value>,
    file: Option<String>,
    saved: Option<String>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Command {
    Describe,
    Reset,
    Step,
    Expert,
    Replay,
    Save,
    Restore,
}

impl Request {
    fn parse(line: &str) -> anyhow::Result<Self> {
        // The lenient reader is slower, and says more.
        let request: Self = serde_json::from_str(line).or_else(|_| {
            let is_object = line.trim_start_matches('\u{feff}').trim_start().starts_with('{');
            ensure!(is_object, r#"a line is one JSON object, such as {{"command": "reset"}}"#);
            decode(Document::parse("", line.as_bytes()).map_err(in_brief)?.value())
        })?;
        let Self { command, seed, start, action, file, saved } = &request;
        let strays = [
            ("seed", seed.is_some() && !matches!(command, Command::Reset), "reset"),
            ("start", start.is_some() && !matches!(command, Command::Reset), "reset"),
            ("action", action.is_some() && !matches!(command, Command::Step), "step"),
            ("file", file.is_some() && !matches!(command, Command::Replay), "replay"),
            ("saved", saved.is_some() && !matches!(command, Command::Restore), "restore"),
        ];
        match strays.into_iter().find(|(_, is_stray, _)| *is_stray) {
            Some((key, _, owner)) => bail!("`{key}` is only for the command `{owner}`"),
            None => Ok(request),
        }
    }
}

impl Conversation {
    /// Builds the tracks.
    pub fn new(options: Options) -> anyhow::Result<Self> {
        Batch::new(options, 1, Some(1)).map(Self)
    }

    /// The answer to a line. After an error, the race is as it was.
    pub fn answer(&mut self, line: &str) -> anyhow::Result<Value> {
        let (request, batch) = (Request::parse(line)?, &mut self.0);
        match request.command {
            Command::Describe => return Ok(self.describe()),
            Command::Reset => {
                let start = request.start.as_ref().map(options::start).transpose()?;
                let seed = request.seed.or((!batch.has_begun()).then_some(0));
                batch.reset(&[seed], &[true], start)?;
            }
            Command::Step => {
                let action = request.action.context("a step needs an `action`")?;
                batch.step(&numbers_of(&action, batch)?, false)?;
            }
            Command::Expert => {
                let (kind, actions) = (batch.options().action, batch.expert()?);
                let actions = actions.chunks(kind.size()).map(|action| match kind {
                    Actions::Discrete => json!(action[0] as u8),
                    _ => json!(action),
                });
                return Ok(json!({ "action": self.for_each_learner(actions) }));
            }
            Command::Replay => {
                let file = request.file.context("a replay needs a `file` to write")?;
                let written = files().replace(file.as_ref(), &batch.replay(0)?.to_bytes());
                written.with_context(|| format!("cannot write {}", printable(&file)))?;
                return Ok(json!({ "file": file }));
            }
            Command::Save => {
                batch.episode(0)?;
                return Ok(json!({ "saved": batch.save() }));
            }
            Command::Restore => {
                batch.restore(&request.saved.context("a restore needs what was `saved`")?)?
            }
        }
        self.report()
    }

    /// A list, unless there is one learner.
    fn for_each_learner(&self, mut values: impl Iterator<Item = Value>) -> Value {
        if self.0.shape()[1] == 1 { values.next().unwrap_or_default() } else { values.collect() }
    }

    fn describe(&self) -> Value {
        let state = STATE_FIELDS.iter();
        let state = state.map(|it| json!({ "name": it.name, "size": it.size, "scale": it.scale }));
        json!({
            "options": self.0.options(),
            "action": self.0.options().action.form(),
            "state": state.collect::<Value>(),
            "classes": CLASSES,
        })
    }

    fn report(&self) -> anyhow::Result<Value> {
        let (race, seed) = self.0.episode(0)?;
        let each = |of: &dyn Fn(&Agent) -> Value| {
            self.for_each_learner(self.0.agents().map(|agent| of(&agent)))
        };
        let fields = [
            ("observation", each(&|agent| observation(agent, &self.0.options().observation))),
            ("reward", each(&|agent| agent.reward().into())),
            ("terminated", each(&|agent| agent.is_terminated().into())),
            ("truncated", each(&|agent| agent.is_truncated().into())),
            ("info", each(&info)),
            ("seed", seed.into()),
            ("state_hash", format!("{:016x}", race.state_hash()).into()),
        ];
        Ok(fields.into_iter().collect())
    }
}

/// The numbers of each learner's action, one after another.
fn numbers_of(action: &Value, batch: &Batch) -> anyhow::Result<Vec<f64>> {
    let (kind, learners) = (batch.options().action, batch.shape()[1]);
    let actions = match action.as_array() {
        _ if learners == 1 => std::slice::from_ref(action),
        Some(actions) if actions.len() == learners => actions,
        _ => bail!("`action` must be a list of {learners} actions, one for each learner"),
    };
    let mut numbers = Vec::new();
    for action in actions {
        let own = action.as_array().map_or(std::slice::from_ref(action), Vec::as_slice);
        let is_sound = own.len() == kind.size() && own.iter().all(Value::is_number);
        ensure!(is_sound, "an action is {}, not {}", kind.form(), quoted(&action.to_string()));
        numbers.extend(own.iter().filter_map(Value::as_f64));
    }
    Ok(numbers)
}

fn observation(Agent { state, picture, .. }: &Agent, senses: &[Sense]) -> Value {
    let part = |sense: &Sense| match sense {
        Sense::State => Value::from(*state),
        Sense::Pixels => BASE64_STANDARD.encode(&picture.pixels).into(),
        Sense::Classes => BASE64_STANDARD.encode(&picture.classes).into(),
        Sense::Depth => {
            let bytes: Vec<_> = picture.depths.iter().flat_map(|it| it.to_le_bytes()).collect();
            BASE64_STANDARD.encode(bytes).into()
        }
    };
    match senses {
        [only] => part(only),
        _ => senses.iter().map(|sense| (sense.name(), part(sense))).collect(),
    }
}

fn info(agent: &Agent) -> Value {
    let figures = INFO.iter().map(|(name, kind, of)| {
        let value = match kind {
            InfoKind::Real => of(agent).into(),
            InfoKind::Whole => (of(agent) as i64).into(),
            InfoKind::Flag => (of(agent) != 0.0).into(),
        };
        ((*name).to_owned(), value)
    });
    figures.collect::<Map<_, _>>().into()
}
