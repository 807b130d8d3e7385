// Whether this browser can run the game, and fetching it.

import type { SavedFile } from "../messages.js";
import { element } from "./elements.js";
import { moduleAnswer } from "./module.js";

/** The smallest module with a SIMD instruction. */
const SIMD = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 10, 1, 8, 0, 65, 0, 253, 15,
  253, 98, 11,
];

/** The first thing that the browser lacks. */
export function lacking(): string | undefined {
  const needs: [string, () => unknown][] = [
    ["WebAssembly", () => WebAssembly.validate],
    ["WebAssembly SIMD", () => WebAssembly.validate(Uint8Array.from(SIMD))],
    [
      "shared WebAssembly.Memory",
      () => new WebAssembly.Memory({ initial: 1, maximum: 1, shared: true }),
    ],
    ["OffscreenCanvas", () => new OffscreenCanvas(1, 1).getContext("2d")],
    ["BroadcastChannel", () => BroadcastChannel],
  ];
  const fails = ([, probe]: (typeof needs)[number]): boolean => {
    try {
      return !probe();
    } catch {
      return true;
    }
  };
  return needs.find(fails)?.[0];
}

/** Compiles it as it arrives, and moves the bar. */
export async function fetchModule(): Promise<WebAssembly.Module> {
  const answer = await moduleAnswer;
  if (!answer.ok || !answer.body) throw new Error(`HTTP ${answer.status}`);
  const bar = element<HTMLProgressElement>("progress");
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, next): void {
      bar.value += chunk.length;
      next.enqueue(chunk);
    },
  });
  // Not every host knows the type.
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(answer.body.pipeThrough(counter), { headers }));
}

export function fetchFonts(): Promise<SavedFile[]> {
  const fetchOne = async (name: string): Promise<SavedFile> => {
    const answer = await fetch(new URL(`../fonts/${name}`, import.meta.url));
    if (!answer.ok) throw new Error(`HTTP ${answer.status}`);
    return {
      path: `/fonts/${name}`,
      bytes: new Uint8Array(await answer.arrayBuffer()),
      written: 0,
    };
  };
  return Promise.all(["inter.ttf", "inter-italic.ttf", "dejavu-mono.ttf"].map(fetchOne));
}
