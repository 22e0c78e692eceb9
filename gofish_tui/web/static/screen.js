// The full-screen game: a terminal, fitted to the window.

import { copy } from "./clipboard.js";
import { Dock } from "./dock.js";
import { openTerminal } from "./terminal.js";
import { followFingers } from "./touch.js";

const byId = (id) => document.getElementById(id);

// The font's advance, as a share of its size.
const ADVANCE = 0.6;
// In CSS pixels. Three rows of such cells are as high as a finger.
const NARROWEST_CELL = 7;
// In cells: what the game needs, and what it looks its best in.
const LEAST = { cols: 50, rows: 20 };
const UPRIGHT = { cols: 50, rows: 36 };
const TURNED = { cols: 91, rows: 23 };
const DESK = { cols: 80, rows: 24 };
// Ends any sequence that was cut short, and clears the screen.
const BLANK = "\x18\x1b[0m\x1b[?7h\x1b[2J\x1b[H";
const FOCUS_REPORTS = ["\x1b[I", "\x1b[O"];

export class Screen {
  static async open(send) {
    // Cells are measured once, so the font must be there first. Without it, another will do.
    await document.fonts.load('16px "Roboto Mono"').catch(() => {});
    return new Screen(send);
  }

  constructor(send) {
    this.send = send;
    this.touch = matchMedia("(pointer: coarse)").matches;
    byId("screen").hidden = false;
    byId("screen").classList.toggle("touch", this.touch);
    Object.assign(this, openTerminal(byId("terminal")));

    const { terminal } = this;
    const type = (text) => send("stdin", text);
    terminal.options.theme = { background: "#04121d" };
    terminal.textarea.inputMode = "none"; // or every tap would raise the soft keyboard
    terminal.onData((text) => {
      // The game ignores the click that brings its window forward, but no tap is one of those.
      if (this.touch && FOCUS_REPORTS.includes(text)) return;
      type(text.length > 1000 ? shortened(text) : text);
    });
    terminal.onResize(() => send("resize", this.size));
    terminal.parser.registerOscHandler(52, (data) => (copy(data, this.touch), true));
    // The last picture stays while a server restarts.
    terminal.parser.registerCsiHandler({ prefix: "?", final: "l" }, (modes) => modes[0] === 1049);
    terminal.attachCustomKeyEventHandler((event) => !isForBrowser(event));

    if (this.touch) {
      this.dock = new Dock(type, () => terminal.focus());
      followFingers(byId("frame"), terminal, (text) => this.dock.press(text));
    }
    new ResizeObserver(() => this.fit()).observe(byId("frame"));
    this.fit();
  }

  get size() {
    return { width: this.terminal.cols, height: this.terminal.rows };
  }

  /** What the server is told as the socket opens. */
  introduce() {
    this.told = JSON.stringify(this.size);
    return this.touch ? { ...this.size, touch: 1 } : this.size;
  }

  start() {
    // The window may have changed while the socket was opening.
    if (this.told !== JSON.stringify(this.size)) this.send("resize", this.size);
    this.show({ title: "Go Fish", buttons: [], field: null });
    this.stale = true;
    byId("screen").inert = false;
    this.terminal.focus();
  }

  stop() {
    this.show({ title: "Go Fish", buttons: [], field: null });
    this.terminal.reset();
    byId("screen").inert = true;
  }

  write(data) {
    // The last picture has stayed until now, so that a short drop hardly shows.
    if (this.stale) this.terminal.write(BLANK);
    this.stale = false;
    this.terminal.write(new Uint8Array(data));
  }

  show(status) {
    document.title = status.title;
    this.dock?.show(status);
  }

  /** Takes the largest font at which the game looks its best, or failing that, fits at all. */
  fit() {
    const { terminal, touch } = this;
    const { clientWidth: width, clientHeight: height } = byId("frame");
    // Some browsers shrink the page for a soft keyboard.
    if (!width || (this.dock?.typing && width === this.width)) return;
    this.width = width;
    const best = !touch ? DESK : width < height ? UPRIGHT : TURNED;
    const largest = Math.min(touch ? 12 : 9.6, Math.max(width / best.cols, NARROWEST_CELL));
    let size;
    // A cell is a whole number of the screen's own pixels.
    for (let pixels = Math.floor(largest * devicePixelRatio); pixels > 2; pixels--) {
      terminal.options.fontSize = (pixels + 0.2) / devicePixelRatio / ADVANCE;
      size = this.measure();
      const isLast = (pixels - 1) / devicePixelRatio < NARROWEST_CELL - 0.2;
      if (holds(size, isLast ? LEAST : best)) break;
    }
    terminal.resize(Math.min(size.cols, 300), Math.min(size.rows, 100));
  }
}

function holds(size, wanted) {
  return size.cols >= wanted.cols && size.rows >= wanted.rows;
}

/** A long paste, cut to what the game would keep of it. */
function shortened(text) {
  return text.slice(0, 1000) + (text.endsWith("\x1b[201~") ? "\x1b[201~" : "");
}

/** Reloading, zooming and pasting. */
function isForBrowser({ key, ctrlKey }) {
  return ["F5", "F11", "F12"].includes(key) || (ctrlKey && "rlv+-=0".includes(key));
}
