//! Settles which line of a file is the circuit.

use chicane_data::{Finding, quoted};

use super::trace::{Point, Trace};

/// Ends within this many degrees, about two metres, are joined.
const TOUCHING: f64 = 2e-5;
/// The most lines that are listed, and that are tried for joining.
const LISTED: usize = 30;
const MOST_PIECES: usize = 2000;

pub(super) fn choose(
    mut traces: Vec<Trace>,
    wanted: Option<&str>,
    notes: &mut Vec<String>,
) -> Result<Trace, Finding> {
    traces.retain(|trace| trace.points.len() >= 2);
    if traces.is_empty() {
        return Err(Finding::error("", "the file has no line of two or more points")
            .help("it needs rows of places, a LineString or Polygon, or a recorded track"));
    }
    let numbered = wanted.and_then(|wanted| wanted.trim().parse::<usize>().ok()?.checked_sub(1));
    let named = |matches: &dyn Fn(&str, &str) -> bool| -> Vec<&Trace> {
        let is_wanted = |trace: &&Trace| {
            let name = trace.name.as_deref().unwrap_or("").to_lowercase();
            wanted.is_none_or(|wanted| matches(&name, &wanted.trim().to_lowercase()))
        };
        traces.iter().filter(is_wanted).collect()
    };
    let chosen = match (numbered.and_then(|index| traces.get(index)), named(&|a, b| a == b)) {
        (Some(trace), _) => vec![trace],
        (None, exact) if exact.is_empty() => named(&|name, part| name.contains(part)),
        (None, exact) => exact,
    };
    if let [first, second] = chosen[..]
        && are_one_line(first, second)
    {
        notes.push("the file has the same line twice; took the one with more points".to_owned());
        return Ok(if second.points.len() > first.points.len() { second } else { first }.clone());
    }
    if let Some(joined) = join(&chosen) {
        if chosen.len() > 1 {
            notes.push(format!("joined {} lines end to end", chosen.len()));
        }
        return Ok(joined);
    }
    let message = match wanted {
        Some(wanted) if chosen.is_empty() => format!("the file has no line {}", quoted(wanted)),
        Some(wanted) => format!("{} lines match {}", chosen.len(), quoted(wanted)),
        None => format!("the file has {} separate lines", traces.len()),
    };
    let describe = |(index, trace): (usize, &Trace)| {
        let name = trace.name.as_deref().map_or("unnamed".to_owned(), quoted);
        format!("{} {name} ({:.0} m)", index + 1, trace.length_in_metres())
    };
    let list: Vec<_> = traces.iter().enumerate().take(LISTED).map(describe).collect();
    let more = if traces.len() > LISTED { ", …" } else { "" };
    let help = format!("choose one with --feature NUMBER or NAME: {}{more}", list.join(", "));
    Err(Finding::error("", message).help(help))
}

/// Route planners write a line both as a route and, in more detail, as a track. Two layouts of
/// one circuit differ in name or in length.
fn are_one_line(a: &Trace, b: &Trace) -> bool {
    let meet = |a: &Point, b: &Point| a.place.distance(b.place) < TOUCHING;
    a.name == b.name
        && meet(&a.points[0], &b.points[0])
        && meet(&a.points[a.points.len() - 1], &b.points[b.points.len() - 1])
        && (a.length_in_metres() / b.length_in_metres() - 1.0).abs() < 0.03
        && a.points.len() != b.points.len()
}

/// One line made of all the pieces, as maps store a road, if they meet end to end with no fork.
fn join(pieces: &[&Trace]) -> Option<Trace> {
    let (&first, rest) = pieces.split_first().filter(|_| pieces.len() <= MOST_PIECES)?;
    let (mut whole, mut rest) = (first.clone(), rest.to_vec());
    let ends = |trace: &Trace| [0, trace.points.len() - 1].map(|index| trace.points[index].place);
    for _ in 0..2 {
        loop {
            let [head, tail] = ends(&whole);
            let touches = |piece: &Trace| ends(piece).map(|end| end.distance(tail) < TOUCHING);
            let next: Vec<_> =
                (0..rest.len()).filter(|&i| touches(rest[i]).contains(&true)).collect();
            let [next] = next[..] else { break };
            if head.distance(tail) < TOUCHING || touches(rest[next]) == [true; 2] {
                return None;
            }
            let piece = rest.swap_remove(next);
            match touches(piece) {
                [true, _] => whole.points.extend(&piece.points[1..]),
                _ => whole.points.extend(piece.points.iter().rev().skip(1)),
            }
        }
        // Grow the other end too, and then turn back to the first piece's direction.
        whole.points.reverse();
    }
    rest.is_empty().then_some(whole)
}
