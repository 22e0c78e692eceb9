// Joins the socket to one of the two ways of showing the game, and says when it has ended.

import { caption } from "./icons.js";
import { Lines } from "./lines.js";
import { Screen } from "./screen.js";
import { Socket } from "./socket.js";

const LOBBY = { path: "/", key: null, watching: false };
// This file's address is /static/VERSION/main.js.
const VERSION = import.meta.url.split("/").slice(-2)[0];
// Or a proxy that kept serving the old page would make it reload without pause.
const LEAST_MS_BETWEEN_RELOADS = 3000;

const byId = (id) => document.getElementById(id);
const asked = new URLSearchParams(location.search);
const plain = chosen("plain", false);
const touch = chosen("touch", matchMedia("(pointer: coarse)").matches);

// Where the player is. The address bar follows it, so that a reload comes back here too.
const place = { path: location.pathname, key: asked.get("key"), watching: asked.has("watch") };
// Whether this socket has been at that table, and whether this tab ever has.
let seated = false;
let returning = history.state?.returning ?? false;
// Whether this socket has heard anything yet. A server begins with its version.
let greeted = false;

/** A choice that can be made in the address, and is then remembered. */
function chosen(name, usual) {
  let choice = asked.get(name);
  try {
    if (choice !== null) localStorage[name] = choice;
    choice = localStorage[name] ?? null;
  } catch {
    // Storage is turned off.
  }
  return choice === null ? usual : choice !== "0";
}

function placeQuery() {
  const query = new URLSearchParams();
  if (place.key) query.set("key", place.key);
  if (place.watching) query.set("watch", "1");
  return query;
}

function moveTo(changes) {
  Object.assign(place, changes);
  const query = placeQuery();
  if (plain) query.set("plain", "1");
  history.replaceState({ ...history.state, returning }, "", `${place.path}?${query}`.replace(/\?$/, ""));
  query.set("plain", plain ? "0" : "1");
  byId("mode").href = `${place.path}?${query}`;
}

function socketUrl() {
  seated = greeted = false;
  const query = placeQuery();
  query.set("version", VERSION);
  if (asked.has("face")) query.set("face", asked.get("face"));
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) query.set("reduced-motion", "1");
  for (const [name, value] of Object.entries(view.introduce())) query.set(name, value);
  const table = place.path.startsWith("/t/") ? `&table=${place.path.slice(3)}` : "";
  return `${location.origin.replace("http", "ws")}/ws?${query}${table}`;
}

function hear(kind, value) {
  if (!greeted && (kind !== "version" || value !== VERSION)) return reload();
  greeted = true;
  view.hear(kind, value);
  if (kind === "table") {
    seated = returning = true;
    const url = new URL(value.path, location.origin);
    moveTo({ path: url.pathname, key: url.searchParams.get("key"), watching: value.watching });
  }
  if (kind === "end") value.again ? socket.expectLoss(value.words) : showEnd(value);
}

function reload() {
  socket.stop();
  showTrouble("The game has been upgraded. Reloading…");
  setTimeout(() => location.reload(), LEAST_MS_BETWEEN_RELOADS - performance.now());
}

function showEnd({ words, gone, lobby }) {
  socket.stop();
  if (gone && returning && lobby) return comeBack(LOBBY); // a tab left open overnight
  view.stop();
  const atTable = place.path !== "/";
  byId("why").textContent = words ? words.replace(/[^.?]$/, "$&.") : "Thanks for playing.";
  const otherwise = words ? "Try again" : "Play again";
  if (atTable && seated) caption(byId("back"), "play", "Back to the table");
  else caption(byId("back"), "again", otherwise);
  byId("lobby").hidden = !lobby || !atTable || seated;
  byId("ended").hidden = false;
  byId("back").focus();
}

function comeBack(changes) {
  moveTo(changes);
  byId("ended").hidden = true;
  socket.start();
}

function showTrouble(words) {
  if (words === byId("trouble").textContent) return; // or a screen reader would say it again
  if (words) caption(byId("trouble"), "hourglass", words);
  else byId("trouble").replaceChildren();
}

const socket = new Socket(socketUrl, hear, () => view.start(), showTrouble);

moveTo({});
export const view = plain ? new Lines(socket) : new Screen(socket, touch);
addEventListener("popstate", () => moveTo({}));
byId("back").onclick = () => comeBack({});
byId("lobby").onclick = () => comeBack(LOBBY);
caption(byId("lobby"), "home");
caption(byId("copy"), "copy");
caption(byId("copy-close"), "close");
socket.start();
document.body.setAttribute("data-started", "");
