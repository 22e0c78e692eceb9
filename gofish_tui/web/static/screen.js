// The full-screen game: the server's cells on a canvas, and the player's input.

import { WakeLock } from "./awake.js";
import { BackButton } from "./back.js";
import { copy } from "./clipboard.js";
import { Dock } from "./dock.js";
import { fitGrid } from "./grid.js";
import { followKeys } from "./keys.js";
import { makeCell, Painter } from "./painter.js";
import { followPointer } from "./pointer.js";
import { TextSelection } from "./selection.js";
import { Sound } from "./sound.js";

const byId = (id) => document.getElementById(id);

const BLANK = makeCell([" ", 0, 0x04121d, false]);
const NO_STATUS = { title: "Go Fish", buttons: [], field: null, copies: null, pictures: false, awake: false };

export class Screen {
  // The server's cells, by row, and those that it has numbered.
  rows = [];
  #numbered = [];
  #unpainted = new Set();
  #painter = new Painter(byId("canvas"));
  #wakeLock = new WakeLock();
  #status = NO_STATUS;
  // Receipts: the latest to have arrived, to have been painted, and to have been returned.
  #arrived = 0;
  painted = 0;
  #returned = 0;
  #paintRequest;
  #fittedWidth;
  #toldSize;

  constructor(socket, touch) {
    Object.assign(this, { socket, touch });
    byId("screen").hidden = false;
    byId("screen").classList.toggle("touch", touch);
    const act = (message, seen) => this.#act(message, seen);
    this.selection = new TextSelection(this);
    followKeys(byId("keys"), act, () => byId("mode").focus());
    followPointer(byId("frame"), this, act, (message) => this.painted && socket.send(message));
    byId("frame").onclick = () => this.dock?.typing || this.#takeKeys();
    for (const outside of [byId("mode"), byId("sound")]) {
      outside.addEventListener("keydown", (event) => event.key === "Escape" && this.#takeKeys());
    }
    // A click beside the game, above the mute button, leaves the keys with the game.
    byId("screen").onmousedown = (event) => {
      if (event.target === byId("screen")) event.preventDefault();
    };
    this.sound = new Sound(byId("sound"), touch);
    this.back = new BackButton(() => act(["button", "escape"]));
    if (touch) {
      this.dock = new Dock(act, () => this.#takeKeys());
      byId("keys").inputMode = "none"; // or every tap would raise the soft keyboard
    } else {
      addEventListener("focus", () => socket.send(["focus", true]));
      addEventListener("blur", () => socket.send(["focus", false]));
    }
    new ResizeObserver(() => this.#fit()).observe(byId("frame"));
    this.#followPixelRatio();
    // A phone may discard the canvas while another app is in front, and not every browser says so.
    byId("canvas").addEventListener("contextrestored", () => this.#repaint());
    document.addEventListener("visibilitychange", () => document.hidden || this.#repaint());
  }

  get columnWidth() {
    return this.grid.width / devicePixelRatio;
  }

  get rowHeight() {
    return this.grid.height / devicePixelRatio;
  }

  cellAt(x, y) {
    const box = byId("canvas").getBoundingClientRect();
    const { cols, rows } = this.grid;
    const cell = (share, count) => Math.min(Math.max(Math.floor(share * count), 0), count - 1);
    return [cell((x - box.left) / box.width, cols), cell((y - box.top) / box.height, rows)];
  }

  /** What the server is told as the socket opens. */
  introduce() {
    const size = { width: this.grid.cols, height: this.grid.rows };
    this.#toldSize = JSON.stringify(size);
    return this.touch ? { ...size, touch: 1 } : size;
  }

  /** The last picture stays until the first frame, so that a short drop hardly shows. */
  start() {
    this.#arrived = this.painted = this.#returned = 0;
    this.#tellSize(); // the window may have changed while the socket was opening
    this.#show(NO_STATUS);
    byId("screen").inert = false;
    this.#takeKeys();
  }

  stop() {
    this.#show(NO_STATUS);
    this.back.follow(0);
    byId("screen").inert = true;
  }

  hear(kind, value) {
    if (kind === "frame") this.#takeFrame(value);
    if (kind === "copy") this.#copy(value);
    if (kind === "play") this.sound.play(value);
    // Before the screens, the server may have a few words, such as a place in its queue.
    if (kind === "text") this.socket.trouble(new TextDecoder().decode(value));
    if (kind === "status") {
      this.#show(value);
      // A small child swipes from the edge of the screen without meaning to.
      this.back.follow(value.depth, value.pictures);
    }
  }

  #show(status) {
    this.#status = status;
    document.title = status.title;
    this.dock?.show(status);
    this.sound.setDefault(status.pictures);
    this.#wakeLock.want(status.awake);
  }

  // Input

  /** Each input follows the receipt for the frame that was on the screen when it was made. */
  #act(message, seen = this.painted) {
    this.selection.clear();
    const { copies, field } = this.#status;
    const isKey = ["text", "button"].includes(message[0]) && field === null;
    if (isKey && message[1].toLowerCase() === copies?.[0]) return this.#copy(copies[1]);
    if (!seen) return;
    if (seen > this.#returned) this.socket.send(["seen", (this.#returned = seen)]);
    this.socket.ask(message);
  }

  #copy(text) {
    copy(text, () => this.#takeKeys());
  }

  #takeKeys() {
    byId("keys").focus({ preventScroll: true });
  }

  // Painting

  #takeFrame({ size: [cols, rows], known, new: described, runs, cursor, receipt }) {
    if (this.rows.length !== rows || this.rows[0]?.length !== cols) {
      const row = (y) => Array.from({ length: cols }, (_, x) => this.rows[y]?.[x] ?? BLANK);
      this.rows = Array.from({ length: rows }, (_, y) => row(y));
    }
    this.#numbered = this.#numbered.slice(0, known).concat(described.map(makeCell));
    for (const [x, y, ...numbers] of runs) {
      // A negative number repeats the cell before it.
      const cells = numbers.flatMap((number, at) =>
        number < 0 ? Array(-number).fill(this.#numbered[numbers[at - 1]]) : this.#numbered[number],
      );
      this.rows[y].splice(x, cells.length, ...cells);
      this.#unpainted.add(y);
    }
    this.#arrived = receipt ?? this.#arrived;
    if (receipt) this.socket.send(["arrived", receipt]); // so that the server can time the link
    this.#placeKeys(...cursor);
    this.selection.clearIfChanged();
    this.#paintRequest ??= requestAnimationFrame(() => this.#paint());
  }

  get painting() {
    return this.#paintRequest !== undefined;
  }

  #paint() {
    cancelAnimationFrame(this.#paintRequest);
    this.#paintRequest = undefined;
    for (const y of this.#unpainted) if (this.rows[y]) this.#painter.paintRow(this.rows, y);
    this.#unpainted.clear();
    this.painted = this.#arrived;
  }

  /** From nothing: a canvas that was lost has also forgotten its font and alignment. */
  #repaint() {
    this.#painter.resize(this.grid);
    this.#unpainted = new Set(this.rows.keys());
    this.#paint();
  }

  /** An input method draws beside the field that it types into. */
  #placeKeys(x, y) {
    const { offsetLeft, offsetTop } = byId("canvas");
    byId("keys").style.left = `${offsetLeft + x * this.columnWidth}px`;
    byId("keys").style.top = `${offsetTop + y * this.rowHeight}px`;
  }

  #fit() {
    const { clientWidth: width, clientHeight: height } = byId("frame");
    // Some browsers shrink the page for a soft keyboard.
    if (this.dock?.typing && width === this.#fittedWidth) return;
    this.#fittedWidth = width;
    this.selection.clear();
    const grid = (this.grid = fitGrid(width, height, this.touch));
    this.#repaint();
    // Centred on a whole pixel, or the browser would blur it.
    const margin = (room, used) => `${Math.floor((room * devicePixelRatio - used) / 2) / devicePixelRatio}px`;
    byId("canvas").style.left = margin(width, grid.cols * grid.width);
    byId("canvas").style.top = margin(height, grid.rows * grid.height);
    this.#tellSize();
  }

  /** It changes with the zoom, and when the window moves to another screen. */
  #followPixelRatio() {
    this.#fit();
    const ratio = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    ratio.addEventListener("change", () => this.#followPixelRatio(), { once: true });
  }

  #tellSize() {
    const size = { width: this.grid.cols, height: this.grid.rows };
    if (this.#toldSize !== JSON.stringify(size) && this.socket.send(["resize", size])) {
      this.#toldSize = JSON.stringify(size);
    }
  }
}
