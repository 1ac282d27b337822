/** Quiet sounds for a move, a draw and a win, made of filtered noise and a few notes. */

/** @import { State } from "../types.js" */

/** @typedef {(audio: BaseAudioContext) => void} Sound */

const WINNING_NOTES_HZ = [523.25, 659.25, 783.99, 1046.5]; // a chord of C major, rising
const LEAST_GAP_MS = 60; // a script can move in every frame
const REST_AFTER_MS = 2500;

/** @type {Record<"move" | "draw" | "win", Sound>} */
const SOUNDS = {
  move: (audio) => play(noise(audio, 900), { peak: 0.35, rise: 0.003, fall: 0.08 }),
  draw: (audio) => play(noise(audio, 3200), { peak: 0.12, rise: 0.035, fall: 0.11 }),
  win(audio) {
    WINNING_NOTES_HZ.forEach((frequency, turn) => {
      const note = new OscillatorNode(audio, { frequency, type: "triangle" });
      play([note, note], { peak: 0.07, rise: 0.01, fall: 1.1, delay: 0.13 * turn });
    });
  },
};

export class Sounds {
  /** @type {AudioContext | null} */
  #audio = null;
  #lastPlayed = Number.NEGATIVE_INFINITY;
  #restTimer = 0;

  /** @type {(before: State, after: State) => void} */
  follow(before, after) {
    if (before.key !== after.key || document.hidden) return;
    if (after.isWon && !before.isWon) {
      this.#play(SOUNDS.win);
    } else if (after.moveCount !== before.moveCount) {
      if (performance.now() - this.#lastPlayed < LEAST_GAP_MS) return;
      this.#play(SOUNDS[after.piles.stock.length === before.piles.stock.length ? "move" : "draw"]);
    }
  }

  destroy() {
    clearTimeout(this.#restTimer);
    this.#audio?.close();
    this.#audio = null;
  }

  /** @param {Sound} sound */
  #play(sound) {
    // Until the page has been touched a browser holds sounds back, and then plays them all at once.
    if (navigator.userActivation?.hasBeenActive === false) return;
    this.#lastPlayed = performance.now();
    this.#audio ??= new AudioContext();
    this.#audio.resume();
    sound(this.#audio);
    // A running context keeps the audio device awake.
    clearTimeout(this.#restTimer);
    this.#restTimer = window.setTimeout(() => this.#audio?.suspend(), REST_AFTER_MS);
  }
}

/** @typedef {[AudioScheduledSourceNode, AudioNode]} Voice What to start, and what to listen to. */

/** @type {(audio: BaseAudioContext, frequency: number) => Voice} */
function noise(audio, frequency) {
  const buffer = audio.createBuffer(1, audio.sampleRate / 5, audio.sampleRate);
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => 2 * Math.random() - 1),
    0,
  );
  const source = new AudioBufferSourceNode(audio, { buffer });
  return [source, source.connect(new BiquadFilterNode(audio, { type: "bandpass", frequency }))];
}

/**
 * @param {Voice} voice
 * @param {{peak: number, rise: number, fall: number, delay?: number}} envelope Times in seconds.
 */
function play([source, output], { peak, rise, fall, delay = 0 }) {
  const audio = source.context;
  const start = audio.currentTime + delay;
  const volume = new GainNode(audio, { gain: 0 });
  volume.gain
    .setValueAtTime(0, start)
    .linearRampToValueAtTime(peak, start + rise)
    .exponentialRampToValueAtTime(0.001, start + rise + fall);
  output.connect(volume).connect(audio.destination);
  source.start(start);
  source.stop(start + rise + fall);
}
