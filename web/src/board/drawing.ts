// The library's scene, as its `render/form/json.rs` writes it. The walk is the HTML player's.

export type Cell = [row: number, column: number];
/** In pixels of the drawing, of which a cell has `walk.cell`. */
export type Point = [x: number, y: number];

/** Its lengths are in tenths of a pixel. A text is placed by the middle of its baseline. */
export type Shape = { colour: string } & ({ path: string; width?: number } | { text: string; at: Point; size: number });

export interface Sprite {
  at: Point;
  /** Indices into `looks`. Each move in `flips` changes one for the other. */
  before: number;
  after: number;
  flips: number[];
}

export interface Stretch {
  walker: number;
  first: number;
  start: Point;
  moves: string;
  jumps: Record<number, Point>;
  colour: string;
  offset: number;
  width: number;
  words: string;
}

export type Change = [move: number, kind: string, change: number];

export interface Drawing {
  height: number;
  width: number;
  /** Base64 of each cell's index into `palette`; the first is wall. */
  fills: string;
  palette: string[];
  edges: Shape[];
  badges: Shape[];
  sprites: Sprite[];
  looks: Shape[][];
  legend: { meaning: string; look: Shape[] }[];
  lines: { colour: string | null; text: string }[];
  walk: {
    moves: number;
    cell: number;
    radius: number;
    walkers: { start: Point; colour: string }[];
    stretches: Stretch[];
    keys: Change[];
    switches: Change[];
  };
}

export const OFFSETS: Record<string, Point> = { U: [0, -1], D: [0, 1], L: [-1, 0], R: [1, 0] };

/** Remembers what `make` gives for each object, for as long as that lives. */
export function cached<K extends object, V>(make: (key: K) => V): (key: K) => V {
  const known = new WeakMap<K, V>();
  return (key) => {
    if (!known.has(key)) known.set(key, make(key));
    return known.get(key) as V;
  };
}

export const fillsOf = cached((drawing: Drawing) => atob(drawing.fills));

export function isWall(drawing: Drawing, [row, column]: Cell): boolean {
  return fillsOf(drawing).charCodeAt(row * drawing.width + column) === 0;
}

export function cellAt({ walk }: Drawing, [x, y]: Point): Cell {
  return [Math.floor(y / walk.cell), Math.floor(x / walk.cell)];
}

export function centreOf({ walk }: Drawing, [row, column]: Cell): Point {
  return [(column + 0.5) * walk.cell, (row + 0.5) * walk.cell];
}

/** Calls `visit` with each move of a stretch up to a time, and returns where its walker then stands. */
export function follow(stretch: Stretch, cell: number, time: number, visit?: (from: Point, to: Point) => void): Point {
  let from = stretch.start;
  for (let index = 0; index < Math.min(stretch.moves.length, time - stretch.first); index++) {
    const [right, down] = OFFSETS[stretch.moves[index]];
    const to: Point = [from[0] + right * cell, from[1] + down * cell];
    visit?.(from, to);
    from = stretch.jumps[index] ?? to;
  }
  return from;
}

export function walkerPlaces({ walk }: Drawing, time: number): Point[] {
  return walk.walkers.map(({ start }, walker) => {
    const last = walk.stretches.findLast((stretch) => stretch.walker === walker && stretch.first < time);
    return last ? follow(last, walk.cell, time) : start;
  });
}

/** The kinds that are left after the changes up to a time. */
export function tally(changes: Change[], time: number): string {
  const counts = new Map<string, number>();
  for (const [move, kind, change] of changes) {
    if (move <= time) counts.set(kind, (counts.get(kind) ?? 0) + change);
  }
  const held = [...counts].filter(([, count]) => count > 0);
  return held.map(([kind, count]) => (count > 1 ? `${kind} × ${count}` : kind)).join(", ");
}
