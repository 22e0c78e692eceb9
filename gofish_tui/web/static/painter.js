// Paints cells on a canvas. A cell is a whole number of the screen's own pixels, so none can leave
// a seam. Nothing is read back, which some browsers forbid.

import { drawShape } from "./shapes.js";

const FONT = 'ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", "Roboto Mono", monospace';
// Letters that change shape or order with their neighbours must be written a word at a time.
const JOINED = /(?![\p{sc=Latn}\p{sc=Grek}\p{sc=Cyrl}\p{scx=Hani}\p{scx=Kana}\p{sc=Hira}\p{sc=Hang}])[\p{L}\p{RI}]/u;
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

/** A cell, from the server's description. The right half of a wide character has no sign. */
export function makeCell([sign, ink, ground, bold]) {
  const colour = (rgb) => `#${rgb.toString(16).padStart(6, "0")}`;
  return { sign, ink: colour(ink), ground: colour(ground), bold, joined: JOINED.test(sign) };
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

  paintRow(cells, row) {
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
      end = endOfText(cells, start);
      if (sign === " ") continue;
      pen.fillStyle = ink;
      if (drawShape(pen, sign, start * width, y, width, height)) continue;
      if (weight !== bold) pen.font = this.#fonts[Number((weight = bold))];
      const text = cells.slice(start, end).map((cell) => cell.sign).join("");
      pen.fillText(text, ((start + end) * width) / 2, y + this.#baseline, (end - start) * width);
    }
    pen.restore();
  }
}

/** Where the cells end that must be written together with this one. */
function endOfText(cells, start) {
  const first = cells[start];
  const continues = (cell) => first.joined && cell?.joined && cell.ink === first.ink;
  // Words that are read from the right also need each other, to come out in order.
  const isGap = (at) => cells[at].sign === " " && RIGHT_TO_LEFT.test(first.sign);
  let end = start + 1;
  while (end < cells.length) {
    if (!(cells[end].sign === "" || continues(cells[isGap(end) ? end + 1 : end]))) break;
    end++;
  }
  return end;
}
