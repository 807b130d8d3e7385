//! Cuts a file's one run of frames into named animations.

use std::ops::Range;

use crate::error::Result;
use crate::limits::Limit;
use crate::model::{Clip, Frame};
use crate::source::Source;
use crate::tokens::text_of;

pub(super) struct Sequence {
    pub(super) name: String,
    pub(super) frames: Range<usize>,
    /// Frames a second.
    pub(super) rate: f32,
    pub(super) loops: bool,
}

/// A frame's name without its number, and that number.
fn split_name(name: &str) -> (&str, Option<u32>) {
    let word = name.trim_end_matches(|it: char| it.is_ascii_digit());
    (word.trim_end_matches([' ', '_', '.', '-']), name[word.len()..].parse().ok())
}

/// One for each run of frames that differ only in their numbers. Quake II's `pain104` and `pain201`
/// are frames of `pain1` and `pain2`.
pub(super) fn by_names(names: &[String], rate: f32) -> Vec<Sequence> {
    let parts: Vec<_> = names.iter().map(|name| split_name(name)).collect();
    let runs = parts.chunk_by(|(word, number), (next_word, next)| {
        let follows = |(a, b): (u32, u32)| b >= a && (b - a == 1 || a / 100 == b / 100);
        word == next_word && number.zip(*next).is_none_or(follows)
    });
    let mut first = 0;
    let sequence = |run: &[(&str, Option<u32>)]| {
        let name = match run[0] {
            ("", _) => "frames".to_owned(),
            (word, Some(number @ 100..1000)) if number % 100 <= 1 => {
                format!("{word}{}", number / 100)
            }
            (word, _) => word.to_owned(),
        };
        first += run.len();
        Sequence { name, frames: first - run.len()..first, rate, loops: true }
    };
    if names.len() > 1 { runs.map(sequence).collect() } else { Vec::new() }
}

/// Those that a list beside the model gives for its `count` frames: `MODEL_animation.cfg`, or else
/// the file of that `name`.
pub(super) fn from_list(
    source: &mut Source,
    stem: &str,
    name: Option<&str>,
    count: usize,
) -> Option<Vec<Sequence>> {
    let own = format!("{stem}_animation.cfg");
    let (name, bytes) = [own.as_str()]
        .into_iter()
        .chain(name)
        .find_map(|name| Some((name, source.peek(name).ok()?)))?;
    let mut listed: Vec<_> = text_of(&bytes).lines().filter_map(list_entry).take(1024).collect();
    // A Quake III player's list counts the torso's frames and then the legs', though each is in a
    // file of its own after the frames of both.
    let first_of =
        |part| listed.iter().find(|it| it.name.starts_with(part)).map(|it| it.frames.start);
    let skipped = first_of("LEGS_")
        .zip(first_of("TORSO_"))
        .map_or(0, |(legs, torso)| legs.saturating_sub(torso));
    if stem.eq_ignore_ascii_case("upper") {
        listed.retain(|it| !it.name.starts_with("LEGS_"));
    } else if stem.eq_ignore_ascii_case("lower") {
        listed.retain(|it| !it.name.starts_with("TORSO_"));
        for Sequence { frames, .. } in listed.iter_mut().filter(|it| it.name.starts_with("LEGS_")) {
            *frames = frames.start.saturating_sub(skipped)..frames.end.saturating_sub(skipped);
        }
    }
    let all = listed.len();
    listed.retain(|sequence| sequence.frames.end <= count);
    if listed.len() < all {
        let lost = all - listed.len();
        source.note(format!(
            "{lost} animations in `{name}` are left out: they run past the model's {count} frames"
        ));
    }
    (!listed.is_empty()).then(|| source.keep(name)).map(|()| listed)
}

/// `first count looping rate // NAME`, as Quake III has it, or Wolfenstein's `NAME first count looping rate`.
fn list_entry(line: &str) -> Option<Sequence> {
    let (line, comment) = line.split_once("//").unwrap_or((line, ""));
    let mut words = line.split_whitespace().peekable();
    let name =
        words.next_if(|word| word.parse::<f32>().is_err()).or(comment.split_whitespace().next());
    let mut whole = || words.next()?.parse::<i32>().ok();
    // A negative count plays backwards in the game.
    let (first, count, looping) =
        (usize::try_from(whole()?).ok()?, whole()?.unsigned_abs(), whole()?);
    let name = name.unwrap_or("").chars().take(64).collect();
    let frames = first..first.saturating_add(count as usize);
    Some(Sequence { name, frames, rate: words.next()?.parse().ok()?, loops: looping != 0 })
}

/// Each sequence's frames, which pose so many `nodes`.
pub(super) fn clips(
    source: &mut Source,
    sequences: Vec<Sequence>,
    nodes: usize,
    mut frame: impl FnMut(usize) -> Result<Frame>,
) -> Result<Vec<Clip>> {
    source.budget.spend(Limit::Clips, sequences.len())?;
    for sequence in &sequences {
        source.budget.spend_frames(Limit::Poses, sequence.frames.len(), nodes)?;
    }
    let clip = |Sequence { name, frames, rate, loops }| {
        Ok(Clip { name, rate, loops, frames: frames.map(&mut frame).collect::<Result<_>>()? })
    };
    sequences.into_iter().map(clip).collect()
}
