// The keyboard. Text comes through an unseen field, so that dead keys and input methods work.

const NAMED = {
  Enter: "enter",
  Escape: "escape",
  Tab: "tab",
  Backspace: "backspace",
  Delete: "delete",
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowLeft: "left",
  ArrowRight: "right",
  Home: "home",
  End: "end",
  PageUp: "pageup",
  PageDown: "pagedown",
};
// With Ctrl: reloading, the address bar, copying and pasting.
const FOR_THE_BROWSER = "rlcv";
// Safari ends a composition before it reports the key that ended it, and marks that key so.
const COMPOSING = 229;
const LONGEST_TEXT = 1000;

/** `act` sends a message. `leave` moves the focus out of the game. */
export function followKeys(field, act, leave) {
  field.onkeydown = (event) => {
    if (event.isComposing || event.keyCode === COMPOSING) return;
    if (event.key === "F9") {
      event.preventDefault();
      leave();
    } else if (nameOf(event)) {
      event.preventDefault();
      act([event.altKey ? "alt key" : "key", nameOf(event)]);
    } else if (digitOf(event)) {
      event.preventDefault();
      act(["digit key", digitOf(event), event.key]);
    }
  };
  const takeText = (event) => {
    field.classList.toggle("composing", Boolean(event.isComposing));
    if (event.isComposing || !field.value) return;
    act(["text", field.value.slice(0, LONGEST_TEXT)]);
    field.value = "";
  };
  field.oninput = takeText;
  field.addEventListener("compositionend", takeText);
  field.onpaste = (event) => {
    event.preventDefault();
    act(["paste", event.clipboardData.getData("text").slice(0, LONGEST_TEXT)]);
  };
}

/** For a rank's key on the digit row that types something else unshifted, as on a French keyboard. */
function digitOf({ key, code, ctrlKey, altKey, shiftKey, metaKey }) {
  if (ctrlKey || altKey || shiftKey || metaKey || !/^\D$/.test(key)) return null;
  return /^Digit([02-9])$/.exec(code)?.[1];
}

/** As Textual names it. Nothing for a key that types text, or that is the browser's. */
function nameOf({ key, ctrlKey, altKey, shiftKey, metaKey }) {
  // Ctrl and Alt together are AltGr, which types.
  if (metaKey || (ctrlKey && altKey)) return null;
  const letter = /^[a-z]$/i.test(key) ? key.toLowerCase() : null;
  if (letter && ctrlKey) return FOR_THE_BROWSER.includes(letter) || shiftKey ? null : `ctrl+${letter}`;
  if (letter) return altKey ? letter : null;
  if (altKey) return key === "Backspace" ? NAMED[key] : null;
  const name = NAMED[key] ?? (/^F[1-467]$/.test(key) ? key.toLowerCase() : null);
  const shifted = shiftKey && !["Enter", "Backspace", "Escape"].includes(key);
  return name && `${ctrlKey ? "ctrl+" : ""}${shifted ? "shift+" : ""}${name}`;
}
