// Every sound is synthesized, so there is nothing to download.

import { preferences } from "./preferences.js";

const SHORTEST_REPEAT_S = 0.06;

/** @type {AudioContext | undefined} */
let audio;
/** @type {Map<string, number>} */
const lastPlayedS = new Map();

/** Browsers allow sound only after a tap or a key, and may take it back when the tab sleeps. */
export function unlockSoundOnFirstTap() {
  const unlock = () => {
    if (!preferences.value.sound || !window.AudioContext) return;
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume().catch(() => {});
  };
  for (const type of ["click", "keydown"]) addEventListener(type, unlock, { capture: true });
}

/** Plays a source with a quick attack and a natural decay.
 * @param {AudioScheduledSourceNode} source @param {AudioNode} output @param {number} delayS @param {number} lengthS @param {number} volume */
function strike(source, output, delayS, lengthS, volume) {
  const { context } = source;
  const startS = context.currentTime + delayS;
  const envelope = new GainNode(context, { gain: 0 });
  envelope.gain
    .setValueAtTime(0, startS)
    .linearRampToValueAtTime(volume, startS + 0.008)
    .exponentialRampToValueAtTime(0.001, startS + lengthS);
  output.connect(envelope).connect(context.destination);
  source.start(startS);
  source.stop(startS + lengthS);
}

/** @param {AudioContext} context @param {number[]} notes Semitones above the A of 440 Hz. @param {number} gapS */
function tune(context, notes, gapS, ringS = 0.35) {
  notes.forEach((note, index) => {
    const bell = new OscillatorNode(context, {
      type: "triangle",
      frequency: 440 * 2 ** (note / 12),
    });
    strike(bell, bell, index * gapS, ringS, 0.16);
  });
}

/** @param {AudioContext} context @param {number} delayS */
function drum(context, delayS, volume = 0.5) {
  const skin = new OscillatorNode(context, { type: "triangle" });
  const startS = context.currentTime + delayS;
  skin.frequency.setValueAtTime(210, startS).exponentialRampToValueAtTime(60, startS + 0.2);
  strike(skin, skin, delayS, 0.28, volume);
}

/** Card on felt. @param {AudioContext} context @param {number} delayS @param {number} pitchHz */
function rustle(context, delayS, pitchHz, lengthS = 0.09) {
  const buffer = context.createBuffer(
    1,
    Math.ceil(context.sampleRate * lengthS),
    context.sampleRate,
  );
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1),
    0,
  );
  const noise = new AudioBufferSourceNode(context, { buffer });
  strike(
    noise,
    noise.connect(new BiquadFilterNode(context, { type: "bandpass", frequency: pitchHz })),
    delayS,
    lengthS,
    0.35,
  );
}

/** @satisfies {Record<string, (context: AudioContext) => void>} */
const SOUNDS = {
  lay: (context) => rustle(context, 0, 1800),
  turn: (context) => rustle(context, 0, 3600, 0.06),
  sweep: (context) => rustle(context, 0, 900, 0.3),
  shuffle: (context) =>
    Array.from({ length: 12 }, (_, card) => rustle(context, card * 0.045, 2200 + card * 120, 0.05)),
  stake: (context) => drum(context, 0, 0.35),
  war: (context) => [0, 0.13, 0.26, 0.52].map((delayS) => drum(context, delayS)),
  roll: (context) =>
    Array.from({ length: 6 }, (_, beat) => drum(context, beat * 0.07, 0.08 + beat * 0.04)),
  warAgain: (context) =>
    [0, 0.13, 0.26, 0.52, 0.65, 0.78, 1.04].map((delayS) => drum(context, delayS)),
  win: (context) => tune(context, [7, 15], 0.09),
  spoils: (context) => tune(context, [3, 7, 10, 15, 19], 0.07),
  out: (context) => tune(context, [-2, -5, -9], 0.18),
  fanfare: (context) => tune(context, [3, 3, 3, 7, 10, 7, 10, 15], 0.14, 0.7),
  champion: (context) => tune(context, [3, 7, 10, 15, 10, 15, 19, 22, 19, 22, 27], 0.13, 0.9),
  doorbell: (context) => tune(context, [7, 3], 0.3, 0.9),
  pop: (context) => tune(context, [10, 17], 0.05, 0.12),
};

/** @param {keyof typeof SOUNDS} name */
export function playSound(name) {
  if (!preferences.value.sound || audio?.state !== "running") return;
  if (document.hidden && name !== "doorbell") return;
  // Eight cards laid together make one sound, not a loud one.
  if (audio.currentTime - (lastPlayedS.get(name) ?? -1) < SHORTEST_REPEAT_S) return;
  lastPlayedS.set(name, audio.currentTime);
  SOUNDS[name](audio);
}
