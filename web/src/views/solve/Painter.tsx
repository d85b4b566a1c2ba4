import { signal } from "@preact/signals";
import { Board } from "../../board/Board";
import { type Cell, type Drawing, isWall } from "../../board/drawing";
import { Replay, Story, useTime } from "../../board/Replay";
import type { Brush } from "../../engine/types";
import { future, past, redo, undo } from "../../store/maze";
import { words } from "../../text";
import { Menu } from "../../ui/controls";
import { paint } from "./search";

const TOOLS = ["pan", "wall", "floor", "key", "door", "item", "treasure", "start", "exit"] as const;

// A finger that means to scroll must not paint.
const tool = signal<(typeof TOOLS)[number]>(matchMedia("(pointer: coarse)").matches ? "pan" : "wall");
const letter = signal("a");

/** The maze with its route, and the tools that change it. */
export function Painter({ drawing, brushes }: { drawing: Drawing; brushes: Brush[] }) {
  const t = words.value.solve;
  const [time, seek] = useTime(drawing);
  const letters = brushes.filter(({ role }) => role === "key").map(({ symbol }) => symbol);
  const kind = letters.includes(letter.value) ? letter.value : letters[0];
  const symbolOf = (role: string) => {
    const fitting = brushes.filter((brush) => brush.role === role);
    return (fitting.find(({ symbol }) => symbol.toLowerCase() === kind) ?? fitting[0])?.symbol;
  };
  const chosen = symbolOf(tool.value) ? tool.value : "pan";
  const beginStroke = (first: Cell) => {
    const stroke = {};
    const role = chosen === "wall" && isWall(drawing, first) ? "floor" : chosen;
    return (cells: Cell[]) => paint(cells, symbolOf(role), stroke);
  };
  return (
    <>
      <fieldset class="row tools" aria-label={t.tool}>
        {TOOLS.filter((name) => name === "pan" || symbolOf(name)).map((name) => (
          <button
            key={name}
            type="button"
            aria-pressed={name === chosen}
            onClick={() => {
              tool.value = name;
            }}
          >
            {name !== "pan" && <code aria-hidden="true">{symbolOf(name)}</code>}
            {t.tools[name]}
          </button>
        ))}
        {(chosen === "key" || chosen === "door") && (
          <Menu
            label={t.kind}
            value={kind}
            options={letters.map((symbol) => [symbol, symbol])}
            onChange={(symbol) => {
              letter.value = symbol;
            }}
          />
        )}
        <span class="row end">
          <button type="button" aria-label={t.undo} title={t.undo} disabled={past.value.length === 0} onClick={undo}>
            ↶
          </button>
          <button type="button" aria-label={t.redo} title={t.redo} disabled={future.value.length === 0} onClick={redo}>
            ↷
          </button>
        </span>
      </fieldset>
      <Board
        drawing={drawing}
        time={time}
        hint={brushes.length === 0 ? t.cannotPaint : chosen === "pan" ? undefined : t.paintHint}
        beginStroke={chosen === "pan" ? undefined : beginStroke}
      />
      <Replay drawing={drawing} time={time} onSeek={seek} />
      <Story drawing={drawing} />
    </>
  );
}
