// What the game copies: an invitation, or a daily result.

/** `data` is the body of an OSC 52 sequence. A phone offers its ways to send it, if it may. */
export async function copy(data, touch) {
  const bytes = Uint8Array.from(atob(data.split(";")[1]), (letter) => letter.charCodeAt(0));
  const text = new TextDecoder().decode(bytes);
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // Some browsers copy only in answer to a tap, and this has been to the server and back.
    if (!copyWithoutTls(text)) prompt("Copy this:", text);
  }
  if (touch) navigator.share?.({ text }).catch(() => {});
}

/** The clipboard's own interface is only for secure pages, which a family's network lacks. */
function copyWithoutTls(text) {
  const focused = document.activeElement;
  const area = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  document.body.append(area);
  area.select();
  const copied = document.execCommand("copy");
  area.remove();
  focused.focus();
  return copied;
}
