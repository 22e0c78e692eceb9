// The browser's Back button. Its history has an entry for each screen that Back should close.

const depthNow = () => history.state?.depth ?? 0;

export class BackButton {
  #wanted = 0;
  // Whether this page is itself on its way back through the history.
  #returning = false;
  #ignored = false;

  constructor(pressed) {
    addEventListener("popstate", () => {
      const wasOurs = this.#returning;
      this.#returning = false;
      if (wasOurs || this.#ignored || depthNow() >= this.#wanted) return this.#moveTo(this.#wanted);
      this.#wanted = depthNow();
      pressed();
    });
  }

  /** While Back is `ignored`, there is always an entry for it to use up, which is then put back. */
  follow(depth, ignored = false) {
    this.#ignored = ignored;
    this.#moveTo(ignored ? Math.max(depth, 1) : depth);
  }

  #moveTo(depth) {
    this.#wanted = depth;
    if (this.#returning) return;
    for (let next = depthNow() + 1; next <= depth; next++) {
      history.pushState({ ...history.state, depth: next }, "");
    }
    this.#returning = depthNow() > depth;
    if (this.#returning) history.go(depth - depthNow());
  }
}
