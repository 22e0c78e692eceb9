// Which cells must be written together, so that the browser can join their letters and order them.

// Letters that change shape or order with their neighbours.
const JOINED = /(?![\p{sc=Latn}\p{sc=Grek}\p{sc=Cyrl}\p{scx=Hani}\p{scx=Kana}\p{sc=Hira}\p{sc=Hang}])[\p{L}\p{RI}]/u;
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;
const LETTER = /\p{L}/u;
// The most rows that a line of chat is wrapped over.
const MOST_ROWS = 5;

export function isJoined(sign) {
  return JOINED.test(sign);
}

export function textOf(cells) {
  return cells.map((cell) => cell.sign).join("");
}

/** The phrase that begins at this cell: the column where it ends, and the way that it is read. */
export function phraseAt(rows, y, x) {
  return quotationAt(rows, y, x) ?? { end: endOfWords(rows[y], x), direction: "ltr" };
}

const isAlike = (one, other) =>
  one.ink === other?.ink && one.ground === other.ground && one.bold === other.bold;

/** What someone has said is in quotation marks. If some of it is read from the right, its row is one
 * phrase, with its numbers and punctuation, and the first letter of all gives the direction. */
function quotationAt(rows, y, x) {
  const cells = rows[y];
  const first = cells[x];
  const isOpening = cells[x - 1]?.sign === "“" || (cells[x - 1]?.sign === " " && cells[x - 2]?.sign === " ");
  if (!isOpening || first.sign === "“") return null;
  let end = x;
  for (let at = x; isAlike(first, cells[at]) && cells[at].sign !== "”" && at - end < 2; at++) {
    if (cells[at].sign !== " ") end = at + 1;
  }
  const text = textOf(cells.slice(x, end));
  if (!RIGHT_TO_LEFT.test(text)) return null;
  const earlier = [...rows.slice(Math.max(0, y - MOST_ROWS), y).flat(), ...cells.slice(0, x)];
  const quoted = textOf(earlier.filter((cell) => isAlike(first, cell))).match(/“[^”]*$/);
  if (!quoted) return null;
  const letter = (quoted[0] + text).match(LETTER)?.[0] ?? "";
  return { end, direction: RIGHT_TO_LEFT.test(letter) ? "rtl" : "ltr" };
}

/** Elsewhere such letters are a name, which must not change places with the words round it. */
function endOfWords(cells, start) {
  const first = cells[start];
  const continues = (cell) => first.joined && cell?.joined && cell.ink === first.ink;
  // Words that are read from the right also need each other, to come out in order.
  const isGap = (at) => cells[at].sign === " " && RIGHT_TO_LEFT.test(first.sign);
  let end = start + 1;
  while (end < cells.length) {
    if (!(cells[end].sign === "" || continues(cells[isGap(end) ? end + 1 : end]))) break;
    end++;
  }
  return end;
}
