// Line mode: real text that a screen reader announces as it comes, and a real field.

const byId = (id) => document.getElementById(id);

const MOST_LINES = 1000;

export class Lines {
  #decoder = new TextDecoder();
  #begun = "";

  constructor(socket) {
    byId("lines").hidden = false;
    byId("mode").textContent = "Switch to pictures";
    byId("mode").className = "shown";
    byId("asking").onsubmit = (event) => {
      event.preventDefault();
      const field = byId("command");
      socket.ask(["stdin", `${field.value}\n`]);
      // They have just typed it, and need not hear it again.
      Object.assign(this.#add(`> ${field.value}`), { className: "typed", ariaHidden: true });
      field.value = "";
      document.title = "Go Fish";
    };
  }

  introduce() {
    return { plain: 1 };
  }

  start() {
    this.#begun = "";
    byId("lines").inert = false;
    byId("command").focus();
  }

  stop() {
    document.title = "Go Fish";
    byId("lines").inert = true;
  }

  hear(kind, data) {
    if (kind !== "text") return;
    const lines = (this.#begun + this.#decoder.decode(data, { stream: true })).split("\n");
    this.#begun = lines.pop();
    for (const line of lines) {
      this.#add(line);
      if (line.startsWith("Your turn")) document.title = "Your turn · Go Fish";
    }
  }

  #add(text) {
    const log = byId("log");
    const follows = log.scrollHeight - log.scrollTop - log.clientHeight < 80;
    const line = Object.assign(document.createElement("p"), { textContent: text });
    log.append(line);
    if (log.childElementCount > MOST_LINES) log.firstElementChild.remove();
    if (follows) log.scrollTop = log.scrollHeight;
    return line;
  }
}
