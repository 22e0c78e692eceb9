// Paints cells on a canvas. A cell is a whole number of the screen's own pixels, so none can leave
// a seam. Nothing is read back, which some browsers forbid.

import { isJoined, phraseAt, textOf } from "./phrases.js";
import { drawShape } from "./shapes.js";

const FONT = 'ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", "Roboto Mono", monospace';

/** A cell, from the server's description. The right half of a wide character has no sign. */
export function makeCell([sign, ink, ground, bold]) {
  const colour = (rgb) => `#${rgb.toString(16).padStart(6, "0")}`;
  return { sign, ink: colour(ink), ground: colour(ground), bold, joined: isJoined(sign) };
}

export class Painter {
  #pen;
  #fonts;
  #baseline;

  constructor(canvas) {
    this.canvas = canvas;
    this.#pen = canvas.getContext("2d");
  }

  /** This clears it. `width` and `height` are a cell's, in the screen's own pixels. */
  resize({ cols, rows, width, height }) {
    const { canvas } = this;
    Object.assign(this, { width, height });
    canvas.width = cols * width;
    canvas.height = rows * height;
    canvas.style.width = `${canvas.width / devicePixelRatio}px`;
    canvas.style.height = `${canvas.height / devicePixelRatio}px`;
    this.#pen.font = `100px ${FONT}`;
    const size = Math.min((100 * width) / this.#pen.measureText("0").width, height * 0.84);
    this.#fonts = [`${size}px ${FONT}`, `bold ${size}px ${FONT}`];
    this.#baseline = Math.round(height / 2 + size * 0.33);
    this.#pen.textAlign = "center";
  }

  paintRow(rows, row) {
    const cells = rows[row];
    const { width, height } = this;
    const pen = this.#pen;
    const y = row * height;
    for (let start = 0, end; start < cells.length; start = end) {
      for (end = start + 1; cells[end]?.ground === cells[start].ground; ) end++;
      pen.fillStyle = cells[start].ground;
      pen.fillRect(start * width, y, (end - start) * width, height);
    }
    // Or a tall letter would leave ink in a row that is not painted again with this one.
    pen.save();
    pen.beginPath();
    pen.rect(0, y, cells.length * width, height);
    pen.clip();
    let weight;
    for (let start = 0, end; start < cells.length; start = end) {
      const { sign, ink, bold } = cells[start];
      end = start + 1;
      if (sign === " ") continue;
      pen.fillStyle = ink;
      if (drawShape(pen, sign, start * width, y, width, height)) continue;
      const phrase = phraseAt(rows, row, start);
      end = phrase.end;
      pen.direction = phrase.direction;
      if (weight !== bold) pen.font = this.#fonts[Number((weight = bold))];
      const text = textOf(cells.slice(start, end));
      pen.fillText(text, ((start + end) * width) / 2, y + this.#baseline, (end - start) * width);
    }
    pen.restore();
  }
}
