// One of the game's other threads.

import type { ThreadLaunch } from "../messages.js";
import { initSync, run_thread } from "./game.js";

onmessage = ({ data }: MessageEvent<ThreadLaunch>): void => {
  initSync(data);
  run_thread();
};
