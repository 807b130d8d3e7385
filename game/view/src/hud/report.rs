//! Why a save was not loaded.

use chicane_content::{paths, tr};
use chicane_data::{Report, Severity};
use chicane_engine::overlay::{Area, Canvas, Rgba, TextStyle};
use glam::vec2;

/// So many errors are spelt out.
const SHOWN: usize = 3;
/// Just under the HUD's clock.
pub const TOP: f32 = 0.17;

/// `top` is a share of the picture's height.
pub fn draw(canvas: &mut Canvas, report: &Report, top: f32) {
    let line = (canvas.size().y / 32.0).max(13.0);
    let errors: Vec<_> = report.faults.iter().filter(|it| it.severity == Severity::Error).collect();
    let name = paths::name_of(report.file.as_ref());
    let style = TextStyle::new(line * 0.85, Rgba::WHITE);
    let title = tr!("reload-failed", file = name);
    let mut lines = vec![(title, style.coloured(Rgba::rgb(0xffd24a)))];
    for fault in errors.iter().take(SHOWN) {
        let is_placed = (fault.line, fault.column) != (1, 1);
        let placed =
            tr!("reload-fault", line = fault.line, column = fault.column, message = &fault.message);
        lines.push((if is_placed { placed } else { fault.message.clone() }, style));
        lines.push((format!("      {}", fault.help), style.coloured(Rgba::rgb(0xe8c4c0))));
    }
    if errors.len() > SHOWN {
        lines.push((tr!("reload-more", count = errors.len()), style));
    }
    let size = vec2(canvas.size().x * 0.62, line * (lines.len() + 1) as f32);
    let area = Area::new(vec2((canvas.size().x - size.x) / 2.0, canvas.size().y * top), size);
    canvas.panel(area, line / 3.0, Rgba::rgb(0x4a1216).faded(0.92));
    for (row, (text, style)) in lines.iter().enumerate() {
        let text = canvas.shorten(text, size.x - 2.0 * line, *style);
        canvas.text(&text, area.min + vec2(line, line * (row + 1) as f32), *style);
    }
}
