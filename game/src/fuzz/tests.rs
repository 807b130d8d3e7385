use std::panic::{AssertUnwindSafe, catch_unwind};

use super::*;

/// `read` says whether it accepted the file. Some must be accepted and some refused, or little has
/// been tried. A file that causes a panic is saved in the temporary folder.
pub(crate) fn fuzz(
    name: &str,
    cases: u64,
    make: impl Fn(&mut Rng) -> Vec<u8>,
    read: impl Fn(&[u8]) -> bool,
) {
    let mut counts = [0; 2];
    // A few cases may all go one way by chance.
    for case in 0..10 * cases {
        if case >= cases && !counts.contains(&0) {
            return;
        }
        let file = make(&mut Rng::with_seed(case));
        let Ok(is_accepted) = catch_unwind(AssertUnwindSafe(|| read(&file))) else {
            let path = std::env::temp_dir().join(format!("chicane-fuzz-{name}-{case}"));
            std::fs::write(&path, file).unwrap();
            panic!("{} caused a panic", path.display());
        };
        counts[usize::from(is_accepted)] += 1;
    }
    panic!("{name}: {counts:?} refused and accepted");
}

fn files_in(folder: &str, reader: &Reader) -> Vec<Vec<u8>> {
    let entries = Path::new("fuzz").join(folder).join(reader.name).read_dir().into_iter().flatten();
    entries.map(|entry| std::fs::read(entry.unwrap().path()).unwrap()).collect()
}

#[test]
fn every_reader_accepts_its_seeds_and_survives_their_damage_and_all_that_fuzzing_has_found() {
    std::thread::scope(|scope| {
        for reader in &READERS {
            let thread = std::thread::Builder::new().name(reader.name.to_owned());
            let test = || {
                let seeds = [(reader.seeds)(), files_in("seeds", reader)].concat();
                let refused = seeds.iter().position(|seed| !(reader.read)(seed));
                assert_eq!(refused, None, "a seed of {}", reader.name);
                let make = |rng: &mut Rng| (reader.damage)(&seeds[rng.usize(..seeds.len())], rng);
                fuzz(reader.name, 24, make, reader.read);
                files_in("found", reader).iter().for_each(|found| _ = (reader.read)(found));
            };
            thread.spawn_scoped(scope, test).unwrap();
        }
    });
}
