// Text that the mouse has selected on the canvas. It is a rectangle of cells, since a selection that
// ran from line to line would take in whatever lies beside a panel.

import { announceCopy } from "./clipboard.js";
import { textOf } from "./phrases.js";

const byId = (id) => document.getElementById(id);

// Box lines, and the blocks that pictures are made of.
const SCENERY = /[\u2500-\u259f]/g;

export class TextSelection {
  #corners = null;
  #text = "";

  constructor(screen) {
    this.screen = screen;
    byId("keys").oncopy = (event) => {
      if (!this.#text) return;
      event.preventDefault();
      event.clipboardData.setData("text/plain", this.#text);
      announceCopy();
    };
  }

  /** Each corner is a cell's column and row. */
  select([fromX, fromY], [toX, toY]) {
    const left = Math.min(fromX, toX);
    const top = Math.min(fromY, toY);
    const right = Math.max(fromX, toX) + 1;
    const bottom = Math.max(fromY, toY) + 1;
    this.#corners = { left, top, right, bottom };
    this.#text = this.#read();
    const { columnWidth, rowHeight } = this.screen;
    Object.assign(byId("selection").style, {
      left: `${byId("canvas").offsetLeft + left * columnWidth}px`,
      top: `${byId("canvas").offsetTop + top * rowHeight}px`,
      width: `${(right - left) * columnWidth}px`,
      height: `${(bottom - top) * rowHeight}px`,
    });
    byId("selection").hidden = false;
    // WebKit offers Copy only while the field that has the focus holds a selection.
    byId("keys").value = this.#text;
    byId("keys").select();
  }

  clear() {
    if (!this.#corners) return;
    this.#corners = null;
    this.#text = "";
    byId("selection").hidden = true;
    byId("keys").value = "";
  }

  /** What is marked must be what would be copied. */
  clearIfChanged() {
    if (this.#corners && this.#read() !== this.#text) this.clear();
  }

  #read() {
    const { left, top, right, bottom } = this.#corners;
    const lines = this.screen.rows.slice(top, bottom).map((row) => textOf(row.slice(left, right)));
    return lines.map((line) => line.replace(SCENERY, " ").trim()).join("\n").trim();
  }
}
