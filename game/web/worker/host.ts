// What the WebAssembly asks of the browser, on any of its threads.

import type { FromWorker } from "../messages.js";

export function post(message: FromWorker): void {
  postMessage(message);
}

export const monotonic_time = (): number => performance.timeOrigin + performance.now();
export const unix_time = (): number => Date.now();
export const random = (): number => Math.random();
export const crashed = (report: string): void => post({ crashed: report });
// The page starts it, since a worker that is waiting could not.
export const start_thread = (): void => post({ start_thread: true });

export function write_log(isWarning: boolean, line: string): void {
  (isWarning ? console.warn : console.info)("%s", line);
}

/** The widest line that is drawn, in pixels. */
const WIDEST = 4096;
/** For each of the overlay's faces. */
const FACES = ["400", "700", "italic 700", "400"];

/**
 * Sets a line in the browser's own fonts. `metrics` is given the advance, the top left corner from the
 * pen, and the width of the rows of coverage that are returned.
 */
export function typeset(text: string, face: number, em: number, metrics: Float32Array): Uint8Array {
  const canvas = new OffscreenCanvas(1, 1);
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) return new Uint8Array();
  const font = (context.font = `${FACES[face]} ${em}px system-ui, sans-serif`);
  const box = context.measureText(text);
  const [left, top] = [
    Math.ceil(box.actualBoundingBoxLeft),
    Math.ceil(box.actualBoundingBoxAscent),
  ];
  const fit = (length: number): number => Math.max(1, Math.min(Math.ceil(length) + 1, WIDEST));
  const [width, height] = [
    fit(left + box.actualBoundingBoxRight),
    fit(top + box.actualBoundingBoxDescent),
  ];
  // A new size clears the font too.
  Object.assign(canvas, { width, height });
  context.font = font;
  context.fillText(text, left, top);
  metrics.set([box.width, -left, -top, width]);
  const { data } = context.getImageData(0, 0, width, height);
  return Uint8Array.from({ length: width * height }, (_, pixel) => data[4 * pixel + 3] ?? 0);
}
