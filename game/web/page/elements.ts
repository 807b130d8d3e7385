// The page's own parts, and the messages that it shows over the game. All text goes in as text.

import { say, type Word, worded } from "./words.js";

export function element<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

export function button(label: Word, onClick?: () => void): HTMLButtonElement {
  const made = worded(document.createElement("button"), label);
  if (onClick) made.addEventListener("click", onClick);
  return made;
}

/** Covers the game with a message, and anything that goes with it. */
export function cover(text: string, ...extras: Node[]): void {
  element("message").textContent = text;
  element("extras").replaceChildren(...extras);
  element("cover").hidden = false;
}

/** Shows a line over the game until it is dismissed, or another takes its place. */
export function warn(text: string, ...extras: Node[]): void {
  const words = Object.assign(document.createElement("span"), { textContent: text });
  element("warning").replaceChildren(words, ...extras, button("site-close", clearWarning));
}

export function clearWarning(): void {
  element("warning").replaceChildren();
}

export function download(name: string, bytes: Uint8Array): void {
  const href = URL.createObjectURL(new Blob([bytes as BlobPart]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Where the browser will not copy it, the player can. */
export async function copy(text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    const field = Object.assign(document.createElement("input"), { value: text, readOnly: true });
    field.addEventListener("focus", () => field.select());
    warn(say("site-copy-by-hand"), field);
    field.focus();
  }
}
