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

export function buttonIcon(label, key) {
  return icon(BY_LABEL.get(label) ?? BY_KEY.get(key) ?? "dot");
}
