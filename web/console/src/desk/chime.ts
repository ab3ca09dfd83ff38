let audio: AudioContext | undefined;
let lastAt = 0;

/** Two soft notes, once for a burst. A browser keeps a page silent until it has been clicked. */
export function chime(): void {
  if (Date.now() - lastAt < 2000 || navigator.userActivation?.hasBeenActive === false) return;
  lastAt = Date.now();
  audio ??= new AudioContext();
  void audio.resume();
  for (const [index, frequency] of [784, 1175].entries()) {
    const start = audio.currentTime + index * 0.12;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(0.15, start + 0.01);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.45);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.5);
  }
}
