// @ts-check
// Draws a position. Each page has this and then a script of its own, in one element.
/* exported all, one, draw, onKeys */

/**
 * What is on the board. An arrow is a move and its player, such as `P*5e b`.
 * @typedef {object} Scene
 * @property {HTMLElement} source has the position in `data-sfen` and the last move in `data-move`
 * @property {boolean} flipped
 * @property {boolean} [imagined] whether it is from a line that was not played
 * @property {string} [better]
 * @property {string} [worse]
 */

/** @type {Record<string, string>} */
const KANJI = {
  P: "歩", L: "香", N: "桂", S: "銀", G: "金", B: "角", R: "飛", K: "玉",
  "+P": "と", "+L": "杏", "+N": "圭", "+S": "全", "+B": "馬", "+R": "龍",
};

/** @type {(selector: string, within?: ParentNode) => HTMLElement[]} */
const all = (selector, within = document) => Array.from(within.querySelectorAll(selector));
/** @type {(selector: string, within?: ParentNode) => HTMLElement} */
const one = (selector, within) => all(selector, within)[0];

/** @type {Scene | undefined} */
let scene;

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
  element.classList.toggle("far", isWhite(letters) !== scene?.flipped);
  return element;
}

/** @type {(selector: string, children: HTMLElement[]) => void} */
function fill(selector, children) {
  one(selector).replaceChildren(...(scene?.flipped ? children.reverse() : children));
}

/**
 * Each square, and each piece in hand, has the start of a move from it as its `data-place`.
 * @type {(board: string, lastMove: string) => void}
 */
function drawBoard(board, lastMove) {
  const contents = board.replace(/\d/g, (count) => ".".repeat(Number(count))).match(/\+?[a-z.]/gi);
  const squares = (contents ?? []).map((letters, index) => {
    const name = `${9 - (index % 9)}${"abcdefghi"[Math.floor(index / 9)]}`;
    const square = div("");
    square.dataset.place = name;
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
    const stack = div("");
    stack.dataset.place = `${letter.toUpperCase()}*`;
    stack.append(piece(letter), count);
    one(isWhite(letter) ? "#white-hand" : "#black-hand").append(stack);
  }
}

/** @type {(element: HTMLElement) => [number, number]} */
function centre(element) {
  const [box, table] = [element.getBoundingClientRect(), one("#table").getBoundingClientRect()];
  return [box.left + box.width / 2 - table.left, box.top + box.height / 2 - table.top];
}

/** @type {(arrow: string) => string} */
function arrowPoints(arrow) {
  const hand = one(arrow.endsWith(" w") ? "#white-hand" : "#black-hand");
  const [from, to] = [arrow.slice(0, 2), arrow.slice(2, 4)].map((place) => {
    // A piece to drop may be gone from the hand, if the game's move dropped it elsewhere.
    return one(`[data-place="${place}"]`, place.endsWith("*") ? hand : one("#board")) ?? hand;
  });
  const [[x, y], [endX, endY]] = [centre(from), centre(to)];
  const length = Math.hypot(endX - x, endY - y);
  const [cos, sin, size] = [(endX - x) / length, (endY - y) / length, to.clientWidth];
  const [neck, shaft, head] = [length - 0.45 * size, 0.09 * size, 0.28 * size];
  const half = [[0, shaft], [neck, shaft], [neck, head]];
  const outline = [...half, [length, 0], ...half.reverse().map(([along, aside]) => [along, -aside])];
  return outline.map(([along, aside]) => `${x + along * cos - aside * sin},${y + along * sin + aside * cos}`).join(" ");
}

/** @type {() => void} */
function drawArrows() {
  one("#better-arrow").setAttribute("points", scene?.better ? arrowPoints(scene.better) : "");
  one("#worse-arrow").setAttribute("points", scene?.worse ? arrowPoints(scene.worse) : "");
}

/** @type {(next: Scene) => void} */
function draw(next) {
  scene?.source.removeAttribute("aria-current");
  scene = next;
  scene.source.setAttribute("aria-current", "true");
  const [board, turn, hands] = (scene.source.dataset.sfen ?? "").split(" ");
  drawBoard(board, scene.source.dataset.move ?? "");
  drawHands(hands);
  one("#table").classList.toggle("flipped", scene.flipped);
  one("#board").classList.toggle("imagined", scene.imagined ?? false);
  one(".player.black").classList.toggle("to-move", turn === "b");
  one(".player.white").classList.toggle("to-move", turn === "w");
  drawArrows();
}

/** @type {(actions: Record<string, (() => void) | undefined>) => void} */
function onKeys(actions) {
  document.addEventListener("keydown", (event) => {
    const action = actions[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target instanceof HTMLSelectElement) return;
    event.preventDefault();
    action();
  });
}

window.addEventListener("resize", drawArrows);
