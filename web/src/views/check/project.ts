// The files that are being checked, and the result.

import { signal } from "@preact/signals";
import rules from "../../../../examples/levels/keydoor.toml?raw";
import softlocked from "../../../../examples/levels/softlocked.tmx?raw";
import sound from "../../../../examples/levels/sound.tmx?raw";
import { Cancelled, Engine, quick } from "../../engine/engine";
import type { Checked, ReadFailure } from "../../engine/types";
import type { Files } from "../../engine/worker";
import { saved, update } from "../../store/saved";
import { settings } from "../../store/settings";
import { words } from "../../text";
import { act, attempt } from "../../ui/trouble";
import { levelsIn, type Named, readAll, rulesPath } from "./files";

const encode = (text: string) => new TextEncoder().encode(text);

export const EXAMPLE = {
  files: { "softlocked.tmx": encode(softlocked), "sound.tmx": encode(sound), "keydoor.toml": encode(rules) } as Files,
  level: "softlocked.tmx",
  case: 1,
  isExample: true,
};

export const project = saved("project", EXAMPLE);
export const result = signal<Checked | ReadFailure | undefined>(undefined);
export const phase = signal<"searching" | "done" | "cancelled">("searching");
/** The rules beside the level, or else those to start from. */
export const rulesText = signal("");

const engine = new Engine();

export async function check(): Promise<void> {
  const { files, level, case: number } = project.peek();
  engine.cancel();
  phase.value = "searching";
  try {
    result.value = await engine.call("check", files, level, number, settings.peek().seconds);
    phase.value = "done";
  } catch (error) {
    if (!(error instanceof Cancelled)) cancel();
    throw error;
  }
}

export function cancel(): void {
  engine.cancel();
  result.value = undefined;
  phase.value = "cancelled";
}

export function editRules(text: string): void {
  const { files, level } = project.value;
  rulesText.value = text;
  update(project, { files: { ...files, [rulesPath(level)]: encode(text) } });
}

export async function starterRules(): Promise<string> {
  const { files, level } = project.peek();
  const { [rulesPath(level)]: _, ...others } = files;
  return quick.call("starterRules", others, level);
}

export async function loadRules(): Promise<void> {
  const before = project.peek();
  const rulesFile = before.files[rulesPath(before.level)];
  // A level that cannot be read has no starter, and the check says why.
  const text = rulesFile ? await quick.call("decode", rulesFile) : await starterRules().catch(() => "");
  if (project.peek() !== before) return;
  // A starter's rules are comments, but for those that join maps, and what is shown must be in force.
  if (!rulesFile && /^\[\[rule\]\]/m.test(text)) editRules(text);
  else rulesText.value = text;
}

export function choose(change: Partial<typeof EXAMPLE>): void {
  result.value = undefined;
  update(project, { case: 1, ...change });
  attempt(loadRules);
}

/** Side files, rules and a level that was saved again join the files that are there; other levels replace them. */
export function take(named: Promise<Named[]> | Named[]): void {
  act(async () => {
    const [added, { files, level, isExample }] = [await readAll(await named), project.value];
    const levels = levelsIn(added);
    if (!isExample && (levels.length === 0 || levels.includes(level))) {
      choose({ files: { ...files, ...added }, case: project.value.case });
    } else if (levels.length > 0) {
      choose({ files: added, level: levels[0], isExample: false });
    } else {
      throw new Error(words.value.check.noLevel);
    }
  });
}
