// Chooses the game's module, and asks for it while the rest of the page is on its way.

/** Exports `select(mask)`: a lane of `i32x4.relaxed_laneselect` between all ones and all zeros. */
const PROBE = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 6, 1, 96, 1, 127, 1, 127, 3, 2, 1, 0, 7, 10, 1, 6, 115, 101, 108,
  101, 99, 116, 0, 0, 10, 22, 1, 20, 0, 65, 127, 253, 17, 65, 0, 253, 17, 32, 0, 253, 17, 253, 139,
  2, 253, 27, 0, 11,
];

/** Whether there is relaxed SIMD, and it selects by a lane's top bit, as the renderer expects. */
function selectsByTopBit(): boolean {
  try {
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(Uint8Array.from(PROBE)));
    const select = exports.select as (mask: number) => number;
    return select(1 << 31) === -1 && select(~(1 << 31)) === 0;
  } catch {
    return false;
  }
}

export const moduleName = selectsByTopBit() ? "game_bg.wasm" : "game_strict.wasm";
export const moduleAnswer = fetch(new URL(`../worker/${moduleName}`, import.meta.url));
// A failure is reported by whoever waits for it.
moduleAnswer.catch(() => {});
