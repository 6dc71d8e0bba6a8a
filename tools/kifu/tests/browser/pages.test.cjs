// Drives kifu's pages in headless Chromium, in both languages, on a desk and on a phone:
//
//   KIFU=target/debug/kifu node --test tools/kifu/tests/browser/pages.test.cjs
//
// It needs playwright-core (NODE_PATH may name its node_modules), and chromium on PATH or in CHROMIUM.
/* global require, process */

const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { after, before, test } = require("node:test");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");

const MARKUP = `<img src=x onerror="alert(1)">'`;
const RECORDS = {
  "bishop.ki2u": `開始日時：2025/01/05\n先手：taro 二段\n後手：${MARKUP}\n▲７六歩△３四歩▲３三角不成△同桂▲２六歩\n*${MARKUP}`,
  "mate <b>.csa": "N+taro 三段\nN-jiro\n$START_TIME:2025/01/09\nP-11OU\nP+23KI59OU00KI\n+\n+5958OU\n-1121OU\n%CHUDAN\n",
};
const WORDS = {
  en: { right: "Right!", asPlayed: "what was played", blunder: "blunder", endgame: "Endgame" },
  ja: { right: "正解です", asPlayed: "実戦の手", blunder: "大悪手", endgame: "終盤" },
};
const SCREENS = {
  desk: { viewport: { width: 1280, height: 800 } },
  phone: { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true },
};

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "kifu-"));
let browser;

before(async () => {
  for (const [name, text] of Object.entries(RECORDS)) fs.writeFileSync(path.join(folder, name), text);
  for (const language of Object.keys(WORDS)) {
    const flags = ["--lang", language, "--nodes", "3000", "--hash", "1", "--html", path.join(folder, language)];
    execFileSync(path.resolve(process.env.KIFU), ["analyse", folder, ...flags], { stdio: "pipe" });
  }
  const onPath = process.env.PATH.split(path.delimiter).map((place) => path.join(place, "chromium"));
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath.find(fs.existsSync) });
});

after(async () => {
  await browser?.close();
  fs.rmSync(folder, { recursive: true });
});

for (const [language, screen] of [["en", "desk"], ["ja", "phone"], ["en", "phone"], ["ja", "desk"]]) {
  test(`a folder is reviewed in ${language} on a ${screen}`, async () => {
    const [page, words, troubles] = [await browser.newPage(SCREENS[screen]), WORDS[language], []];
    page.on("pageerror", (error) => troubles.push(error));
    page.on("console", (message) => troubles.push(message.text()));
    page.on("request", (request) => request.url().startsWith("file:") || troubles.push(request.url()));
    const shows = async (selector, text) => {
      const seen = (await page.locator(`${selector} >> visible=true`).allInnerTexts()).join("\n");
      assert.ok(seen.includes(text), `${selector} shows ${seen}`);
    };
    const play = async (...places) => {
      for (const place of places) await page.click(`[data-place="${place}"]`);
    };
    const fits = async () => {
      assert.equal(await page.evaluate("document.documentElement.scrollWidth"), SCREENS[screen].viewport.width);
      assert.ok((await page.locator('[data-place="5e"]').boundingBox()).width >= 36);
      assert.equal(await page.locator("img, b > b").count(), 0);
    };

    await page.goto(pathToFileURL(path.join(folder, language, "index.html")).href);
    assert.equal(await page.getAttribute("html", "lang"), language);
    await shows(".profile", words.endgame);
    await shows("#games", MARKUP);
    await shows("#games", "mate <b>.csa");
    await fits();

    // The latest game comes first. Either drop of the gold mates.
    await play("5i", "5h");
    await shows("#verdicts", words.asPlayed);
    assert.equal(await page.locator(".answer >> visible=true").count(), 0);
    for (const square of ["2b", "1b"]) {
      await play("G*", square);
      await shows("#verdicts", words.right);
      await shows(".answer", "金");
    }
    await page.click("#next");
    await play("8h", "3c");
    await page.click("#stay");
    await shows("#verdicts", words.asPlayed);
    await page.click("#reveal");

    await page.click(".answer a >> visible=true");
    await page.waitForSelector("#notes article >> visible=true");
    await shows("#notes", words.blunder);
    await shows('[data-place="3c"]', "角");
    assert.ok((await page.locator("#better-arrow").boundingBox()).width > 10);
    assert.deepEqual(await page.locator(".graph .scale").allTextContents(), ["100%", "75%", "50%", "25%", "0%"]);
    assert.ok((await page.locator(".graph .scale").first().boundingBox()).height >= 11);
    await fits();
    await page.click('[data-key="End"]');
    await shows('[data-place="3c"]', "桂");
    await shows("#notes", MARKUP);

    await page.click("header a");
    await page.selectOption("#player", { label: "jiro (1)" });
    assert.ok(await page.isVisible("#no-puzzles"));
    assert.deepEqual(troubles, []);
    await page.close();
  });
}
