// Runs the library off the page's thread.

import load, * as wasm from "../../pkg/keydoor_web";
import type { Cell } from "../board/drawing";
import type { Leg } from "./library";
import type {
  Checked,
  Job,
  Judgement,
  ReadFailure,
  Run,
  Solved,
  Source,
  Taught,
  Untaught,
  Walked,
  Wish,
} from "./types";

export type Files = Record<string, Uint8Array>;

export interface Progress {
  best: number | undefined;
  bound: number;
}

export type Reply = { progress: Progress } | { result: unknown } | { failure: string; isFatal: boolean };
export type Methods = typeof methods;

const reply = (message: Reply) => postMessage(message);
const observer = { progress: (best: number | undefined, bound: number) => reply({ progress: { best, bound } }) };
const json = JSON.stringify;

function folder(files: Files): wasm.Folder {
  const result = new wasm.Folder();
  for (const [path, bytes] of Object.entries(files)) result.add(path, bytes);
  return result;
}

let judge: wasm.Judge;

const methods = {
  formats: () => wasm.formats(),
  decode: (bytes: Uint8Array) => wasm.decode(bytes),
  generate: (wish: Wish) => wasm.generate(json(wish)),
  solve: (source: Source, seconds: number): Solved | ReadFailure =>
    JSON.parse(wasm.solve(json(source), seconds, observer)),
  paint: (source: Source, cells: Cell[], symbol: string) =>
    wasm.paint(json(source), Uint32Array.from(cells.flat()), symbol),
  walk: (source: Source, legs: Leg[]): Walked => JSON.parse(wasm.walk(json(source), json(legs))),
  picture: (source: Source, view: string, form: string, seconds: number) =>
    wasm.picture(json(source), view, form, seconds),
  lesson: (source: Source, forgetsKeys: boolean, seconds: number): Taught | Untaught | ReadFailure =>
    JSON.parse(wasm.lesson(json(source), forgetsKeys, seconds)),
  starterRules: (files: Files, level: string) => wasm.starter_rules(folder(files), level),
  check: (files: Files, level: string, number: number, seconds: number): Checked | ReadFailure =>
    JSON.parse(wasm.check(folder(files), level, number, seconds, observer)),
  beginJudging: (problem: string, language: string, source: string) => {
    judge = new wasm.Judge(problem, language, source);
    return judge.program();
  },
  nextJob: (): Job | null => JSON.parse(judge.next_job()),
  record: (run: Run) => judge.record(json(run)),
  endJudging: (): Judgement => JSON.parse(judge.report()),
};

const loading = load();

interface Request {
  method: keyof Methods;
  values: unknown[];
  locale: string;
}

addEventListener("message", async ({ data }: MessageEvent<Request>) => {
  let isLoaded = false;
  try {
    await loading;
    isLoaded = true;
    wasm.set_locale(data.locale);
    reply({ result: Reflect.apply(methods[data.method], null, data.values) });
  } catch (error) {
    // The library refuses with a plain `Error`; after anything else its memory cannot be trusted.
    const isFatal = !isLoaded || (error as Error).constructor !== Error;
    reply({ failure: (error as Error).message, isFatal });
  }
});
