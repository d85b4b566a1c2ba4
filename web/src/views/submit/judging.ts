// The library's judge hands out tests, and a runner makes them.

import { signal } from "@preact/signals";
import { Cancelled, Engine } from "../../engine/engine";
import type { Job, Judgement } from "../../engine/types";
import { type Language, Runner } from "./run/runner";

export type Judging =
  | { phase: "idle" | "loading" | "cancelled" }
  | { phase: "running"; job: Job }
  /** `limit` says what the browser could not do, if that ended it. */
  | { phase: "done"; judged: Judgement; limit?: string };

export const judging = signal<Judging>({ phase: "idle" });

const engine = new Engine();
const runners = { python: new Runner("python"), javascript: new Runner("javascript") };

export async function judge(problem: string, language: Language, source: string): Promise<void> {
  judging.value = { phase: "loading" };
  try {
    const program = await engine.call("beginJudging", problem, language, source);
    let limit: string | undefined;
    for (let next = await engine.call("nextJob"); next; next = await engine.call("nextJob")) {
      const job = next;
      const run = await runners[language].run(source, program, job, () => {
        judging.value = { phase: "running", job };
      });
      if (run.ending === "unsupported") limit = run.errors.trim().split("\n").slice(-6).join("\n");
      await engine.call("record", run);
    }
    judging.value = { phase: "done", judged: await engine.call("endJudging"), limit };
  } catch (error) {
    judging.value = { phase: error instanceof Cancelled ? "cancelled" : "idle" };
    throw error;
  }
}

export function cancel(): void {
  engine.cancel();
  for (const runner of Object.values(runners)) runner.cancel();
}
