// The browser's Back button. While the game wants it, the page stays a few entries forward in its own
// history, and goes forward again after each press.
//
// Back skips entries that were added without a tap or a key, and Chromium then skips the page's
// others too. So they are added once, just after one, and from then on are only moved among.

// Two, in case a second press comes before the page has gone forward.
const SPARE_ENTRIES = 2;
// Browsers count a tap for at least this long.
const TAP_LASTS_MS = 3000;

const depthNow = () => history.state?.depth ?? 0;

export class BackButton {
  #caught = false;
  #ignored = false;
  // How many entries are known to lie beyond the page's first.
  #added = depthNow();
  #tappedAt = -Infinity;
  // Whether this page is itself on its way through the history.
  #moving = false;

  constructor(pressed) {
    addEventListener("popstate", () => {
      const isPress = !this.#moving && depthNow() < this.#added;
      this.#moving = false;
      if (isPress && this.#caught && !this.#ignored) pressed();
      this.#settle();
    });
    // A visit to another site has replaced whatever lay ahead.
    addEventListener("pageshow", () => (this.#added = depthNow()));
    for (const gesture of ["click", "keydown"]) {
      addEventListener(gesture, () => {
        if (navigator.userActivation?.isActive === false) return; // a key such as Esc
        this.#tappedAt = performance.now();
        this.#settle();
      });
    }
  }

  /** Back closes one of `screens`, and with none it leaves the site. While `ignored`, it does nothing. */
  follow(screens, ignored = false) {
    this.#caught = ignored || screens > 0;
    this.#ignored = ignored;
    this.#settle();
  }

  #settle() {
    if (this.#moving) return;
    if (this.#caught && performance.now() - this.#tappedAt < TAP_LASTS_MS) {
      while (this.#added === depthNow() && this.#added < SPARE_ENTRIES) {
        history.pushState({ ...history.state, depth: ++this.#added }, "");
      }
    }
    const steps = (this.#caught ? this.#added : 0) - depthNow();
    this.#moving = steps !== 0;
    if (this.#moving) history.go(steps);
  }
}
