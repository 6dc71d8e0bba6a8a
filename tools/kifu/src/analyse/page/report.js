// @ts-check
// Shows one ply of the report at a time.
/* global all, one, draw, onKeys */

const moves = all("#moves button");
const notes = all("#notes article");
let ply = 0;
/** The button whose position is on the board: a move of the game, or of an engine line. */
let shown = moves[0];
let flipped = false;

/** @type {(button: HTMLElement) => void} */
function show(button) {
  shown = button;
  draw({ source: button, flipped, imagined: button !== moves[ply], better: button.dataset.better });
}

/** @type {(target: number) => void} */
function go(target) {
  notes[ply].hidden = true;
  ply = Math.max(0, Math.min(moves.length - 1, Math.trunc(target) || 0));
  notes[ply].hidden = false;
  show(moves[ply]);
  const [list, cursor] = [one("#moves"), one("#cursor")];
  list.scrollTop = moves[ply].offsetTop - (list.clientHeight - moves[ply].clientHeight) / 2;
  for (const end of ["x1", "x2"]) cursor.setAttribute(end, `${ply * Number(cursor.dataset.step)}%`);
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

onKeys(KEYS);
all("[data-key]").forEach((key) => key.addEventListener("click", () => KEYS[key.dataset.key ?? ""]?.()));
all("[data-go]").forEach((link) => link.addEventListener("click", () => go(Number(link.dataset.go))));
all(".line button").forEach((button) => button.addEventListener("click", () => show(button)));
// On a phone these lie a screen below the board.
one("#highlights").addEventListener("click", () => one("#table").scrollIntoView({ block: "nearest" }));

// `report.html#57` opens at move 57.
const followAddress = () => go(Number(location.hash.slice(1)));
window.addEventListener("hashchange", followAddress);
followAddress();
