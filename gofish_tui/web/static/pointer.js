// The mouse and fingers. A tap is a click, a swipe is the wheel, and a sideways drag selects text.

// In CSS pixels: how far a finger or the mouse may move and still be clicking.
const WOBBLE = 10;
const ROWS_A_NOTCH = 2;
// A press this soon after the window gained the focus is the one that brought it forward.
const FOCUSING_MS = 200;

/** `act` sends a message. `hover` sends one that needs no answer. */
export function followPointer(frame, screen, act, hover) {
  // While a finger or the button is down. Its `kind` is "click" until it has moved.
  let press = null;
  let hovered = "";
  let rolled = 0;
  let focusedAt = -Infinity;
  const cellOf = (event) => screen.cellAt(event.clientX, event.clientY);
  const report = (how, event) => ["mouse", how, ...cellOf(event)];
  const wheel = (notches, event) => act(report(notches < 0 ? "wheel up" : "wheel down", event));

  function hoverAt(how, event) {
    const message = report(how, event);
    if (hovered !== String(message)) hover(message);
    hovered = String(message);
  }

  function swipeTo(y) {
    const notch = screen.rowHeight * ROWS_A_NOTCH;
    const notches = Math.trunc((press.scrolledTo - y) / notch);
    press.scrolledTo -= notches * notch;
    for (let done = 0; done < Math.abs(notches); done++) wheel(notches, press.down);
  }

  addEventListener("focus", () => (focusedAt = performance.now()));
  frame.onpointerdown = (event) => {
    const byMouse = event.pointerType === "mouse";
    if (byMouse && event.button !== 0) return;
    if (byMouse) frame.setPointerCapture(event.pointerId);
    screen.selection.clear();
    const focusing = byMouse && !screen.touch && performance.now() - focusedAt < FOCUSING_MS;
    press = { kind: "click", down: event, seen: screen.painted, scrolledTo: event.clientY, focusing };
    if (!event.isPrimary) press = null; // two fingers pinch
  };
  frame.onpointermove = (event) => {
    if (press?.kind === "click") {
      press.kind = kindOfMovement(press.down, event);
      if (press.kind === "drag") act(report("down", press.down), press.seen);
    }
    if (!press && event.pointerType === "mouse") hoverAt("move", event);
    if (press?.kind === "drag") hoverAt("drag", event);
    if (press?.kind === "select") screen.selection.select(cellOf(press.down), cellOf(event));
    if (press?.kind === "swipe") swipeTo(event.clientY);
  };
  frame.onpointerup = (event) => {
    if (press?.kind === "drag") act(report("up", event));
    if (press?.kind === "click" && !press.focusing) {
      // A click is for what was there when it began.
      for (const how of ["down", "up"]) act(report(how, press.down), press.seen);
    }
    press = null;
  };
  frame.onpointercancel = () => (press = null);
  frame.addEventListener("wheel", (event) => {
    if (event.ctrlKey) return; // zooming
    event.preventDefault();
    rolled += event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY / screen.rowHeight : event.deltaY;
    if (Math.abs(rolled) < 1) return;
    wheel(rolled, event);
    rolled = 0;
  }, { passive: false });
  // Or a press would take the focus from the keys or a field, and a long one would open a menu.
  frame.onmousedown = frame.oncontextmenu = (event) => event.preventDefault();
}

/** The game gets a drag that goes up or down, since that is how its scroll bars are moved. */
function kindOfMovement(from, to) {
  const across = Math.abs(to.clientX - from.clientX);
  const down = Math.abs(to.clientY - from.clientY);
  if (Math.hypot(across, down) <= WOBBLE) return "click";
  if (to.pointerType !== "mouse") return "swipe";
  return across > down ? "select" : "drag";
}
