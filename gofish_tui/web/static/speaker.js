// Plays the tunes. In a browser without Web Audio, it does nothing.

import { Backlog } from "./backlog.js";
import { playTune } from "./tunes.js";

const LONGEST_WAIT_MS = 1200;
// The next tune may begin while this one fades.
const SHARE_HEARD_ALONE = 0.7;

export class Speaker {
  #context = null;
  #output = null;
  #backlog = new Backlog(LONGEST_WAIT_MS);

  /** Browsers start audio only during a tap or a key, and iOS stops it again after a call. */
  unlock() {
    try {
      this.#context ??= new AudioContext();
    } catch {
      return;
    }
    if (this.#context.state !== "running") this.#context.resume().catch(() => {});
  }

  play(name) {
    this.unlock(); // some browsers allow it, after a tap on the page before
    if (!this.#context) return;
    const output = (this.#output ??= this.#connect());
    const start = () => playTune(name, output) * SHARE_HEARD_ALONE * 1000;
    if (this.#context.state === "running") return this.#backlog.add(start);
    // Audio may be about to start. If it is locked, the tune must not be kept for the next tap.
    const since = performance.now();
    const started = () => performance.now() - since < LONGEST_WAIT_MS && this.#backlog.add(start);
    this.#context.resume().then(started, () => {});
  }

  stop() {
    this.#backlog.clear();
    this.#output?.disconnect();
    this.#output = null;
  }

  #connect() {
    const output = this.#context.createGain();
    output.connect(this.#context.destination);
    return output;
  }
}
