import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { expectStatus, press, startBrowser } from "./browser.js";

const browser = await startBrowser();
after(() => browser.close());

const LEVELS = fileURLToPath(new URL("../../examples/levels", import.meta.url));

async function drop(page, files) {
  await page.getByText("Drop a Tiled or LDtk level").waitFor();
  const dataTransfer = await page.evaluateHandle((texts) => {
    const transfer = new DataTransfer();
    for (const [name, text] of Object.entries(texts)) transfer.items.add(new File([text], name));
    return transfer;
  }, files);
  await page.dispatchEvent("main", "drop", { dataTransfer });
}

test("a finding points to its cell, and the rules change the verdict", async () => {
  const page = await browser.open("#view=check");
  await expectStatus(page, "a player can get stuck");
  const pixels = () => page.getByRole("application").evaluate((canvas) => canvas.toDataURL());
  const before = await pixels();
  await press(page, "Show [6, 4]");
  assert.notEqual(await pixels(), before);
  await page.getByLabel("Rules").fill("spend = [");
  await expectStatus(page, /cannot be read.*keydoor.toml:1/);
  await page.getByLabel("Rules").fill("spend = []");
  await expectStatus(page, "no softlock");
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save rules")]);
  assert.equal(await readFile(await download.path(), "utf8"), "spend = []");
  await page.reload();
  await expectStatus(page, "no softlock");
  assert.deepEqual(page.faults, []);
});

test("opens a folder with its rules", async () => {
  const page = await browser.open("#view=check");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Open a folder")]);
  await chooser.setFiles(LEVELS);
  await page.getByLabel("Level", { exact: true }).selectOption("levels/sound.ldtk");
  await expectStatus(page, "no softlock");
  await page.getByLabel("Level", { exact: true }).selectOption("levels/softlocked.ldtk");
  await expectStatus(page, "a player can get stuck");
});

test("a folder of joined maps is one game, and a finding is shown on its own map", async () => {
  const page = await browser.open("#view=check");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Open a folder")]);
  await chooser.setFiles(LEVELS.replace(/levels\/?$/, "game"));
  await expectStatus(page, /a player can get stuck.*Par is 74/);
  const pixels = () => page.getByRole("application").evaluate((canvas) => canvas.toDataURL());
  const before = await pixels();
  await press(page, "Show [4, 4] game/cellar.tmx");
  assert.notEqual(await pixels(), before);
  assert.deepEqual(page.faults, []);
});

test("a level asks for its tileset, and gets rules to start from", async () => {
  const page = await browser.open("#view=check");
  const map = `<map orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8">
    <tileset firstgid="1" source="../sets/things.tsx"/>
    <layer name="Things" width="3" height="1"><data encoding="csv">1,2,3</data></layer></map>`;
  const tileset = `<tileset name="things" tilewidth="8" tileheight="8" tilecount="3" columns="3">
    <tile id="0" type="Player"/><tile id="1" type="Gizmo"/><tile id="2" type="Exit"/></tileset>`;
  await drop(page, { "hall.tmx": map });
  await expectStatus(page, /cannot be read.*things.tsx/);
  await drop(page, { "things.tsx": tileset });
  await expectStatus(page, "Par is 2.");
  assert.match(await page.getByLabel("Rules").inputValue(), /Gizmo/);
});
