//! Small WAV files, made to order. The tests of the game's sound share this.

pub(crate) const RATE: u32 = 8000;

/// A mono tone of 16 bits, with its tags after its sound, where most programs put them.
pub(crate) fn tone(hertz: f32, seconds: f32, tags: &[(&str, &str)]) -> Vec<u8> {
    let sample = |index| (std::f32::consts::TAU * hertz * index as f32 / RATE as f32).sin();
    let samples = (0..(seconds * RATE as f32) as u32).map(|index| (sample(index) * 16e3) as i16);
    let data: Vec<_> = samples.flat_map(i16::to_le_bytes).collect();
    let format =
        [[1, 0, 1, 0], RATE.to_le_bytes(), (2 * RATE).to_le_bytes(), [2, 0, 16, 0]].concat();
    let info = tags.iter().flat_map(|(key, text)| chunk(key, format!("{text}\0").as_bytes()));
    let list: Vec<_> = b"INFO".iter().copied().chain(info).collect();
    chunk(
        "RIFF",
        &[b"WAVE".to_vec(), chunk("fmt ", &format), chunk("data", &data), chunk("LIST", &list)]
            .concat(),
    )
}

fn chunk(name: &str, content: &[u8]) -> Vec<u8> {
    [name.as_bytes(), &(content.len() as u32).to_le_bytes(), content, &[0][..content.len() % 2]]
        .concat()
}
