// Only one tab plays at a time, since each would write over the other's saves.

import { button, cover } from "./elements.js";
import { say } from "./words.js";

type Word = "who" | "playing" | "leave" | "left" | "cannot";

/** How long another tab has to say that it is playing, and then to hand over, in ms. */
const ANSWER_TIME = 200;
const LEAVING_TIME = 15_000;

function heard(
  channel: BroadcastChannel,
  words: Word[],
  within: number,
): Promise<Word | undefined> {
  return new Promise((resolve) => {
    channel.onmessage = ({ data }: MessageEvent<Word>) => words.includes(data) && resolve(data);
    setTimeout(resolve, within);
  });
}

/** Locks are sure, and outlast a tab's sleep, but a page has them only over HTTPS or on localhost. */
async function isTaken(channel: BroadcastChannel): Promise<boolean> {
  if (!navigator.locks) {
    channel.postMessage("who" satisfies Word);
    return (await heard(channel, ["playing"], ANSWER_TIME)) !== undefined;
  }
  return new Promise((resolve) => {
    const hold = (lock: Lock | null): Promise<void> | void => {
      resolve(!lock);
      if (lock) return new Promise((end) => (release = end));
    };
    // Where storage is refused, so are locks, and there is nothing to guard.
    navigator.locks.request("chicane", { ifAvailable: true }, hold).catch(() => resolve(false));
  });
}

let release = (): void => {};

/** Returns once this tab may play. `leave` is called when another asks to, and says whether all is saved. */
export async function claim(leave: () => Promise<boolean>): Promise<void> {
  const channel = new BroadcastChannel("chicane");
  let text = say("site-other-tab");
  // The page that this one reloads may take a moment to let go.
  while (
    (await isTaken(channel)) &&
    (await heard(channel, [], ANSWER_TIME), await isTaken(channel))
  ) {
    await new Promise<void>((resolve) => cover(text, button("site-play-here", resolve)));
    cover(say("site-saving-other"));
    channel.postMessage("leave" satisfies Word);
    const answer = await heard(channel, ["left", "cannot"], LEAVING_TIME);
    text = answer === "cannot" ? say("site-other-unsaved") : say("site-other-silent");
  }
  channel.onmessage = async ({ data }: MessageEvent<Word>): Promise<void> => {
    if (data === "who") channel.postMessage("playing" satisfies Word);
    if (data !== "leave") return;
    const hasLeft = await leave();
    if (hasLeft) {
      release();
      channel.onmessage = null;
      cover(
        say("site-moved"),
        button("site-play-here", () => location.reload()),
      );
    }
    channel.postMessage((hasLeft ? "left" : "cannot") satisfies Word);
  };
}
