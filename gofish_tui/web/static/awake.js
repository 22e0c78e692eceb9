// Keeps the screen on. Browsers offer this only to secure pages, so with plain HTTP it does nothing.

export class WakeLock {
  #wanted = false;
  #asking = false;
  #lock = null;

  constructor() {
    // A page loses its lock when it is hidden, and Safari may refuse one until there is a tap.
    document.addEventListener("visibilitychange", () => this.#settle());
    addEventListener("click", () => this.#settle());
  }

  want(wanted) {
    this.#wanted = wanted;
    this.#settle();
  }

  async #settle() {
    if (!navigator.wakeLock || this.#asking) return;
    if (this.#wanted && !this.#held && !document.hidden) {
      this.#asking = true;
      this.#lock = await navigator.wakeLock.request("screen").catch(() => null);
      this.#asking = false;
    }
    if (!this.#wanted && this.#held) this.#lock.release();
  }

  get #held() {
    return this.#lock?.released === false;
  }
}
