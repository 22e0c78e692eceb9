// Plays things one at a time, and drops those that the game has left behind.

const MOST_WAITING = 2;

export class Backlog {
  #waiting = [];
  // While something plays: the timer that moves on from it.
  #timer = null;

  /** Nothing is started once it has waited `longestWaitMs`. */
  constructor(longestWaitMs) {
    this.longestWaitMs = longestWaitMs;
  }

  /** `start` plays it, and returns the most milliseconds to allow it. It is given a function to
   * call if it ends sooner. */
  add(start) {
    this.#waiting = [...this.#waiting, { start, since: performance.now() }].slice(-MOST_WAITING);
    if (this.#timer === null) this.#next();
  }

  clear() {
    this.#waiting = [];
    this.#next();
  }

  #next() {
    clearTimeout(this.#timer);
    this.#timer = null;
    this.#waiting = this.#waiting.filter(({ since }) => performance.now() - since < this.longestWaitMs);
    if (!this.#waiting.length) return;
    const allowed = this.#waiting.shift().start(() => this.#timer === timer && this.#next());
    const timer = (this.#timer = setTimeout(() => this.#next(), allowed));
  }
}
