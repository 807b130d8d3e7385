// Gamepads, which a browser has to be asked about.

import type { Send } from "../messages.js";

/** A rumble outlasts a frame by enough to join the next, in ms. */
const RUMBLE_TIME = 60;

/** Plain HTTP has none in some browsers, and a frame may be refused them. */
function pads(): (Gamepad | null)[] {
  try {
    return navigator.getGamepads();
  } catch {
    return [];
  }
}

export function listenToPads(send: Send): void {
  const known = new Map<number, Map<string, number>>();
  const poll = (): void => {
    const all = pads();
    for (const pad of known.keys())
      if (!all[pad] && known.delete(pad)) send({ input: { pad: [pad, null] } });
    for (const { index: pad, mapping, buttons, axes } of all.filter((it) => it !== null)) {
      const [is_standard, values] = [
        mapping === "standard",
        known.get(pad) ?? new Map<string, number>(),
      ];
      if (!known.has(pad)) send({ input: { pad: [pad, is_standard] } });
      known.set(pad, values);
      const isNew = (key: string, value: number): boolean =>
        (values.get(key) ?? 0) !== value && !!values.set(key, value);
      buttons.forEach((button, number) => {
        const isTrigger = is_standard && (number === 6 || number === 7);
        const value = isTrigger ? button.value : Number(button.pressed);
        if (isNew(`button ${number}`, value))
          send({ input: { pad_button: { pad, is_standard, number, value } } });
      });
      axes.forEach((value, number) => {
        if (isNew(`axis ${number}`, value))
          send({ input: { pad_axis: { pad, is_standard, number, value } } });
      });
    }
    if (known.size > 0) requestAnimationFrame(poll);
  };
  // The page's thread is left asleep until there is one.
  addEventListener("gamepadconnected", () => known.size === 0 && poll());
  poll();
}

export function rumble(pad: number, strength: number): void {
  const effect = { duration: RUMBLE_TIME, strongMagnitude: strength, weakMagnitude: strength };
  pads()
    [pad]?.vibrationActuator?.playEffect("dual-rumble", effect)
    .catch(() => {});
}
