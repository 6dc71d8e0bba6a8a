// @ts-check
// Shows one player's figures at a time, and lets them solve their puzzles on the board.
/* global all, one, draw, onKeys */

const chooser = /** @type {HTMLSelectElement} */ (one("#player"));
/** @type {HTMLElement[]} */
let puzzles = [];
let current = 0;
/** The square or the piece in hand that has been picked up, as the start of a move. */
let picked = "";
/** A move that waits for the choice of promoting. */
let pending = "";

/** @type {(name: "legal" | "good" | "played") => string[]} */
const movesOf = (name) => (puzzles[current].dataset[name] ?? "").split(" ").filter(Boolean);
/** @type {() => string} */
const turn = () => (puzzles[current].dataset.sfen ?? "").split(" ")[1];

/** @type {(better?: string, worse?: string) => void} */
function drawPuzzle(better, worse) {
  [picked, pending] = ["", ""];
  one("#promotion").hidden = true;
  const [source, flipped] = [puzzles[current], turn() === "w"];
  draw({ source, flipped, better: better && `${better} ${turn()}`, worse: worse && `${worse} ${turn()}` });
}

/** @type {(verdict: string) => void} */
function say(verdict) {
  all("#verdicts p").forEach((line) => (line.hidden = line.id !== verdict));
}

/** @type {(place: number) => void} */
function pose(place) {
  all("#puzzle article, #puzzle .answer").forEach((part) => (part.hidden = true));
  if (puzzles.length === 0) return;
  current = (place + puzzles.length) % puzzles.length;
  puzzles[current].hidden = false;
  one("#counter").textContent = `${current + 1} / ${puzzles.length}`;
  one(".player.black span").textContent = puzzles[current].dataset.black ?? "";
  one(".player.white span").textContent = puzzles[current].dataset.white ?? "";
  say("");
  drawPuzzle();
}

/** @type {(move: string) => void} */
function reveal(move) {
  one(".answer", puzzles[current]).hidden = false;
  drawPuzzle(move, movesOf("played")[0]);
}

/** @type {(move: string) => void} */
function attempt(move) {
  if (movesOf("good").includes(move)) {
    say("right");
    reveal(move);
  } else {
    say(movesOf("played").includes(move) ? "as-played" : "wrong");
    drawPuzzle(undefined, move);
  }
}

/**
 * The first touch picks a piece up, and the second puts it down.
 * @type {(target: HTMLElement) => void}
 */
function touch(target) {
  const place = target.dataset.place ?? "";
  const legal = movesOf("legal");
  const meant = picked ? legal.filter((move) => move.startsWith(picked + place)) : [];
  if (meant.length === 1) return attempt(meant[0]);
  if (meant.length === 2) {
    pending = picked + place;
    one("#promotion").hidden = false;
    return;
  }
  const isOpponents = target.closest(turn() === "b" ? "#white-hand" : "#black-hand");
  const onward = place === picked || isOpponents ? [] : legal.filter((move) => move.startsWith(place));
  const hand = turn() === "b" ? "#black-hand" : "#white-hand";
  drawPuzzle();
  if (onward.length === 0) return;
  picked = place;
  one(`:is(#board, ${hand}) > [data-place="${place}"]`).classList.add("picked");
  onward.forEach((move) => one(`[data-place="${move.slice(2, 4)}"]`).classList.add("reachable"));
}

/** @type {() => void} */
function choosePlayer() {
  all(".profile").forEach((profile, index) => (profile.hidden = index !== chooser.selectedIndex));
  puzzles = all("article", all(".puzzles")[chooser.selectedIndex]);
  one("#puzzles").hidden = puzzles.length === 0;
  one("#no-puzzles").hidden = puzzles.length > 0;
  pose(0);
}

one("#table").addEventListener("click", ({ target }) => {
  const place = target instanceof Element && target.closest("[data-place]");
  if (place instanceof HTMLElement) touch(place);
});
one("#puzzle").addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLElement && target.matches(".line button"))) return;
  drawPuzzle();
  draw({ source: target, flipped: turn() === "w", imagined: true });
});
one("#previous").addEventListener("click", () => pose(current - 1));
one("#next").addEventListener("click", () => pose(current + 1));
one("#reveal").addEventListener("click", () => {
  say("");
  reveal(movesOf("good")[0]);
});
one("#promote").addEventListener("click", () => attempt(`${pending}+`));
one("#stay").addEventListener("click", () => attempt(pending));
onKeys({ ArrowLeft: () => pose(current - 1), ArrowRight: () => pose(current + 1) });
chooser.addEventListener("change", choosePlayer);
// A browser that comes back to the page puts the old choice back after this script has run.
window.addEventListener("pageshow", (event) => event.persisted || choosePlayer());
choosePlayer();
