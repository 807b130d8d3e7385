// The canvas's size, and the mouse and the fingers on it.

import type { Send } from "../messages.js";

/** A denser or larger screen than this costs frames, and shows little more. */
const MOST_DENSITY = 2;
const MOST_PIXELS = 1920 * 1200;
/** A touchpad's pixels in one notch of a wheel, and the stretch of a pinch that makes one. */
const NOTCH = 100;
const PINCH = Math.log(1.2);
const MIDDLE_BUTTON = 1;

export function listenToCanvas(canvas: HTMLCanvasElement, send: Send): void {
  let [density, sent] = [1, ""];
  const resize = (): void => {
    const { width, height } = canvas.getBoundingClientRect();
    density = Math.min(
      devicePixelRatio,
      MOST_DENSITY,
      Math.sqrt(MOST_PIXELS / (width * height)),
      4096 / Math.max(width, height),
    );
    const side = (length: number): number => Math.max(1, Math.round(length * density));
    const size: [number, number] = [side(width), side(height)];
    if (sent !== (sent = String(size))) send({ size });
  };
  resize();
  new ResizeObserver(resize).observe(canvas);
  // A window that moves to another screen keeps its size, and changes its density.
  addEventListener("resize", resize);

  const fingers = new Map<number, PointerEvent>();
  const move = (x: number, y: number): void =>
    send({ input: { mouse_moved: [x * density, y * density] } });
  const press = (number: number, isDown: boolean): void =>
    send({ input: { mouse_button: [number, isDown] } });
  /** Two fingers drag as the middle button does, from between them. Returns how far apart they are. */
  const pinch = (): number | undefined => {
    const [a, b] = fingers.values();
    if (!a || !b) return undefined;
    move((a.clientX + b.clientX) / 2, (a.clientY + b.clientY) / 2);
    return Math.max(1, Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY));
  };
  let apart: number | undefined;
  canvas.addEventListener("pointerdown", (event) => {
    send({ on_touch: event.pointerType === "touch" });
    (document.activeElement as HTMLElement | null)?.blur();
    canvas.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, event);
    apart = pinch();
    if (apart) press(0, false);
    else move(event.clientX, event.clientY);
    press(apart ? MIDDLE_BUTTON : event.button, true);
  });
  canvas.addEventListener("pointermove", (event) => {
    if (fingers.has(event.pointerId)) fingers.set(event.pointerId, event);
    const now = pinch();
    if (!now || !apart) return move(event.clientX, event.clientY);
    const notches = Math.trunc(Math.log(now / apart) / PINCH);
    if (notches !== 0) {
      send({ input: { wheel: notches } });
      apart = now;
    }
  });
  for (const kind of ["pointerup", "pointercancel"] as const) {
    canvas.addEventListener(kind, (event) => {
      press(apart ? MIDDLE_BUTTON : Math.max(0, event.button), false);
      fingers.delete(event.pointerId);
      apart = undefined;
    });
  }
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      send({
        input: { wheel: event.deltaMode === 0 ? -event.deltaY / NOTCH : -Math.sign(event.deltaY) },
      });
    },
    { passive: false },
  );
  addEventListener(
    "contextmenu",
    (event) => event.target instanceof HTMLInputElement || event.preventDefault(),
  );
}
