// The mouse and fingers. A tap is a click, and a swipe is the wheel.

// In CSS pixels: how far a finger may move and still be tapping.
const WOBBLE = 10;
const ROWS_A_NOTCH = 2;

/** `act` sends a message. `hover` sends one that needs no answer. */
export function followPointer(frame, screen, act, hover) {
  let finger = null;
  let hovered = "";
  let rolled = 0;
  const report = (how, event) => ["mouse", how, ...screen.cellAt(event.clientX, event.clientY)];
  const wheel = (notches, event) => act(report(notches < 0 ? "wheel up" : "wheel down", event));

  frame.onpointerdown = (event) => {
    if (event.pointerType === "mouse") {
      if (event.button !== 0) return;
      frame.setPointerCapture(event.pointerId);
      act(report("down", event));
    } else {
      const touch = { down: event, seen: screen.painted, scrolledTo: event.clientY };
      finger = event.isPrimary ? touch : null; // two of them pinch
    }
  };
  frame.onpointermove = (event) => {
    if (event.pointerType === "mouse") {
      const message = report(event.buttons & 1 ? "drag" : "move", event);
      if (hovered !== String(message)) hover(message);
      hovered = String(message);
    } else if (finger) {
      const { clientX: x, clientY: y } = event;
      finger.moved ||= Math.hypot(x - finger.down.clientX, y - finger.down.clientY) > WOBBLE;
      const notch = screen.rowHeight * ROWS_A_NOTCH;
      const notches = Math.trunc((finger.scrolledTo - y) / notch);
      finger.scrolledTo -= notches * notch;
      for (let done = 0; done < Math.abs(notches); done++) wheel(notches, finger.down);
    }
  };
  frame.onpointerup = (event) => {
    if (event.pointerType === "mouse") {
      if (event.button === 0) act(report("up", event));
    } else if (finger && !finger.moved) {
      // A tap is for what was there when the finger came down.
      for (const how of ["down", "up"]) act(report(how, finger.down), finger.seen);
    }
    finger = null;
  };
  frame.onpointercancel = () => (finger = null);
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
