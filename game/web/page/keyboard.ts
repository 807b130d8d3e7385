// Keys, and the text field that brings up a phone's keyboard.

import type { Send, Status } from "../messages.js";
import { element } from "./elements.js";

export function tap(send: Send, code: string): void {
  send({ input: { key_down: { code, typed: null, is_modified: true, repeats: false } } });
  send({ input: { key_up: code } });
}

/** Those that the browser needs more than the game does. */
function isBrowsers(event: KeyboardEvent, { screen, page } = document.body.dataset): boolean {
  const isShortcut = event.ctrlKey || event.metaKey;
  if (screen === "editor")
    return /^F1[12]$/.test(event.code) || (isShortcut && /^[lrtw]$/.test(event.key));
  return (
    isShortcut || /^F(5|11|12)$/.test(event.code) || (event.code === "Tab" && page === "title")
  );
}

export function listenToKeys(send: Send): void {
  const isForGame = (event: Event): boolean =>
    !(event.target as Element).matches?.("input, #tools *, #warning *, #cover *");
  const modifiers = (event: KeyboardEvent): void =>
    send({
      input: { modifiers: { shift: event.shiftKey, control: event.ctrlKey || event.metaKey } },
    });
  addEventListener("keydown", (event) => {
    if (!isForGame(event)) return;
    if (!isBrowsers(event)) event.preventDefault();
    const typed = [...event.key].length === 1 ? event.key : null;
    // Windows reports AltGr as Control with Alt.
    const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey);
    send({ on_touch: false });
    modifiers(event);
    if (typed && !isShortcut) send({ input: { typed } });
    const is_modified = event.shiftKey || event.altKey;
    send({ input: { key_down: { code: event.code, typed, is_modified, repeats: event.repeat } } });
  });
  addEventListener("keyup", (event) => {
    modifiers(event);
    send({ input: { key_up: event.code } });
  });
  addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text");
    if (text && isForGame(event)) send({ paste: text });
  });
  addEventListener("blur", () => send({ input: { focus: false } }));
  addEventListener("focus", () => send({ input: { focus: true } }));
}

/** Returns what to call with each new status. */
export function offerTyping(send: Send): (status: Status) => void {
  const [form, field] = [element<HTMLFormElement>("typing"), element<HTMLInputElement>("text")];
  let sent = "";
  field.addEventListener("input", () => {
    for (const _ of sent) tap(send, "Backspace");
    send({ input: { typed: (sent = field.value) } });
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    tap(send, "Enter");
  });
  return ({ typing, is_on_touch }) => {
    const wasHidden = form.hidden;
    form.hidden = typing === null || !is_on_touch;
    if (wasHidden && !form.hidden) {
      field.value = sent = typing ?? "";
      field.focus();
    }
  };
}
