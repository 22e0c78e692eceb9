// What the game copies: an invitation, or a daily result.

const byId = (id) => document.getElementById(id);

const NEWS_MS = 2500;
let newsTimer;

/** WebKit copies only during a key or a tap. If it refuses, the text is offered with a button. */
export async function copy(text, done) {
  const written = () => navigator.clipboard?.writeText(text).then(() => true, () => false);
  const copied = copyWithoutTls(text) || Boolean(await written());
  byId("copying").hidden = copied;
  if (copied) {
    announceCopy();
    return done();
  }
  Object.assign(byId("copied-text"), { value: text, rows: text.split("\n").length + 1 }).select();
  byId("copy").onclick = () => copy(text, done);
  byId("copy-close").onclick = () => {
    byId("copying").hidden = true;
    done();
  };
  byId("copy").focus();
}

export function announceCopy() {
  byId("news").textContent = "Copied.";
  clearTimeout(newsTimer);
  newsTimer = setTimeout(() => (byId("news").textContent = ""), NEWS_MS);
}

/** The clipboard's own interface is only for secure pages, which a family's network lacks. */
function copyWithoutTls(text) {
  const area = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  area.className = "unseen";
  document.body.append(area);
  area.select();
  const copied = document.execCommand("copy");
  area.remove();
  return copied;
}
