import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";
import { cellPoint, expectStatus, link, PHONE, press, startBrowser } from "./browser.js";
import { hardMaze } from "./mazes.js";

const browser = await startBrowser();
after(() => browser.close());

const FIELD = "3 5\n0...1\n.....\n.....\n";
const textOf = (page) => page.getByLabel("The maze as text");
const pixels = (page) => page.getByRole("application").evaluate((canvas) => canvas.toDataURL());

test("opens on a solved example, and replays its route", async () => {
  const page = await browser.open();
  await expectStatus(page, "104 moves");
  await press(page, "Skip to the end");
  await page.getByText("Keys held: a, b, c").waitFor();
  await page.getByLabel("Example").selectOption("robots");
  await expectStatus(page, "No way to all the keys is shorter");
  await page.getByLabel("Example").selectOption("locked");
  await expectStatus(page, /Impossible.*key/);
  assert.deepEqual(page.faults, []);
});

test("the text and the answer follow a stroke, an undo and a reload", async () => {
  const page = await browser.open(link(FIELD));
  await expectStatus(page, "4 moves");
  await page.mouse.move(...(await cellPoint(page, [3, 5], [0, 2])));
  await page.mouse.down();
  await page.mouse.move(...(await cellPoint(page, [3, 5], [1, 2])));
  await page.mouse.up();
  await expectStatus(page, "8 moves");
  assert.equal(await textOf(page).inputValue(), "3 5\n0.#.1\n..#..\n.....\n");
  await press(page, "Undo");
  await expectStatus(page, "4 moves");
  await page.keyboard.press("Control+y");
  await expectStatus(page, "8 moves");
  await page.reload();
  await expectStatus(page, "8 moves");
});

test("paints by keyboard and by touch", async () => {
  const page = await browser.open(link(FIELD), PHONE);
  await press(page, "Door");
  await page.touchscreen.tap(...(await cellPoint(page, [3, 5], [0, 3])));
  await expectStatus(page, "6 moves");
  await press(page, "Key");
  await page.getByRole("application").press("ArrowRight");
  await page.keyboard.press("Space");
  await expectStatus(page, "4 moves");
  assert.equal(await textOf(page).inputValue(), "3 5\n0a.A1\n.....\n.....\n");
});

test("a bad paste keeps its text, which stays text", async () => {
  const page = await browser.open();
  const text = "2 3\n0.1\n<img src=x onerror=alert(1)>";
  await textOf(page).fill(text);
  await expectStatus(page, /line 3.*To mend it/);
  assert.equal(await textOf(page).inputValue(), text);
  assert.equal(await page.locator("main img").count(), 0);
});

test("opens a file, and picks a case", async () => {
  const page = await browser.open();
  const buffer = Buffer.from("\uFEFF1 2\r\n*X\r\n\r\n1 3\r\n*.X\r\n0 0\r\n", "utf16le");
  await page.locator("input[type=file]").setInputFiles({ name: "cases.txt", mimeType: "text/plain", buffer });
  await expectStatus(page, "Escape possible in 1 steps.");
  await page.getByLabel("Case", { exact: true }).selectOption("2");
  await expectStatus(page, "2 moves");
});

test("the user walks against par", async () => {
  const page = await browser.open(link("a@A1"));
  await press(page, "Walk it yourself");
  await press(page, "Right");
  await page.getByText("That is locked.").waitFor();
  for (const key of ["Left", "Right", "Left", "Right", "Right", "Right"])
    await page.getByRole("application").press(`Arrow${key}`);
  await page.getByText("6 moves · par 4 You made it, 2 moves over par.").waitFor();
});

test("saves every form", async () => {
  const page = await browser.open(link("a@A1"));
  await page.getByText("Save a picture or the text").click();
  for (const [form, mark] of Object.entries({
    png: "PNG",
    svg: "<svg",
    gif: "GIF89a",
    html: "<!doctype",
    txt: "4 moves",
  })) {
    await page.getByLabel("File type").selectOption(form);
    const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save picture")]);
    assert.ok((await readFile(await download.path(), "latin1")).includes(mark), form);
  }
});

test("a copied link opens the same maze under the same rules", async () => {
  const page = await browser.open(link("@aAA1"), { permissions: ["clipboard-read", "clipboard-write"] });
  await page.getByText("Format and rules").click();
  await page.getByLabel("Doors use up their keys").check();
  await press(page, "Copy link");
  await page.getByText("Copied").waitFor();
  const { hash } = new URL(await page.evaluate(() => navigator.clipboard.readText()));
  await expectStatus(await browser.open(hash), "Impossible");
});

test("a long search can be cancelled, and says when it was stopped", async () => {
  const page = await browser.open(link(hardMaze()));
  await expectStatus(page, "Searching");
  await press(page, "Cancel");
  await expectStatus(page, /Stopped: cancelled.*Not proven/);
  await page.getByText("Format and rules").click();
  await page.getByLabel("Time limit").selectOption("1");
  await press(page, "Search again");
  await expectStatus(page, /Stopped at the time limit.*Not proven/);
});

test("a generated maze of 1024 x 1024 can be zoomed and panned", async () => {
  const page = await browser.open();
  await page.getByText("Generate a maze").click();
  await page.getByLabel("For", { exact: true }).selectOption("grid");
  for (const [label, value] of Object.entries({ Rows: "1024", Columns: "1024", Keys: "2", Seed: "1" })) {
    await page.getByLabel(label, { exact: true }).fill(value);
  }
  await press(page, "Generate");
  await page.getByText("1024 × 1024").waitFor();
  await expectStatus(page, /\d moves\s*No way/);
  await press(page, "Pan");
  const seen = new Set([await pixels(page)]);
  for (const key of ["+", "+", "ArrowRight"]) {
    await page.getByRole("application").press(key);
    seen.add(await pixels(page));
  }
  assert.equal(seen.size, 4);
});
