import assert from "node:assert/strict";
import { after, test } from "node:test";
import { PHONE, seriousFaults, startBrowser } from "./browser.js";

const browser = await startBrowser();
after(() => browser.close());

const READY = { solve: ".board", learn: ".bits", submit: ".cm-editor", check: ".finding" };

for (const [name, options] of Object.entries({
  "wide, light and English": { locale: "en" },
  "narrow, dark and Korean": { ...PHONE, colorScheme: "dark", locale: "ko" },
})) {
  test(`every view is accessible and fits: ${name}`, async () => {
    const page = await browser.open("", options);
    for (const [view, selector] of Object.entries(READY)) {
      await page.locator(`nav a[href$=${view}]`).click();
      await page.locator(selector).waitFor();
      await page.locator("details").evaluateAll((panels) => panels.map((panel) => panel.toggleAttribute("open", true)));
      assert.deepEqual(await seriousFaults(page), [], view);
      assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= page.viewportSize().width, view);
    }
    assert.equal(await page.locator("html").getAttribute("lang"), options.locale);
    assert.match(await page.locator("meta[http-equiv]").getAttribute("content"), /default-src 'none'/);
    assert.deepEqual(page.faults, []);
  });
}
