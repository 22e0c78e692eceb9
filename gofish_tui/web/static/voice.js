// Speaks with one of the device's own voices. A network voice would send the words to its maker.

import { Backlog } from "./backlog.js";

const LONGEST_WAIT_MS = 2500;
// Some browsers never report the end of a sentence.
const LONGEST_SENTENCE_MS = 6000;
// A little slow, for a small child.
const RATE = 0.95;
// Apple's joke voices. Their names are translated, so their ids are tried too, which differ for a few.
const NOVELTY = new RegExp(
  `(^|\\.)(${[
    ...["Albert", "Bad ?News", "Bahh", "Bells", "Boing", "Bubbles", "Cellos", "Deranged", "Good ?News"],
    ...["Hysterical", "Jester", "Organ", "Princess", "Superstar", "Trinoids", "Whisper", "Wobble", "Zarvox"],
  ].join("|")})$`,
);
// Apple's robotic voices, which on some devices are the only English ones.
const ROBOTIC = /\.eloquence\.|(^|\.)(Eddy|Flo|Fred|Grand[mp]a|Junior|Kathy|Ralph|Reed|Rocko|Sandy|Shelley)($| \()/;
// With the parts that they are put together from. A voice would read out each one's description.
const EMOJI = /[\p{Extended_Pictographic}\p{Emoji_Modifier}\p{RI}\u200d\ufe0f\u20e3\u{e0020}-\u{e007f}]/gu;

export class Voice {
  #backlog = new Backlog(LONGEST_WAIT_MS);
  #unlocked = false;
  // Held, since a browser may otherwise collect it before it reports its end.
  #sentence = null;

  /** Browsers load their voices only once they have been asked for them. */
  prepare() {
    localVoice();
  }

  /** iOS speaks only once something has been spoken during a tap. */
  unlock() {
    const voice = !this.#unlocked && localVoice();
    if (!voice) return;
    this.#unlocked = true;
    speechSynthesis.speak(Object.assign(sentence("", voice), { volume: 0 }));
  }

  say(text) {
    const voice = localVoice();
    if (!voice) return;
    this.#backlog.add((ended) => {
      this.#interrupt();
      this.#sentence = sentence(text.replace(EMOJI, ""), voice);
      this.#sentence.onend = this.#sentence.onerror = () => {
        this.#sentence = null;
        ended();
      };
      speechSynthesis.speak(this.#sentence);
      return LONGEST_SENTENCE_MS;
    });
  }

  stop() {
    this.#backlog.clear();
    this.#interrupt();
  }

  #interrupt() {
    if (!this.#sentence) return;
    this.#sentence.onend = this.#sentence.onerror = null;
    this.#sentence = null;
    speechSynthesis.cancel();
  }
}

function sentence(text, voice) {
  return Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang, rate: RATE });
}

/** An English one: for choice a natural one, then one with the player's accent, then the default.
 * The default comes last since Apple's devices mark every voice as that. */
function localVoice() {
  const isKind = (kind, voice) => kind.test(voice.name) || kind.test(voice.voiceURI);
  const voices = window.speechSynthesis?.getVoices() ?? [];
  const english = voices.filter(({ localService, lang }) => localService && /^en([-_]|$)/i.test(lang));
  const usable = english.filter((voice) => !isKind(NOVELTY, voice));
  const regions = navigator.languages.map(regionOf).filter(Boolean);
  const accentOrder = (voice) => [...regions, regionOf(voice.lang)].indexOf(regionOf(voice.lang));
  return usable.sort(
    (one, other) =>
      isKind(ROBOTIC, one) - isKind(ROBOTIC, other) ||
      accentOrder(one) - accentOrder(other) ||
      Boolean(other.default) - Boolean(one.default),
  )[0];
}

/** Such as "IN", of "en-IN", "hi-IN" or Android's "en_IN". */
function regionOf(language) {
  return language.match(/[-_]([a-z]{2})(?![a-z])/i)?.[1].toUpperCase();
}
