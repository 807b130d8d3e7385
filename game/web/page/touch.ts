// A touch screen's controls: the left thumb steers, and the right has the pedals.

import type { Send, Status } from "../messages.js";
import { button, element } from "./elements.js";
import { tap } from "./keyboard.js";
import type { Word } from "./words.js";

/** From where the thumb came down to full lock, in CSS pixels. */
const TRAVEL = 64;
/** Steering moves in so many steps each way, which keeps a challenge's link short. */
const STEPS = 24;
/** The share of the response that is quadratic, for fine corrections near the middle. */
const CURVE = 0.55;
const PEDALS = ["throttle", "brake", "handbrake", "use_item", "shift_up", "shift_down"];
/** Other screens' keys, each with its label. */
const KEYS: Partial<Record<Status["screen"], Record<string, Word>>> = {
  replay: {
    Escape: "site-back",
    Space: "site-pause",
    ArrowDown: "site-slower",
    ArrowUp: "site-faster",
    KeyE: "site-car",
    KeyC: "site-view",
    KeyP: "site-photo",
  },
  photo: {
    Escape: "site-back",
    Enter: "site-take",
    KeyE: "site-near",
    KeyQ: "site-far",
    KeyC: "site-lens",
    KeyF: "site-frame",
  },
  editor: { Escape: "site-cancel", Delete: "site-delete" },
};

/** Follows each finger that comes down in `area`, with none once it is lifted. */
function follow(area: HTMLElement, moved: (finger: number, to?: PointerEvent) => void): () => void {
  const down = new Set<number>();
  const lift = (finger: number): void => void (down.delete(finger) && moved(finger));
  area.addEventListener("pointerdown", (event) => {
    down.add(event.pointerId);
    moved(event.pointerId, event);
  });
  addEventListener(
    "pointermove",
    (event) => down.has(event.pointerId) && moved(event.pointerId, event),
  );
  addEventListener("pointerup", (event) => lift(event.pointerId));
  addEventListener("pointercancel", (event) => lift(event.pointerId));
  return () => down.forEach(lift);
}

function steering(send: Send): () => void {
  const [area, wheel] = [element("steering"), element("wheel")];
  let thumb: { finger: number; middle: number } | undefined;
  return follow(area, (finger, to) => {
    if (thumb && thumb.finger !== finger) return;
    thumb = to && (thumb ?? { finger, middle: to.clientX });
    // A thumb that goes past full lock takes the middle with it, so that it unwinds at once.
    if (thumb && to)
      thumb.middle = Math.min(Math.max(thumb.middle, to.clientX - TRAVEL), to.clientX + TRAVEL);
    const share =
      thumb && to ? Math.round((STEPS * (to.clientX - thumb.middle)) / TRAVEL) / STEPS : 0;
    wheel.style.setProperty("--turn", String(share));
    wheel.classList.toggle("held", !!thumb);
    send({ touch: { steer: share * (1 - CURVE + CURVE * Math.abs(share)) } });
  });
}

/** A finger may slide from one button to another, as from the throttle to the brake. */
function buttons(area: HTMLElement, send: Send): () => void {
  const held = new Map<number, HTMLElement>();
  return follow(area, (finger, to) => {
    const before = held.get(finger);
    const under =
      to &&
      document.elementFromPoint(to.clientX, to.clientY)?.closest<HTMLElement>("[data-action]");
    // One that strays from its button keeps it, and never falls on Pause or Restart.
    const now =
      to && (under && (!before || PEDALS.includes(under.dataset.action ?? "")) ? under : before);
    if (now === before) return;
    if (now) held.set(finger, now);
    else held.delete(finger);
    if (before) send({ touch: { release: before.dataset.action ?? "" } });
    if (now) send({ touch: { press: now.dataset.action ?? "" } });
    before?.classList.remove("held");
    now?.classList.add("held");
  });
}

/** Returns what to call with each new status. */
export function offerTouch(send: Send): (status: Status) => void {
  const [pedals, others] = [element("pedals"), element("others")];
  const releases = [steering(send), buttons(pedals, send), buttons(others, send)];
  let shown = "";
  return ({ screen, buttons: actions, is_on_touch }) => {
    if (shown === (shown = JSON.stringify([screen, actions, is_on_touch]))) return;
    releases.forEach((release) => release());
    const made = (isPedal: boolean): HTMLElement[] =>
      actions
        .filter(([action]) => PEDALS.includes(action) === isPedal)
        .map(([action, label]) => {
          const one = Object.assign(document.createElement("button"), { textContent: label });
          one.dataset.action = action;
          return one;
        });
    const keys = Object.entries(KEYS[screen] ?? {}).map(([code, label]) =>
      button(label, () => tap(send, code)),
    );
    pedals.replaceChildren(...made(true));
    others.replaceChildren(...made(false), ...keys);
    element("steering").hidden = pedals.childElementCount === 0;
  };
}
