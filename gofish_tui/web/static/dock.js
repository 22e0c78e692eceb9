// On a touch screen: the key bar as real buttons, and the game's text field as a real one.

const byId = (id) => document.getElementById(id);

const ESCAPE = "\x1b";
const ENTER = "\r";
// End, then erase the line.
const CLEAR = "\x05\x15";

export class Dock {
  #buttons = [];
  // Whether the field is ahead of the game, whose word of it is then stale.
  #ahead = false;

  constructor(type, done) {
    Object.assign(this, { type, done });
    const field = byId("field");
    field.oninput = () => {
      this.#ahead = true;
      // Whole, since a phone's keyboard rewrites words at will.
      const text = field.value.replaceAll(ESCAPE, "").slice(0, 1000);
      type(text ? `${CLEAR}\x1b[200~${text}\x1b[201~` : CLEAR);
    };
    field.onkeydown = ({ key, isComposing }) => {
      if (key === "Escape" && !isComposing) this.press(ESCAPE);
    };
    byId("typing").onsubmit = (event) => {
      event.preventDefault();
      this.press(ENTER);
    };
    byId("dock").onmousedown = (event) => event.target === field || event.preventDefault();
    visualViewport.onresize = visualViewport.onscroll = () => this.#clearKeyboard();
    addEventListener("resize", () => this.#layOut());
  }

  get typing() {
    return document.activeElement === byId("field");
  }

  press(keys) {
    this.#ahead = false;
    byId("others").hidden = true;
    this.type(keys);
  }

  show({ buttons, field }) {
    const opens = field !== null && byId("typing").hidden;
    if (field === null && this.typing) this.done();
    byId("typing").hidden = field === null;
    if (opens || !this.#ahead) byId("field").value = field ?? "";
    if (opens) byId("field").focus({ preventScroll: true });
    if (field !== null) buttons = buttons.filter(([, keys]) => keys !== ENTER); // it has its own
    if (JSON.stringify(buttons) !== JSON.stringify(this.#buttons)) {
      this.#buttons = buttons;
      this.#layOut();
    }
  }

  /** Those that do not fit go under "more", the last first, except for the way back. */
  #layOut() {
    const [bar, others] = [byId("buttons"), byId("others")];
    const all = this.#buttons.map(([label, keys]) => {
      const element = button(label, () => this.press(keys));
      element.classList.toggle("first", keys === ENTER);
      return { element, stays: keys === ESCAPE };
    });
    bar.replaceChildren(...all.map((each) => each.element));
    others.replaceChildren();
    others.hidden = true;
    const overflows = () => bar.scrollWidth > bar.clientWidth || bar.scrollHeight > bar.clientHeight;
    if (!overflows()) return;
    bar.append(button("more…", () => (others.hidden = !others.hidden)));
    for (const { element, stays } of all.reverse()) {
      if (!stays && overflows()) others.prepend(element);
    }
  }

  #clearKeyboard() {
    const { height, offsetTop } = visualViewport;
    const hidden = this.typing ? byId("screen").clientHeight - height - offsetTop : 0;
    byId("dock").style.setProperty("--keyboard", `${Math.max(0, hidden)}px`);
  }
}

function button(label, onclick) {
  return Object.assign(document.createElement("button"), { textContent: label, onclick });
}
