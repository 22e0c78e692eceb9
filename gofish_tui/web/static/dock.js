// On a touch screen: the key bar as real buttons, and the game's text field as a real one.

import { buttonIcon } from "./icons.js";

const byId = (id) => document.getElementById(id);

const LONGEST_TEXT = 1000;

export class Dock {
  #buttons = [];
  #pictures = false;
  // Whether the field is ahead of the game, whose word of it is then stale.
  #ahead = false;

  /** `act` sends a message. `done` takes the focus from the field. */
  constructor(act, done) {
    Object.assign(this, { act, done });
    const field = byId("field");
    field.oninput = () => {
      this.#ahead = true;
      // Whole, since a phone's keyboard rewrites words at will.
      act(["field", field.value.slice(0, LONGEST_TEXT)]);
    };
    field.onkeydown = (event) => {
      if (event.key === "Escape" && !event.isComposing) this.#press("escape");
    };
    // The keyboard has been put away. When the whole window is left, the field keeps the focus.
    field.onblur = () => this.typing || byId("typing").hidden || this.#press("leave");
    byId("typing").onsubmit = (event) => {
      event.preventDefault();
      this.#press("done");
    };
    byId("dock").onmousedown = (event) => event.target === field || event.preventDefault();
    visualViewport.onresize = visualViewport.onscroll = () => this.#clearKeyboard();
    addEventListener("resize", () => this.#layOut());
  }

  get typing() {
    return document.activeElement === byId("field");
  }

  #press(key) {
    this.#ahead = false;
    byId("others").hidden = true;
    this.act(["button", key]);
  }

  show({ buttons, field, pictures }) {
    const opens = field !== null && byId("typing").hidden;
    const closes = field === null && this.typing;
    byId("typing").hidden = field === null;
    if (closes) this.done();
    if (opens || !this.#ahead) byId("field").value = field ?? "";
    if (opens) byId("field").focus({ preventScroll: true });
    if (field !== null) buttons = buttons.filter(([, key]) => key !== "enter"); // it has its own
    if (JSON.stringify(buttons) !== JSON.stringify(this.#buttons) || pictures !== this.#pictures) {
      this.#buttons = buttons;
      this.#pictures = pictures;
      this.#layOut();
    }
  }

  /** Those that do not fit go under "more", the last first, except for the way back. */
  #layOut() {
    const [bar, others] = [byId("buttons"), byId("others")];
    const all = this.#buttons.map(([label, key]) => {
      const element = this.#button(label, key, () => this.#press(key));
      element.classList.toggle("first", key === "enter");
      return { element, stays: key === "escape" };
    });
    bar.replaceChildren(...all.map((each) => each.element));
    others.replaceChildren();
    others.hidden = true;
    const overflows = () => bar.scrollWidth > bar.clientWidth || bar.scrollHeight > bar.clientHeight;
    if (!overflows()) return;
    bar.append(this.#button("more…", null, () => (others.hidden = !others.hidden)));
    for (const { element, stays } of all.reverse()) {
      if (!stays && overflows()) others.prepend(element);
    }
  }

  #button(label, key, onclick) {
    const element = Object.assign(document.createElement("button"), { onclick });
    element.append(Object.assign(document.createElement("span"), { className: "label", textContent: label }));
    element.classList.toggle("pictured", this.#pictures);
    if (this.#pictures) element.prepend(buttonIcon(label, key));
    return element;
  }

  #clearKeyboard() {
    const { height, offsetTop } = visualViewport;
    const hidden = this.typing ? byId("screen").clientHeight - height - offsetTop : 0;
    byId("dock").style.setProperty("--keyboard", `${Math.max(0, hidden)}px`);
  }
}
