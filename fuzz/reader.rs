//! Fuzzes the reader that `READER` names. One target serves them all, since each would link the
//! whole game. `fuzz/run` runs it.

#![no_main]

use std::sync::LazyLock;

use chicane::fuzz::{READERS, Reader};
use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};

static READER: LazyLock<&Reader> = LazyLock::new(|| {
    let name = std::env::var("READER").unwrap_or_default();
    READERS.iter().find(|reader| reader.name == name).unwrap_or_else(|| {
        READERS.iter().for_each(|reader| println!("{}", reader.name));
        std::process::exit(2)
    })
});
static SEEDS: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| (READER.seeds)());

fuzz_target!(
    init: {
        LazyLock::force(&SEEDS);
        // A panic in another crate's decoder is caught, and becomes an error.
        let abort = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            if !chicane_system::is_catching_panic() {
                abort(panic);
            }
        }));
    },
    |file: &[u8]| {
        (READER.read)(file);
    }
);

// Half of the changes are libFuzzer's. The others know the format, and so get past its first checks.
fuzz_mutator!(|file: &mut [u8], size: usize, most: usize, seed: u32| {
    let rng = &mut fastrand::Rng::with_seed(seed.into());
    let changed = match rng.u8(..100) {
        0 => SEEDS[rng.usize(..SEEDS.len())].clone(),
        1..50 if size > 1 => (READER.damage)(&file[..size], rng),
        _ => return fuzzer_mutate(file, size, most),
    };
    let size = changed.len().min(most);
    file[..size].copy_from_slice(&changed[..size]);
    size
});
