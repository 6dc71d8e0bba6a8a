// @ts-check
// Shows one ply of the report at a time. Everything that it draws comes from data attributes.

/** @type {Record<string, string>} */
const KANJI = {
  P: "歩", L: "香", N: "桂", S: "銀", G: "金", B: "角", R: "飛", K: "玉",
  "+P": "と", "+L": "杏", "+N": "圭", "+S": "全", "+B": "馬", "+R": "龍",
};

/** @type {(selector: string) => HTMLElement[]} */
const all = (selector) => Array.from(document.querySelectorAll(selector));
/** @type {(selector: string) => HTMLElement} */
const one = (selector) => all(selector)[0];

const moves = all("#moves button");
const notes = all("#notes article");
let ply = 0;
/** The button whose position is on the board: a move of the game, or of an engine line. */
let shown = moves[0];
let flipped = false;

/** @type {(text: string, className?: string) => HTMLElement} */
function div(text, className = "") {
  return Object.assign(document.createElement("div"), { textContent: text, className });
}

/** @type {(letters: string) => boolean} */
const isWhite = (letters) => letters !== letters.toUpperCase();

/** @type {(letters: string) => HTMLElement} */
function piece(letters) {
  const element = div(KANJI[letters.toUpperCase()], "piece");
  element.classList.toggle("promoted", letters.startsWith("+"));
  element.classList.toggle("far", isWhite(letters) !== flipped);
  return element;
}

/** @type {(selector: string, children: HTMLElement[]) => void} */
function fill(selector, children) {
  one(selector).replaceChildren(...(flipped ? children.reverse() : children));
}

/** @type {(board: string, lastMove: string) => void} */
function drawBoard(board, lastMove) {
  const contents = board.replace(/\d/g, (count) => ".".repeat(Number(count))).match(/\+?[a-z.]/gi);
  const squares = (contents ?? []).map((letters, index) => {
    const name = `${9 - (index % 9)}${"abcdefghi"[Math.floor(index / 9)]}`;
    const square = div("");
    square.classList.toggle("from", lastMove.slice(0, 2) === name);
    square.classList.toggle("to", lastMove.slice(2, 4) === name);
    if (letters !== ".") square.append(piece(letters));
    return square;
  });
  fill("#board", squares);
  fill("#files", Array.from("987654321", (file) => div(file)));
  fill("#ranks", Array.from("一二三四五六七八九", (rank) => div(rank)));
}

/** @type {(hands: string) => void} */
function drawHands(hands) {
  all("#black-hand, #white-hand").forEach((hand) => hand.replaceChildren());
  for (const [, count, letter] of hands.matchAll(/(\d*)([a-z])/gi)) {
    one(isWhite(letter) ? "#white-hand" : "#black-hand").append(piece(letter), count);
  }
}

/** @type {(button: HTMLElement) => void} */
function show(button) {
  shown.removeAttribute("aria-current");
  shown = button;
  shown.setAttribute("aria-current", "true");
  const [board, turn, hands] = (button.dataset.sfen ?? "").split(" ");
  drawBoard(board, button.dataset.move ?? "");
  drawHands(hands);
  one("#table").classList.toggle("flipped", flipped);
  one("#board").classList.toggle("imagined", button !== moves[ply]);
  one(".player.black").classList.toggle("to-move", turn === "b");
  one(".player.white").classList.toggle("to-move", turn === "w");
}

/** @type {(target: number) => void} */
function go(target) {
  notes[ply].hidden = true;
  ply = Math.max(0, Math.min(moves.length - 1, Math.trunc(target) || 0));
  notes[ply].hidden = false;
  show(moves[ply]);
  const [list, cursor] = [one("#moves"), one("#cursor")];
  list.scrollTop = moves[ply].offsetTop - (list.clientHeight - moves[ply].clientHeight) / 2;
  cursor.setAttribute("transform", `translate(${ply * Number(cursor.dataset.step)})`);
}

/**
 * Steps along the game, or along an engine line if one is on the board.
 * @type {(direction: 1 | -1) => void}
 */
function step(direction) {
  const neighbour = direction > 0 ? shown.nextElementSibling : shown.previousElementSibling;
  if (shown === moves[ply]) go(ply + direction);
  else if (neighbour instanceof HTMLButtonElement) show(neighbour);
  else if (direction < 0) go(ply);
}

/** @type {() => void} */
function goToNextMistake() {
  const marked = notes.flatMap((note, index) => (note.querySelector("mark") ? [index] : []));
  go(marked.find((index) => index > ply) ?? marked[0] ?? ply);
}

/** @type {Record<string, (() => void) | undefined>} */
const KEYS = {
  Home: () => go(0),
  End: () => go(moves.length),
  ArrowLeft: () => step(-1),
  ArrowRight: () => step(1),
  Escape: () => go(ply),
  n: goToNextMistake,
  f: () => {
    flipped = !flipped;
    show(shown);
  },
};

document.addEventListener("keydown", (event) => {
  const action = KEYS[event.key];
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
});
all("[data-key]").forEach((key) => key.addEventListener("click", () => KEYS[key.dataset.key ?? ""]?.()));
all("[data-go]").forEach((link) => link.addEventListener("click", () => go(Number(link.dataset.go))));
all(".line button").forEach((button) => button.addEventListener("click", () => show(button)));

// `report.html#57` opens at move 57.
const followAddress = () => go(Number(location.hash.slice(1)));
window.addEventListener("hashchange", followAddress);
followAddress();
