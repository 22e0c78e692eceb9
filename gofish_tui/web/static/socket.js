// A socket that comes back by itself: after a drop, a sleep, or a restart of the server.

const PING_MS = 10000;
// After input, a silent server is pinged. If that is not answered soon, the player is told, and
// if it is not answered at all, the socket is replaced.
const SILENCE_MS = 400;
const STALLED_MS = 1200;
const ANSWER_MS = 8000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 5000;
// One socket may be refused just before a restarted server begins to answer.
const REFUSALS_BEFORE_ADVICE = 2;
const ADVICE = `The page loads, but the game's connection does not open.
Reload the page, or try another browser. Turn off any VPN or iCloud Private Relay. If the link begins \
with http:, ask for one that works from anywhere.`;
// A relay gives a host a new link whenever their tunnel drops, and the old one never works again.
const FAILURES_BEFORE_NEW_LINK = 5;
const NEW_LINK = "If this lasts, ask the host whether the link has changed.";

export class Socket {
  #socket = null;
  #wanted = false;
  #failures = 0;
  #cause = "";
  // Whether this socket has opened, and how many in a row have not though the server answers.
  #hasOpened = false;
  #refusals = 0;
  #retry;
  #silence;
  #slow;
  #stalled = false;
  #deadline;

  constructor(url, hear, opened, trouble) {
    Object.assign(this, { url, hear, opened, trouble });
    setInterval(() => this.#ping(), PING_MS);
    // A phone that wakes may hold a socket that died in its sleep.
    const check = () => (this.#socket ? this.#ping() : this.#connect());
    document.addEventListener("visibilitychange", check);
    addEventListener("online", check);
    addEventListener("pageshow", check);
  }

  start() {
    this.#wanted = true;
    this.#failures = 0;
    this.trouble("Connecting…");
    this.#connect();
  }

  stop() {
    this.#wanted = false;
    this.#drop();
    this.trouble("");
  }

  expectLoss(cause) {
    this.#cause = cause;
  }

  /** False while it is down. Nothing is kept for later, since the table may have moved on. */
  send(message) {
    const isOpen = this.#socket?.readyState === WebSocket.OPEN;
    if (isOpen) this.#socket.send(JSON.stringify(message));
    return isOpen;
  }

  /** Sends something that the player will expect to have an effect. */
  ask(message) {
    if (this.send(message)) this.#silence ??= setTimeout(() => this.#ping(), SILENCE_MS);
  }

  #connect() {
    clearTimeout(this.#retry);
    // A forgotten tab must not take the seat from the one in use.
    if (!this.#wanted || this.#socket || document.hidden) return;
    const socket = (this.#socket = new WebSocket(this.url()));
    socket.binaryType = "arraybuffer";
    this.#hasOpened = false;
    socket.onopen = () => {
      this.#hasOpened = true;
      this.#refusals = 0;
      this.opened();
    };
    socket.onmessage = ({ data }) => this.#receive(data);
    socket.onclose = () => this.#lost();
    this.#expectAnswer();
  }

  #receive(data) {
    if (this.#stalled) this.trouble("");
    this.#expectNothing();
    const [kind, value] = typeof data === "string" ? JSON.parse(data) : ["text", data];
    if (kind === "text" || kind === "frame") {
      this.#failures = 0;
      this.#cause = "";
      this.trouble("");
    }
    this.hear(kind, value);
  }

  #ping() {
    if (document.hidden || !this.send(["ping"])) return;
    this.#slow ??= setTimeout(() => {
      this.#stalled = true;
      this.trouble("The connection has stalled. Waiting…");
    }, STALLED_MS);
    this.#expectAnswer();
  }

  #expectAnswer() {
    // A slow server gets longer each time, or it could never finish letting anyone in.
    this.#deadline ??= setTimeout(() => this.#lost(), ANSWER_MS * Math.min(this.#failures + 1, 3));
  }

  #expectNothing() {
    [this.#silence, this.#slow, this.#deadline].forEach(clearTimeout);
    this.#silence = this.#slow = this.#deadline = undefined;
    this.#stalled = false;
  }

  #lost() {
    const hung = this.#socket?.readyState === WebSocket.CONNECTING;
    this.#drop();
    this.#explainLoss();
    if (!this.#hasOpened) this.#diagnose(hung);
    const wait = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LONGEST_RETRY_MS);
    // By chance, so that a restarted server's players do not all come at once.
    this.#retry = setTimeout(() => this.#connect(), wait * (0.5 + Math.random() / 2));
  }

  /** Tells a server that cannot be reached from one whose sockets alone are blocked. */
  async #diagnose(hung) {
    const answer = await fetch(location.href, { method: "HEAD" }).catch(() => null);
    if (this.#hasOpened || !this.#wanted) return;
    this.#refusals = answer?.ok ? this.#refusals + (hung ? REFUSALS_BEFORE_ADVICE : 1) : 0;
    this.#explainLoss();
  }

  #explainLoss() {
    if (this.#refusals >= REFUSALS_BEFORE_ADVICE) return this.trouble(ADVICE);
    const words = `${this.#cause || "The connection has dropped."} Reconnecting…`;
    const mayHaveMoved = this.#failures >= FAILURES_BEFORE_NEW_LINK && location.pathname !== "/";
    this.trouble(mayHaveMoved ? `${words}\n${NEW_LINK}` : words);
  }

  #drop() {
    this.#expectNothing();
    clearTimeout(this.#retry);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }
}
