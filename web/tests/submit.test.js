import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { expectStatus, press, startBrowser } from "./browser.js";

const browser = await startBrowser();
after(() => browser.close());
// One page, as Python takes seconds to start.
const page = await browser.open("#view=submit");

const MISTAKEN = readFileSync(new URL("../../examples/one_visit.py", import.meta.url), "utf8");
const LEVER = `function solution(maps) {
  const distance = (from, to) => {
    const row = maps.findIndex((line) => line.includes(from));
    const queue = [[row, maps[row].indexOf(from), 0]];
    const seen = maps.map(() => []);
    for (const [r, c, moves] of queue) {
      if ((maps[r]?.[c] ?? "X") === "X" || seen[r][c]) continue;
      if (maps[r][c] === to) return moves;
      seen[r][c] = true;
      queue.push([r + 1, c, moves + 1], [r - 1, c, moves + 1], [r, c + 1, moves + 1], [r, c - 1, moves + 1]);
    }
    return -Infinity;
  };
  console.log("this is no answer");
  return Math.max(-1, distance("S", "L") + distance("L", "E"));
}`;

async function submit(problem, language, source) {
  await page.getByLabel("Problem").selectOption(problem);
  await page.getByLabel("Language").selectOption(language);
  await page.getByRole("textbox", { name: "Your program" }).press("Control+a");
  await page.keyboard.insertText(source);
  await press(page, "Judge");
}

test("a wrong Python program gets a small input, which opens in the other views", async () => {
  await submit("boj1194", "python", MISTAKEN);
  await expectStatus(page, /WA.*goes back over the start.*marks a cell as visited once/s);
  await press(page, "한국어");
  await expectStatus(page, /틀렸습니다.*칸마다 방문 체크를 한 번만/s);
  await press(page, "English");
  const input = await page.getByRole("textbox", { name: "Input" }).inputValue();
  assert.ok(input.length < 20, input);
  await page.getByRole("application").waitFor();
  await page.getByRole("link", { name: "Open in Solve" }).click();
  assert.equal(await page.getByLabel("The maze as text").inputValue(), `${input}\n`);
  await page.getByRole("link", { name: "Submit" }).click();
  assert.deepEqual(page.faults, []);
});

test("a right Python program passes, however it reads", async () => {
  const right = MISTAKEN.replace("state = (r, c)", "state = (r, c, keys | bit)");
  await submit("boj1194", "python", `import sys\nsys.stdin = open(0)\n${right}\nexit()`);
  await expectStatus(page, "AC");
});

test("Python's errors are told apart from the browser's limits", async () => {
  await submit("boj1194", "python", "print(");
  await expectStatus(page, /CE.*SyntaxError/s);
  await submit("boj1194", "python", "print(1 // 0)");
  await expectStatus(page, "RE");
  const deep =
    "import functools, sys\nsys.setrecursionlimit(10**6)\nf = functools.cache(lambda n: n and f(n - 1))\nf(99999)";
  await submit("boj1194", "python", deep);
  await expectStatus(page, "a limit of the browser");
});

test("a file of the program's own is named, and no maze is blamed", async () => {
  for (const [language, source] of [
    ["python", "open('mine.txt')"],
    ["javascript", "require('fs').readFileSync('mine.txt')"],
  ]) {
    await submit("boj1194", language, source);
    await expectStatus(page, /RE.*opens the file mine.txt/s);
    assert.equal(await page.getByRole("textbox", { name: "Input" }).count(), 0);
  }
});

test("a JavaScript function passes as pasted", async () => {
  await submit("programmers159993", "javascript", LEVER);
  await expectStatus(page, "AC");
});

test("JavaScript reads its input as in Node.js", async () => {
  const lines =
    "let n = 0; require('readline').createInterface({}).on('line', () => n++).on('close', () => console.log(n > 1, 1n))";
  await submit("boj1194", "javascript", lines);
  await expectStatus(page, "WA");
  assert.equal(await page.getByRole("textbox", { name: "Your output" }).inputValue(), "true 1n");
});

test("JavaScript's deep recursion and missing modules are no fault", async () => {
  await submit("boj1194", "javascript", "const f = (n) => n && 1 + f(n - 1); f(1e6)");
  await expectStatus(page, /a limit of the browser.*call stack/s);
  await submit("boj1194", "javascript", "require('zlib')");
  await expectStatus(page, /a limit of the browser.*zlib/s);
});

test("a program that hangs can be cancelled, and is else ended", async () => {
  await submit("boj1194", "javascript", "for (;;);");
  await expectStatus(page, "Testing");
  await press(page, "Cancel");
  await expectStatus(page, "Stopped: no verdict");
  await press(page, "Judge");
  await expectStatus(page, "TLE");
});

test("a reload keeps the program and does not run it", async () => {
  await page.reload();
  await expectStatus(page, "Not judged yet");
  await page.getByText("for (;;);").waitFor();
  await page.getByLabel("Language").selectOption("cpp");
  await page.getByText("keydoor judge --format boj1194 solution.cpp").waitFor();
});
