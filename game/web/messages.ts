// What the page and its workers say to each other. `game/src/page/messages.rs` has the game's side.

type Control = { pad: number; is_standard: boolean; number: number; value: number };

export type Input =
  | { key_down: { code: string; typed: string | null; is_modified: boolean; repeats: boolean } }
  | { key_up: string }
  | { typed: string }
  | { modifiers: { shift: boolean; control: boolean } }
  | { mouse_moved: [number, number] }
  | { mouse_button: [number, boolean] }
  | { wheel: number }
  | { focus: boolean }
  | { pad: [number, boolean | null] }
  | { pad_button: Control }
  | { pad_axis: Control };

export type ToGame =
  | { input: Input }
  | { touch: { steer: number } | { press: string } | { release: string } }
  | { on_touch: boolean }
  | { size: [number, number] }
  | { full_screen: boolean }
  | { paste: string }
  | { link: string }
  | { files: string[] }
  | "report"
  | "hidden"
  | "close";

export type Send = (message: ToGame) => void;

export interface Status {
  screen: "loading" | "menu" | "race" | "replay" | "photo" | "editor";
  page: string | null;
  row: string | null;
  notice: string | null;
  typing: string | null;
  /** Each action with its label. */
  buttons: [string, string][];
  is_on_touch: boolean;
}

export type FromGame =
  | { status: Status }
  | { title: string }
  | { words: [string, Record<string, string>] }
  | { copy: string }
  | { full_screen: boolean }
  | { rumble: [number, number] }
  | { report: object | null };

/** One of the player's files. It has no bytes once it is removed. `written` is in ms since 1970. */
export interface SavedFile {
  path: string;
  bytes: Uint8Array | undefined;
  written: number;
}

export interface Launch {
  module: WebAssembly.Module;
  canvas: OffscreenCanvas;
  files: SavedFile[];
  /** None if the page cannot share memory between threads. */
  cores: number | undefined;
  start: {
    site: string;
    link: string | null;
    locales: readonly string[];
    is_on_touch: boolean;
    full_resolution: boolean;
  };
}

export type ToWorker =
  | { launch: Launch }
  | { send: ToGame }
  | { open: File[] }
  | { sound: MessagePort }
  | { export: true };

export type FromWorker =
  | FromGame
  | { memory: WebAssembly.Memory }
  | { start_thread: true }
  | { changed: SavedFile[] }
  | { download: [string, Uint8Array] }
  | { unread: string }
  | { crashed: string }
  | { closed: true };

export interface ThreadLaunch {
  module: WebAssembly.Module;
  memory: WebAssembly.Memory;
}
