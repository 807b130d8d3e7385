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
