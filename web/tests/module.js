// Loads the WebAssembly build into Node.js.

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import * as wasm from "../pkg/keydoor_web.js";
import { plain } from "./mazes.js";

export { wasm };
export const here = (path) => fileURLToPath(new URL(path, import.meta.url));
export const observer = { progress() {} };
export const source = (text, more) => JSON.stringify(plain(text, more));
export const solve = (text, more) => JSON.parse(wasm.solve(source(text, more), 60, observer));
export const lesson = (text, forgetsKeys) => JSON.parse(wasm.lesson(source(text), forgetsKeys, 60));

wasm.initSync({ module: readFileSync(here("../pkg/keydoor_web_bg.wasm")) });
