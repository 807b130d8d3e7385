// Sound, which a browser allows only after the first touch or key.

/** Gives `connect` the port on which the speakers ask for samples. */
export function startSoundWhenAllowed(connect: (port: MessagePort) => void): void {
  let context: AudioContext | undefined;
  const begin = async (): Promise<void> => {
    if (context) return context.resume();
    context = new AudioContext({ sampleRate: 48_000 });
    await context.audioWorklet.addModule(new URL("../worker/speakers.js", import.meta.url));
    const speakers = new AudioWorkletNode(context, "speakers", {
      numberOfInputs: 0,
      outputChannelCount: [2],
    });
    const { port1, port2 } = new MessageChannel();
    speakers.port.postMessage(port1, [port1]);
    speakers.connect(context.destination);
    connect(port2);
  };
  const wake = (): void => {
    if (context?.state !== "running")
      begin().catch((error) => console.warn("There is no sound:", error));
  };
  addEventListener("keydown", wake);
  addEventListener("pointerup", wake);
  document.addEventListener(
    "visibilitychange",
    () => void (document.hidden ? context?.suspend() : context?.resume()),
  );
}
