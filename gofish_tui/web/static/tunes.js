// The game's sounds, made from sine waves and a little noise.

const [C5, E5, G5, A5, C6, E6] = [523.25, 659.25, 783.99, 880, 1046.5, 1318.5];
// Of full scale, for one note. Notes overlap, and must still be soft together.
const LOUDNESS = 0.16;
const FADED = 0.001;
// In seconds. A note that starts at once clicks.
const ATTACK = 0.012;

// Each part starts `at` and `lasts` some seconds. It has a `pitch` in hertz, and may slide `to` another.
const TUNES = {
  turn: [
    { at: 0, lasts: 0.35, pitch: G5 },
    { at: 0.14, lasts: 0.5, pitch: C6 },
  ],
  catch: [
    { at: 0, lasts: 0.18, pitch: 400, to: 900 },
    { at: 0.1, lasts: 0.22, pitch: 600, to: 1400 },
  ],
  splash: [
    { at: 0, lasts: 0.2, pitch: 520, to: 200 },
    { at: 0.04, lasts: 0.55, pitch: 2200, to: 500, noise: true },
  ],
  book: [C5, E5, G5, C6].map((pitch, order) => ({ at: order * 0.08, lasts: 0.45, pitch })),
  win: [
    ...[C5, E5, G5, C6, G5].map((pitch, order) => ({ at: order * 0.13, lasts: 0.35, pitch })),
    ...[E5, C6, E6].map((pitch) => ({ at: 0.68, lasts: 0.9, pitch, share: 0.6 })),
  ],
  bell: [
    { at: 0, lasts: 1, pitch: A5 },
    { at: 0, lasts: 0.4, pitch: A5 * 2.76, share: 0.25 },
  ],
};

/** Plays a tune into an audio node, from now. Gives its length in seconds. */
export function playTune(name, output) {
  const parts = TUNES[name];
  const now = output.context.currentTime;
  for (const part of parts) playPart(part, output, now + part.at);
  return Math.max(...parts.map(({ at, lasts }) => at + lasts));
}

function playPart({ lasts, pitch, to = pitch, noise = false, share = 1 }, output, start) {
  const { context } = output;
  const end = start + lasts;
  const source = noise ? makeNoise(context, lasts) : context.createOscillator();
  // Noise has no pitch of its own, so a filter gives it one.
  const pitched = noise ? source.connect(new BiquadFilterNode(context, { type: "bandpass" })) : source;
  pitched.frequency.setValueAtTime(pitch, start);
  pitched.frequency.exponentialRampToValueAtTime(to, end);
  const volume = new GainNode(context, { gain: 0 });
  volume.gain.setValueAtTime(0, start);
  volume.gain.linearRampToValueAtTime(LOUDNESS * share, start + ATTACK);
  volume.gain.exponentialRampToValueAtTime(FADED, end);
  pitched.connect(volume).connect(output);
  source.start(start);
  source.stop(end);
}

function makeNoise(context, seconds) {
  const buffer = context.createBuffer(1, Math.ceil(seconds * context.sampleRate), context.sampleRate);
  const samples = buffer.getChannelData(0);
  // Beyond full scale, since the filter lets little of it through.
  for (let index = 0; index < samples.length; index++) samples[index] = (Math.random() - 0.5) * 5;
  return new AudioBufferSourceNode(context, { buffer });
}
