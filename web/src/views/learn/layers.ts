// What a lesson shows after some steps.

import { type Context, outline } from "../../board/canvas";
import { type Cell, cached } from "../../board/drawing";
import type { Lesson } from "../../engine/library";

const SEEN = "#9cc8f0";
const QUEUED = "#ffd666";
const INK = "#1b1f27";
const WRONG = "#d01c1c";

export function queuedAfter(lesson: Lesson, steps: number): number {
  return steps === 0 ? lesson.seeds : lesson.ends[steps - 1];
}

/** By mask, in the order of first use, the indices of its states. */
export const copiesOf = cached((lesson: Lesson) => {
  const copies = new Map<number, number[]>();
  for (const [index, { mask }] of lesson.states.entries()) {
    if (!copies.has(mask)) copies.set(mask, []);
    copies.get(mask)?.push(index);
  }
  return copies;
});

export function waitingAfter(lesson: Lesson, steps: number): Cell[] {
  return lesson.waits.filter(({ from, until }) => from <= steps && steps < (until ?? Infinity)).map(({ at }) => at);
}

export function binary(lesson: Lesson, mask: number): string {
  return mask.toString(2).padStart(lesson.kinds.length, "0");
}

export function keysOf(lesson: Lesson, mask: number): string {
  return lesson.kinds.filter((_, bit) => mask & (1 << bit)).join(", ");
}

/** Fills the cells that have left the queue, and puts a dot on those in it. Without a mask, those of every copy. */
export function shade(context: Context, lesson: Lesson, steps: number, mask?: number): void {
  const queued = queuedAfter(lesson, steps);
  for (const index of mask === undefined ? lesson.states.keys() : (copiesOf(lesson).get(mask) ?? [])) {
    if (index >= queued) break;
    const [row, column] = lesson.states[index].at;
    context.fillStyle = index < steps ? SEEN : QUEUED;
    // A little larger than the cell, so that no seam shows between two.
    context.fillRect(column - 0.02, row - 0.02, 1.04, 1.04);
    if (index >= steps) {
      context.fillStyle = INK;
      context.fillRect(column + 0.4, row + 0.4, 0.2, 0.2);
    }
  }
}

/** Frames the state that was just taken and the doors that wait, and crosses out the move that was wrongly refused. */
export function mark(context: Context, lesson: Lesson, steps: number): void {
  if (steps > 0) outline(context, lesson.states[steps - 1].at, INK);
  context.setLineDash([0.2, 0.25]);
  for (const door of waitingAfter(lesson, steps)) outline(context, door, WRONG);
  context.setLineDash([]);
  if (lesson.mistake && lesson.mistake.step <= steps) {
    const [row, column] = lesson.mistake.lost.at;
    context.strokeStyle = WRONG;
    context.lineWidth = 0.16;
    context.stroke(new Path2D(`M${column + 0.2} ${row + 0.2}l.6 .6m0 -.6l-.6 .6`));
  }
}
