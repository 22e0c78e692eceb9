// Fingers, reported as a terminal reports its mouse: a tap is a click, and a swipe is the wheel.

const WOBBLE = 10;
const ROWS_A_NOTCH = 2;
const LEFT = 0;
const WHEEL_UP = 64;
const WHEEL_DOWN = 65;

export function followFingers(frame, terminal, type) {
  const screen = terminal.element.querySelector(".xterm-screen");
  let finger = null;

  function report(button, ending = "M") {
    const box = screen.getBoundingClientRect();
    const cell = (share, count) => Math.min(Math.max(Math.floor(share * count), 0), count - 1) + 1;
    const x = cell((finger.x - box.left) / box.width, terminal.cols);
    const y = cell((finger.y - box.top) / box.height, terminal.rows);
    return `\x1b[<${button};${x};${y}${ending}`;
  }

  frame.onpointerdown = ({ isPrimary, clientX: x, clientY: y }) => {
    finger = isPrimary ? { x, y, scrolledTo: y, moved: false } : null; // two of them pinch
  };
  frame.onpointermove = ({ clientX: x, clientY: y }) => {
    if (!finger) return;
    finger.moved ||= Math.hypot(x - finger.x, y - finger.y) > WOBBLE;
    const notch = (screen.clientHeight / terminal.rows) * ROWS_A_NOTCH;
    const notches = Math.trunc((y - finger.scrolledTo) / notch);
    finger.scrolledTo += notches * notch;
    if (notches) type(report(notches > 0 ? WHEEL_UP : WHEEL_DOWN).repeat(Math.abs(notches)));
  };
  frame.onpointerup = () => {
    if (finger && !finger.moved) type(report(LEFT) + report(LEFT, "m"));
    finger = null;
  };
  frame.onpointercancel = () => (finger = null);
  // Or the tap would take the focus from a field, and lower the keyboard.
  frame.onmousedown = frame.oncontextmenu = (event) => event.preventDefault();
}
