// What the WebAssembly module takes and gives. Reports are the command's JSON objects.

import type { Cell, Drawing } from "../board/drawing";

export interface Source {
  text: string;
  /** These two are empty for the text's own. */
  format: string;
  goal: string;
  spendsKeys: boolean;
  splitsStart: boolean;
  case: number;
}

export interface Fault {
  message: string;
  /** With the file and the place. */
  whole: string;
  line: number | null;
  column: number | null;
  remedy: string | null;
  excerpt: [line: string, offset: number] | null;
}

export interface Unread {
  cases: number;
  error: Fault;
}

interface Drawn {
  drawing?: Drawing;
  /** Why there is no drawing. */
  undrawn?: string;
}

export interface Leg {
  from: Cell;
  moves: string;
}

export interface SolveReport {
  format: string;
  goal: "escape" | "collect" | "loot";
  status: "solved" | "impossible" | "stopped";
  answer: number | null;
  output: string;
  lower_bound?: number | null;
  upper_bound?: number | null;
  route?: Leg[] | null;
}

export interface Brush {
  role: "floor" | "wall" | "start" | "exit" | "treasure" | "key" | "door" | "item";
  symbol: string;
}

export interface Solved extends Drawn {
  cases: number;
  report: SolveReport;
  notices: string[];
  isOutOfMemory: boolean;
  brushes: Brush[];
}

export interface Progress {
  best: number | undefined;
  bound: number;
}

export type Walked = { obstacle: "wall" | "oneWay" | "lock" } | ({ isFinished: boolean } & Drawn);

export interface Wish {
  format: string;
  seed: number;
  height: number;
  width: number;
  keys: number | null;
  style: string;
  isSolvable: boolean;
}

export interface State {
  at: Cell;
  mask: number;
  count: number;
}

/** As in the library's `web/lesson.rs`. */
export interface Lesson {
  kinds: string[];
  states: State[];
  seeds: number;
  ends: number[];
  waits: { at: Cell; from: number; until: number | null }[];
  answer: number | null;
  mistake: { lost: State; seenMask: number; step: number } | null;
}

export interface Taught extends Drawn {
  lesson: Lesson;
  report: SolveReport;
}

export interface Untaught {
  noLesson: "tooLarge" | "otherRules";
}

export interface Finding {
  code: string;
  severity: "error" | "warning";
  at: Cell | null;
  message: string;
}

export interface CheckReport {
  level: string | null;
  beatable: boolean | null;
  par: number | null;
  has_softlock: boolean | null;
  softlock: { moves: number } | null;
  findings: Finding[];
  complete: boolean;
  reading: Record<"taken_as" | "assumed" | "not_understood" | "unread" | "warnings", string[]>;
}

export interface Checked extends Drawn {
  cases: number;
  report: CheckReport;
  notices: string[];
}

export type Files = Record<string, Uint8Array>;

export interface Job {
  input: string;
  seconds: number;
  outputLimit: number;
  done: number;
  total: number;
  isShrinking: boolean;
}

export interface Run {
  /** `unsupported` is a limit of the browser, and no fault of the program. */
  ending: "finished" | "failed" | "timedOut" | "flooded" | "uncompiled" | "unsupported";
  output: string;
  errors: string;
  seconds: number;
}

export interface JudgeReport {
  /** Null if it was stopped. */
  verdict: "AC" | "WA" | "RE" | "TLE" | "MLE" | "OLE" | "CE" | null;
  tests: number;
  seconds: number;
  warnings?: string[];
  test?: string;
  input?: string;
  expected?: string;
  actual?: string;
  stderr?: string;
}

export interface Judged {
  report: JudgeReport;
  format: string;
  /** The case of the failing input to look at. */
  case: number;
  needsLargeInput: boolean;
}
