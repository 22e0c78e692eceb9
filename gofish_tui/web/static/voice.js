// Speaks with one of the device's own voices. A network voice would send the words to its maker.

import { Backlog } from "./backlog.js";

const LONGEST_WAIT_MS = 2500;
// Some browsers never report the end of a sentence.
const LONGEST_SENTENCE_MS = 6000;
// A little slow, for a small child.
const RATE = 0.95;
// Apple's devices list these joke voices among the ordinary ones.
const NOVELTIES = [
  ...["Albert", "Bad News", "Bahh", "Bells", "Boing", "Bubbles", "Cellos", "Good News"],
  ...["Jester", "Organ", "Superstar", "Trinoids", "Whisper", "Wobble", "Zarvox"],
];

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
      this.#sentence = sentence(text, voice);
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

/** An English one: for choice the device's default, and then one with the player's accent. */
function localVoice() {
  const voices = window.speechSynthesis?.getVoices() ?? [];
  const usable = voices.filter(({ localService, lang }) => localService && /^en([-_]|$)/i.test(lang));
  const accented = usable.filter(({ lang }) => lang.replace("_", "-") === navigator.language);
  const choices = [...usable.filter((voice) => voice.default), ...accented, ...usable];
  return choices.find((voice) => !NOVELTIES.includes(voice.name));
}
