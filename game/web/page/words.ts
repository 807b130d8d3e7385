// The page's own messages, in the browser's language until the game says which the player has chosen.

import catalogues from "./catalogues.js";

export type Word = keyof typeof catalogues.en;

const shipped: Record<string, Record<string, string>> = catalogues;
let words: Record<string, string> = {};

export function say(id: Word, what: string | number = ""): string {
  return (words[id] ?? id).replace("{ $what }", () => String(what));
}

/** Gives an element a message, which follows any change of language. */
export function worded<T extends HTMLElement>(element: T, id: Word): T {
  element.dataset.word = id;
  element.textContent = say(id);
  return element;
}

export function speak(tag: string, messages: Record<string, string>): void {
  words = messages;
  document.documentElement.lang = tag;
  for (const element of document.querySelectorAll<HTMLElement>("[data-word]"))
    worded(element, element.dataset.word as Word);
}

const language = (tag: string): string | undefined => tag.split("-")[0];
const [tag = "en"] = navigator.languages.flatMap((wanted) =>
  Object.keys(shipped).filter((own) => language(own) === language(wanted)),
);
speak(tag, shipped[tag] ?? {});
