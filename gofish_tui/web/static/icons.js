// Icons for the page's buttons. Each is drawn in a square of 24, as lines and as solid shapes.

const SVG = "http://www.w3.org/2000/svg";

const LOUDSPEAKER = "M3 9.5h3.5L11 5.5v13l-4.5-4H3z";
const ICONS = {
  sound: { solid: LOUDSPEAKER, lines: "M15 9a4.2 4.2 0 0 1 0 6M18 5.5a9 9 0 0 1 0 13" },
  muted: { solid: LOUDSPEAKER, lines: "M15.5 9l6 6M21.5 9l-6 6" },
  menu: { lines: "M4 6h16M4 12h16M4 18h16" },
  chat: { lines: "M6 4h12a3 3 0 0 1 3 3v7a3 3 0 0 1-3 3h-7l-5 4v-4a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3zM8 10.5h.01M12 10.5h.01M16 10.5h.01" },
  play: { solid: "M7 4l13 8-13 8z" },
  eye: { lines: "M2 12q10-14 20 0q-10 14-20 0z", solid: "M12 9.5a2.5 2.5 0 0 0 0 5a2.5 2.5 0 0 0 0-5z" },
  hook: { lines: "M16 2a2 2 0 0 0 0 4a2 2 0 0 0 0-4zM16 6v10.5a5 5 0 0 1-10 0V11l3.5 3.5" },
  back: { lines: "M20 12H4M11 5l-7 7 7 7" },
  again: { lines: "M19.5 15a8 8 0 1 1-2-8.5", solid: "M20.5 4v6h-6z" },
  next: { solid: "M4 5l11 7-11 7z", lines: "M19.5 5v14" },
  cards: { lines: "M10 3h10v15H10zM6 7H4v14h11M15 8v5M12.5 10.5h5" },
  tick: { lines: "M4 13l5 6L20 5" },
  hourglass: { lines: "M6 3h12M6 21h12M7 3c0 9 10 9 10 18M17 3c0 9-10 9-10 18", solid: "M12 17l3 3H9z" },
  home: { lines: "M3 12l9-9 9 9M6 10v11h12V10M12 21v-5" },
  copy: { lines: "M9 9h11v12H9zM15 5V3H4v12h2" },
  close: { lines: "M5 5l14 14M19 5L5 19" },
  person: { lines: "M12 3a4 4 0 0 0 0 8a4 4 0 0 0 0-8zM4 21a8 6 0 0 1 16 0z" },
  seat: { lines: "M7 3v18M7 14h11v7" },
  help: { lines: "M7.5 8a4.5 4.5 0 1 1 6.5 4c-1.5 1-2 1.5-2 3.5M12 20h.01" },
  star: { solid: "M12 4l2.4 5.6L20 10l-4.3 4 1.3 6-5-3.2L7 20l1.3-6L4 10l5.6-.4z" },
  more: { solid: "M4 11h2v2H4zM11 11h2v2h-2zM18 11h2v2h-2z" },
  dot: { lines: "M12 4a8 8 0 0 0 0 16a8 8 0 0 0 0-16z", solid: "M12 10a2 2 0 0 0 0 4a2 2 0 0 0 0-4z" },
};
const BY_LABEL = new Map([
  ["menu", "menu"],
  ["chat", "chat"],
  ["start", "play"],
  ["show my hand", "eye"],
  ["draw", "hook"],
  ["back", "back"],
  ["rematch", "again"],
  ["try again", "again"],
  ["next deal", "next"],
  ["new game", "cards"],
  ["join", "seat"],
  ["add a seat", "seat"],
  ["copy", "copy"],
  ["invite", "person"],
  ["people", "person"],
  ["your name", "person"],
  ["scores", "star"],
  ["help", "help"],
  ["more…", "more"],
]);
// For any other label, the key still says whether the button goes on or goes back.
const BY_KEY = new Map([
  ["enter", "tick"],
  ["escape", "back"],
]);

export function icon(name) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  svg.classList.add("icon");
  for (const [kind, outline] of Object.entries(ICONS[name])) {
    const path = svg.appendChild(document.createElementNS(SVG, "path"));
    path.setAttribute("d", outline);
    path.classList.add(kind);
  }
  return svg;
}

/** Gives an element these words, after an icon. */
export function caption(element, name, words = element.textContent) {
  element.replaceChildren(icon(name), words);
}

export function buttonIcon(label, key) {
  return icon(BY_LABEL.get(label) ?? BY_KEY.get(key) ?? "dot");
}
