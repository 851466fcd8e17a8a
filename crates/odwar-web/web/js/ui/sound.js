import { settings } from '../settings.js';

/** Each sound is a list of tones: frequency in hertz, delay and duration in seconds. */
const SOUNDS = {
  move: [[220, 0, 0.07]],
  capture: [
    [300, 0, 0.05],
    [150, 0.04, 0.1],
  ],
  start: [
    [523, 0, 0.12],
    [659, 0.1, 0.2],
  ],
  hurry: [
    [880, 0, 0.08],
    [880, 0.15, 0.08],
  ],
  end: [
    [392, 0, 0.25],
    [523, 0.14, 0.4],
  ],
};

/** @type {AudioContext | undefined} */
let audioContext;

/** @param {keyof typeof SOUNDS} name */
export function playSound(name) {
  if (!settings.sound || !navigator.userActivation?.hasBeenActive) return;
  // Opening the audio device can take longer than a frame, so render first. A hidden tab has no animation frames.
  if (document.hidden) playTones(SOUNDS[name]);
  else requestAnimationFrame(() => setTimeout(() => playTones(SOUNDS[name])));
}

/** @param {number[][]} tones */
function playTones(tones) {
  audioContext ??= new AudioContext();
  for (const [frequency, delay, duration] of tones) {
    const start = audioContext.currentTime + delay;
    const tone = new OscillatorNode(audioContext, { type: 'triangle', frequency });
    const volume = new GainNode(audioContext, { gain: 0 });
    volume.gain.setValueAtTime(0.25, start).exponentialRampToValueAtTime(0.001, start + duration);
    tone.connect(volume).connect(audioContext.destination);
    tone.start(start);
    tone.stop(start + duration);
  }
}
