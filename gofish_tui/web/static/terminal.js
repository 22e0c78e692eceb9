// Everything that relies on the insides of textual-serve's script. Its version is pinned for this.
//
// The script keeps its xterm.js terminal to itself, and connects it once, to a socket of its own.
// So its object is caught as it is made, and all but the terminal is switched off.

const NO_ADDON = { activate() {}, dispose() {} };
// WebGL is often lost on a phone. Links and the clipboard are the page's business.
const UNWANTED = ["webglAddon", "weblinksAddon", "clipboardAddon"];

const run = window.onload;
window.onload = null;
// It also brings a style for a page of its own.
document.querySelectorAll("style").forEach((style) => style.remove());

/** Gives the terminal, and a function for how many cells would fit in the element. */
export function openTerminal(element) {
  let owner;
  Object.defineProperty(Object.prototype, "websocket_url", {
    configurable: true,
    set() {
      owner = Object.assign(this, { connect() {}, fit() {} });
      for (const name of UNWANTED) {
        Object.defineProperty(this, name, { get: () => NO_ADDON, set() {} });
      }
    },
  });
  const Observer = window.ResizeObserver;
  window.ResizeObserver = doubting(Observer);
  // Not sooner: WebKit may fire `load` first, and the script would then build a second terminal.
  element.classList.add("textual-terminal");
  element.dataset.fontSize = "16";
  try {
    run();
  } finally {
    delete Object.prototype.websocket_url;
    window.ResizeObserver = Observer;
  }
  owner.socket = { send() {} };
  return { terminal: owner.terminal, measure: () => owner.fitAddon.proposeDimensions() };
}

/** A desktop browser that plays at being a phone reports its real pixels, not the phone's. */
function doubting(Observer) {
  const isTrue = ({ devicePixelContentBoxSize: [real] = [], contentRect }) =>
    !real || Math.abs(real.inlineSize - contentRect.width * devicePixelRatio) < 3;
  return class extends Observer {
    constructor(callback) {
      super((entries) => callback(entries.filter(isTrue)));
    }
  };
}
