// Runs the game, and draws its frames on the page's canvas.

import type { FromGame, Launch, SavedFile, ToGame, ToWorker } from "../messages.js";
import * as wasm from "./game.js";
import { post } from "./host.js";

/** Between two turns of the work that goes on while no frame is drawn, in ms. */
const POLL = 10;
/** What the browser and the mixer take of each frame, beside what is timed here, in ms. */
const COMPOSITING = 2;
/** Samples a ms, and the ms after which nobody is taken to be listening. */
const SAMPLES = 48;
const UNHEARD = 500;

class Runner {
  private readonly game: wasm.Game;
  private readonly memory: WebAssembly.Memory;
  private readonly context: OffscreenCanvasRenderingContext2D;
  private image = new ImageData(1, 1);
  private dropped: string[] = [];
  /** It is given after the next frame, and so after all that was sent before it has shown. */
  private owesReport = false;
  /** These are in ms. */
  private drawnAt = performance.now();
  private heardAt = -Infinity;
  private presentTime = 0;
  /** Since the last report. */
  private cost = { frames: 0, draw: 0, present: 0 };

  constructor({ module, canvas, files, cores, start }: Launch) {
    this.memory = wasm.initSync({ module }).memory;
    if (cores) post({ memory: this.memory });
    for (const { path, bytes, written } of files)
      if (bytes) wasm.restore_file(path, bytes, written);
    const context = canvas.getContext("2d", { alpha: false });
    if (!context) throw new Error("the canvas cannot be drawn on");
    this.context = context;
    this.game = new wasm.Game(JSON.stringify(start), cores);
    requestAnimationFrame((now) => this.draw(now));
    setInterval(() => this.exchange(), POLL);
  }

  send(message: ToGame): void {
    if (message === "report") return void (this.owesReport = true);
    if (typeof message === "object" && "size" in message)
      this.image = new ImageData(...message.size);
    this.game.receive(JSON.stringify(message));
    if (message === "close") {
      this.exchange();
      post({ closed: true });
    }
  }

  async open(files: File[]): Promise<void> {
    const contents = await Promise.all(
      files.map(async (file) => ({ file, bytes: await file.arrayBuffer() })),
    );
    this.dropped.forEach(wasm.remove_file);
    this.dropped = contents.map(({ file, bytes }) => {
      const path = `/dropped/${file.name.replaceAll("/", "-")}`;
      wasm.restore_file(path, new Uint8Array(bytes), Date.now());
      return path;
    });
    this.send({ files: this.dropped });
  }

  export(): void {
    const zip = this.game.export_saves();
    if (zip) post({ download: ["chicane-saves.zip", zip] });
  }

  /** The speakers' end asks for so many samples whenever it runs low. */
  play(port: MessagePort): void {
    port.onmessage = ({ data: count }: MessageEvent<number>): void => {
      const samples = this.game.mix(count);
      port.postMessage(samples, [samples.buffer]);
      this.heardAt = performance.now();
    };
  }

  private draw(now: number): void {
    const [began, elapsed] = [performance.now(), Math.max(0, now - this.drawnAt)];
    this.drawnAt = now;
    const address = this.game.draw(elapsed, this.presentTime + COMPOSITING);
    if (address !== undefined) {
      const [drawn, { canvas }, { width, height, data }] = [
        performance.now(),
        this.context,
        this.image,
      ];
      if (canvas.width !== width || canvas.height !== height)
        Object.assign(canvas, { width, height });
      // A canvas takes no picture from memory that threads could share.
      data.set(new Uint8ClampedArray(this.memory.buffer, address, data.length));
      this.context.putImageData(this.image, 0, 0);
      this.presentTime = performance.now() - drawn;
      this.cost.frames += 1;
      this.cost.draw += drawn - began;
      this.cost.present += this.presentTime;
    }
    // Or the sounds of a silent spell would all play when it ends.
    if (began > this.heardAt + UNHEARD) this.game.mix(Math.round(Math.min(elapsed, 100) * SAMPLES));
    if (this.owesReport) this.game.receive(JSON.stringify("report" satisfies ToGame));
    this.owesReport = false;
    this.exchange();
    requestAnimationFrame((next) => this.draw(next));
  }

  /** Passes on what the game has to say, and the files that it has changed. */
  private exchange(): void {
    this.game.poll();
    for (const message of JSON.parse(this.game.take_messages()) as FromGame[]) {
      post("report" in message ? { report: { ...message.report, ...this.takeCost() } } : message);
    }
    const changed: SavedFile[] = [];
    for (const path of wasm.take_changes().filter((path) => path.startsWith("/home/"))) {
      const bytes = wasm.read_file(path);
      // These are made to be taken away, and are not kept.
      const name = /^\/home\/(?:photos|packs)\/(.+)/.exec(path)?.[1];
      if (name && bytes) post({ download: [name, bytes] });
      else changed.push({ path, bytes, written: Date.now() });
    }
    if (changed.length > 0) post({ changed });
  }

  private takeCost(): object {
    const { frames, draw, present } = this.cost;
    this.cost = { frames: 0, draw: 0, present: 0 };
    return {
      // The game's own `draw_ms` leaves out turning the picture into the canvas's bytes.
      call_ms: draw / frames,
      present_ms: present / frames,
      memory_mb: this.memory.buffer.byteLength / 1e6,
    };
  }
}

let runner: Runner | undefined;

onmessage = ({ data }: MessageEvent<ToWorker>): void => {
  if ("launch" in data) runner = new Runner(data.launch);
  else if ("send" in data) runner?.send(data.send);
  else if ("open" in data)
    runner?.open(data.open).catch((error: Error) => post({ unread: error.message }));
  else if ("sound" in data) runner?.play(data.sound);
  else runner?.export();
};
