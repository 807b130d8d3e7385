//! Tells what a node of a car is from its name, as kits and modellers write them.

/// What a name may say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tag {
    Wheel,
    Headlamp,
    TailLamp,
    Exhaust,
    Camera,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum End {
    Front,
    Rear,
}

/// Words that are found within others, as in `wheelfrontleft`.
const STEMS: [&str; 13] = [
    "wheel", "tyre", "tire", "light", "lamp", "front", "back", "rear", "left", "right", "exhaust",
    "steering", "spare",
];
const WHEEL: [&str; 5] = ["wheel", "tyre", "tire", "rim", "whl"];
/// What is named after a wheel, and does not roll.
const NOT_A_WHEEL: [&str; 11] = [
    "steering", "spare", "arch", "well", "house", "guard", "cover", "flap", "fly", "fifth",
    "caliper",
];
const FRONT: [&str; 8] = ["front", "fl", "fr", "lf", "rf", "f", "fwd", "head"];
const REAR: [&str; 12] =
    ["rear", "back", "rl", "rr", "lr", "bl", "br", "lb", "rb", "b", "tail", "brake"];

/// A name's words in lower case, parted at punctuation, digits, capitals and [`STEMS`].
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for (letter, before) in name.chars().zip(" ".chars().chain(name.chars())) {
        if !letter.is_alphabetic() || (letter.is_uppercase() && before.is_lowercase()) {
            spaced.push(' ');
        }
        spaced.extend(letter.to_lowercase().filter(|it| it.is_alphabetic()));
    }
    let spaced = STEMS.iter().fold(spaced, |text, stem| text.replace(stem, &format!(" {stem} ")));
    let singular = |word: &str| word.strip_suffix('s').unwrap_or(word).to_owned();
    spaced.split_whitespace().map(singular).filter(|word| !word.is_empty()).collect()
}

fn has(words: &[String], any: &[&str]) -> bool {
    words.iter().any(|word| any.contains(&word.as_str()))
}

pub(super) fn end_of(name: &str) -> Option<End> {
    let words = words(name);
    match (has(&words, &FRONT), has(&words, &REAR)) {
        (true, false) => Some(End::Front),
        (false, true) => Some(End::Rear),
        _ => None,
    }
}

pub(super) fn tag_of(name: &str) -> Option<Tag> {
    let words = words(name);
    if has(&words, &["light", "lamp"]) {
        end_of(name).map(|end| if end == End::Front { Tag::Headlamp } else { Tag::TailLamp })
    } else if has(&words, &WHEEL) {
        (!has(&words, &NOT_A_WHEEL)).then_some(Tag::Wheel)
    } else if has(&words, &["exhaust", "tailpipe", "muffler"]) {
        Some(Tag::Exhaust)
    } else {
        has(&words, &["camera", "cam", "eye"]).then_some(Tag::Camera)
    }
}

/// Whether a material's name says that it is the body's paint.
pub(super) fn is_paint(name: &str) -> bool {
    name.to_lowercase().contains("paint")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_names_that_kits_use_are_known() {
        let fronts = [
            "wheel_frontLeft",
            "Wheel-front-right",
            "WheelFL",
            "FR_Tire.001",
            "wheelfrontleft",
            "WHEEL_LF",
            "Wheel.F.R",
        ];
        let rears = ["wheel_backLeft", "Car_Wheel_RR", "rear tyres", "BL_Wheel", "wheel_lr_dummy"];
        for (names, end) in [(&fronts[..], End::Front), (&rears, End::Rear)] {
            for name in names {
                assert_eq!((tag_of(name), end_of(name)), (Some(Tag::Wheel), Some(end)), "{name}");
            }
        }
        let others = [
            ("Headlight.L", Some(Tag::Headlamp)),
            ("lights_front", Some(Tag::Headlamp)),
            ("brakelights", Some(Tag::TailLamp)),
            ("tag_exhaust2", Some(Tag::Exhaust)),
            ("cam_cockpit", Some(Tag::Camera)),
            ("SteeringWheel", None),
            ("wheel_spare", None),
            ("wheelarch_FL", None),
            ("trim", None),
            ("Light", None),
        ];
        others.into_iter().for_each(|(name, tag)| assert_eq!(tag_of(name), tag, "{name}"));
    }
}
