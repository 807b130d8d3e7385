// The audio worklet: plays the game's mix, and asks for more before it runs out.

declare class AudioWorkletProcessor {
  readonly port: MessagePort;
}
declare function registerProcessor(name: string, processor: new () => AudioWorkletProcessor): void;

/** In pairs of samples. The game answers only between frames, so 85 ms are kept in hand. */
const AHEAD = 4096;
const LEAST_ORDER = 512;
/** With nothing to play, the last sample dies away by this much in each, so that it does not click. */
const DECAY = 0.99;

class Speakers extends AudioWorkletProcessor {
  private game: MessagePort | undefined;
  private readonly blocks: Float32Array[] = [];
  /** Into the first block. */
  private position = 0;
  /** Pairs that are here, or have been asked for. */
  private coming = 0;
  private last: [number, number] = [0, 0];

  constructor() {
    super();
    this.port.onmessage = ({ data }: MessageEvent<MessagePort>): void => {
      this.game = data;
      data.onmessage = (block: MessageEvent<Float32Array>): void =>
        void this.blocks.push(block.data);
    };
  }

  process(_: unknown, outputs: [[Float32Array, Float32Array]]): boolean {
    const [left, right] = outputs[0];
    for (let index = 0; index < left.length; index++) {
      const block = this.blocks[0];
      for (const side of [0, 1] as const)
        this.last[side] = block?.[this.position + side] ?? DECAY * this.last[side];
      [left[index], right[index]] = this.last;
      if (!block) continue;
      this.coming -= 1;
      this.position = (this.position + 2) % block.length;
      if (this.position === 0) this.blocks.shift();
    }
    if (this.game && AHEAD - this.coming >= LEAST_ORDER) {
      this.game.postMessage(AHEAD - this.coming);
      this.coming = AHEAD;
    }
    return true;
  }
}

registerProcessor("speakers", Speakers);

export {};
