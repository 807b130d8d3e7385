//! One player's controls over some ticks, as changes. Held controls cost a bit a tick.
//!
//! For each eight ticks there is a byte with a bit for each that differs from the tick before.
//! Each of those has a byte with a bit for each control that changed, and then the differences.

use chicane_physics::Controls;

pub(super) fn write(
    out: &mut Vec<u8>,
    mut before: Controls,
    run: impl IntoIterator<Item = Controls>,
) {
    let mut tick_marks = 0;
    for (tick, controls) in run.into_iter().enumerate() {
        if tick % 8 == 0 {
            tick_marks = out.len();
            out.push(0);
        }
        if controls == before {
            continue;
        }
        out[tick_marks] |= 1 << (tick % 8);
        let control_marks = out.len();
        out.push(0);
        for (control, (was, is)) in
            before.to_steps().into_iter().zip(controls.to_steps()).enumerate()
        {
            if is != was {
                out[control_marks] |= 1 << control;
                postcard::to_io(&((is - was) as i16), &mut *out)
                    .expect("writing to memory does not fail");
            }
        }
        before = controls;
    }
}

/// Takes a run of so many ticks off the front of `bytes`. Values beyond a control's travel are clamped.
pub(super) fn read(
    bytes: &mut &[u8],
    mut controls: Controls,
    ticks: usize,
) -> Option<Vec<Controls>> {
    let (mut run, mut tick_marks) = (Vec::with_capacity(ticks), 0);
    for tick in 0..ticks {
        if tick % 8 == 0 {
            tick_marks = *bytes.split_off_first()?;
        }
        if tick_marks & 1 << (tick % 8) != 0 {
            let (control_marks, mut steps) = (*bytes.split_off_first()?, controls.to_steps());
            for (control, step) in steps.iter_mut().enumerate() {
                if control_marks & 1 << control != 0 {
                    let (change, rest) = postcard::take_from_bytes::<i16>(bytes).ok()?;
                    (*step, *bytes) = (*step + i32::from(change), rest);
                }
            }
            controls = Controls::from_steps(steps);
        }
        run.push(controls);
    }
    Some(run)
}
