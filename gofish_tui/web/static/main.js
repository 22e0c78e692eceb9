// Joins the socket to one of the two ways of showing the game, and says when it has ended.

import { Lines } from "./lines.js";
import { Screen } from "./screen.js";
import { Socket } from "./socket.js";

const LOBBY = { path: "/", key: null, watching: false };

const byId = (id) => document.getElementById(id);
const asked = new URLSearchParams(location.search);
const plain = wantsLines();

// Where the player is. The address bar follows it, so that a reload comes back here too.
const place = { path: location.pathname, key: asked.get("key"), watching: asked.has("watch") };
// Whether this socket has been at that table, and whether this tab ever has.
let seated = false;
let returning = history.state?.returning ?? false;

function wantsLines() {
  const choice = asked.get("plain");
  try {
    if (choice !== null) localStorage.plain = choice;
    return (localStorage.plain ?? "0") !== "0";
  } catch {
    return (choice ?? "0") !== "0"; // storage is turned off
  }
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
  history.replaceState({ returning }, "", `${place.path}?${query}`.replace(/\?$/, ""));
  query.set("plain", plain ? "0" : "1");
  byId("mode").href = `${place.path}?${query}`;
}

function socketUrl() {
  seated = false;
  const query = placeQuery();
  for (const [name, value] of Object.entries(view.introduce())) query.set(name, value);
  const table = place.path.startsWith("/t/") ? `&table=${place.path.slice(3)}` : "";
  return `${location.origin.replace("http", "ws")}/ws?${query}${table}`;
}

function hear(kind, value) {
  if (kind === "output") view.write(value);
  if (kind === "status") view.show(value);
  if (kind === "table") {
    seated = returning = true;
    const url = new URL(value.path, location.origin);
    moveTo({ path: url.pathname, key: url.searchParams.get("key"), watching: value.watching });
  }
  if (kind === "end") value.again ? socket.expectLoss(value.words) : showEnd(value);
}

function showEnd({ words, table, lobby }) {
  socket.stop();
  if (table === "gone" && returning && lobby) return comeBack(LOBBY); // a tab left open overnight
  view.stop();
  const atTable = place.path !== "/";
  byId("why").textContent = words ? words.replace(/[^.?]$/, "$&.") : "Thanks for playing.";
  const otherwise = words ? "Try again" : "Play again";
  byId("back").textContent = atTable && seated ? "Back to the table" : otherwise;
  byId("watch").hidden = table !== "there" || place.watching;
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
  byId("trouble").textContent = words;
}

const socket = new Socket(socketUrl, hear, () => view.start(), showTrouble);
const send = (...message) => socket.send(message);

moveTo({});
export const view = plain ? new Lines(send) : await Screen.open(send);
byId("back").onclick = () => comeBack({});
byId("watch").onclick = () => comeBack({ watching: true });
byId("lobby").onclick = () => comeBack(LOBBY);
socket.start();
