// How many cells a window holds, and how large they are.

// In cells: what the game needs, what it looks its best in, and the most that the server allows.
const LEAST = { cols: 50, rows: 20 };
const UPRIGHT = { cols: 50, rows: 36 };
const TURNED = { cols: 91, rows: 23 };
const DESK = { cols: 80, rows: 24 };
const MOST = { cols: 300, rows: 100 };
// In CSS pixels. A control for a finger is at least seven cells wide and three high.
const FINGER = 44;
const NARROWEST = 6.8;
const WIDEST = { touch: 12, mouse: 9.6 };

/** The largest cells in which the game looks its best, or failing that, fits at all. */
export function fitGrid(frameWidth, frameHeight, touch) {
  const ratio = devicePixelRatio;
  const best = !touch ? DESK : frameWidth < frameHeight ? UPRIGHT : TURNED;
  const grid = (width, height) => ({
    width,
    height,
    cols: Math.min(Math.floor((frameWidth * ratio) / width), MOST.cols),
    rows: Math.min(Math.floor((frameHeight * ratio) / height), MOST.rows),
  });
  const holds = ({ cols, rows }, wanted) => cols >= wanted.cols && rows >= wanted.rows;
  const fingerRow = touch ? Math.ceil((FINGER / 3) * ratio) : 0;
  const smallest = Math.ceil(NARROWEST * ratio);
  let width = Math.max(smallest, Math.floor(WIDEST[touch ? "touch" : "mouse"] * ratio));
  while (width > smallest && !holds(grid(width, 2 * width), best)) width--;
  const height = Math.max(2 * width, fingerRow);
  // In a very small window, showing the whole game matters more than the size of its controls.
  const most = (length, cells) => Math.max(2, Math.floor((length * ratio) / cells));
  return grid(
    Math.min(width, most(frameWidth, LEAST.cols)),
    Math.min(height, most(frameHeight, LEAST.rows)),
  );
}
