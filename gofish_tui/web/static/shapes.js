// Signs that are drawn, not written. Fonts leave gaps between blocks and lines, and may lack the
// suits or have them only as emoji.

// Which arms a box-drawing sign has (up, right, down, left), and how they are drawn.
const LINES = {};
for (const [signs, style] of [["┌┐└┘─│┼┤", "light"], ["╭╮╰╯", "round"], ["┏┓┗┛━┃", "heavy"], ["╔╗╚╝═║", "double"]]) {
  const arms = ["rd", "dl", "ur", "ul", "rl", "ud", "urdl", "udl"];
  [...signs].forEach((sign, order) => (LINES[sign] = { arms: arms[order], style }));
}

// The part of the cell that a block fills: left, top, right and bottom, in eighths.
const BLOCKS = { "▀": [0, 0, 8, 4], "▊": [0, 0, 6, 8] };
[..."▁▂▃▄▅▆▇█"].forEach((sign, order) => (BLOCKS[sign] = [0, 7 - order, 8, 8]));

const SHADES = { "░": 0.25, "▒": 0.5 };

// Outlines in a box 10 wide and 12 high.
const OUTLINES = {
  "♠": "M5 0C3 3 .2 4.6 .2 7.2A2.3 2.3 0 0 0 4.4 8.6L3 12H7L5.6 8.6A2.3 2.3 0 0 0 9.8 7.2C9.8 4.6 7 3 5 0Z",
  "♥": "M5 11.6C3 8.6 .2 6.4 .2 3.6A2.45 2.6 0 0 1 5 3A2.45 2.6 0 0 1 9.8 3.6C9.8 6.4 7 8.6 5 11.6Z",
  "♦": "M5 0L9.6 6L5 12L.4 6Z",
  "♣": `${disc(5, 2.8, 2.4)}${disc(2.4, 7, 2.3)}${disc(7.6, 7, 2.3)}M4.4 4H5.6V8L7 12H3L4.4 8Z`,
  "►": "M1 1.5L9.5 6L1 10.5Z",
  "◄": "M9 1.5L.5 6L9 10.5Z",
  "▲": "M.5 10L5 2L9.5 10Z",
  "▼": "M.5 2L5 10L9.5 2Z",
  "■": "M1 2H9V10H1Z",
  "●": disc(5, 6, 4.4),
  "•": disc(5, 6, 2.2),
  "↑": "M5 0L9.5 5H5.9V12H4.1V5H.5Z",
  "↓": "M5 12L9.5 7H5.9V0H4.1V7H.5Z",
  "←": "M0 6L4.5 1.8V5.1H10V6.9H4.5V10.2Z",
  "→": "M10 6L5.5 1.8V5.1H0V6.9H5.5V10.2Z",
  "✓": "M.5 7L2 5.6L3.9 8L8.2 1.6L9.8 2.8L4 11Z",
  "✗": "M1 3.2L2.4 2L5 4.8L7.6 2L9 3.2L6.3 6.2L9 9.2L7.6 10.4L5 7.6L2.4 10.4L1 9.2L3.7 6.2Z",
  "★": "M5 .5L6.3 4.2H10L7.1 6.7L8.2 10.8L5 8.4L1.8 10.8L2.9 6.7L0 4.2H3.7Z",
};
for (const sign in OUTLINES) OUTLINES[sign] = new Path2D(OUTLINES[sign]);

/** Draws it in the pen's fill colour, in a cell of whole pixels. False if it is not one of these. */
export function drawShape(pen, sign, x, y, width, height) {
  if (sign in BLOCKS) {
    const [left, top, right, bottom] = BLOCKS[sign].map((eighths, side) =>
      Math.round((eighths * (side % 2 ? height : width)) / 8),
    );
    pen.fillRect(x + left, y + top, right - left, bottom - top);
  } else if (sign in SHADES) {
    pen.globalAlpha = SHADES[sign];
    pen.fillRect(x, y, width, height);
    pen.globalAlpha = 1;
  } else if (sign in OUTLINES) {
    const scale = width / 10;
    pen.setTransform(scale, 0, 0, scale, x, y + height / 2 - 6 * scale);
    pen.fill(OUTLINES[sign]);
    pen.resetTransform();
  } else if (sign in LINES) {
    drawLines(pen, LINES[sign], x, y, width, height);
  } else {
    return false;
  }
  return true;
}

function drawLines(pen, { arms, style }, x, y, width, height) {
  const thin = Math.max(1, Math.round(width / 8));
  pen.strokeStyle = pen.fillStyle;
  pen.lineWidth = style === "heavy" ? thin * 2 : thin;
  // A line of odd width is sharp only if it runs along the middle of a row of pixels.
  const middle = (start, length) => start + Math.floor(length / 2) + (pen.lineWidth % 2) / 2;
  pen.beginPath();
  for (const apart of style === "double" ? [-thin, thin] : [0]) {
    // Of a double corner's two lines, one runs inside the other.
    const midX = middle(x, width) + (arms.includes("l") ? -apart : apart);
    const midY = middle(y, height) + (arms.includes("u") ? -apart : apart);
    const ends = { u: [midX, y], r: [x + width, midY], d: [midX, y + height], l: [x, midY] };
    for (const arm of arms.slice(1)) {
      pen.moveTo(...ends[arms[0]]);
      if (style === "round") pen.arcTo(midX, midY, ...ends[arm], Math.floor(width / 2) - 1);
      else pen.lineTo(midX, midY);
      pen.lineTo(...ends[arm]);
    }
  }
  pen.stroke();
}

function disc(x, y, radius) {
  const half = `a${radius} ${radius} 0 0 1`;
  return `M${x - radius} ${y}${half} ${2 * radius} 0${half} ${-2 * radius} 0Z`;
}
