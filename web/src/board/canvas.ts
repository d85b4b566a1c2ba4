// Puts a drawing on a canvas.

import { type Cell, cached, type Drawing, fillsOf, follow, type Point, type Shape, walkerPlaces } from "./drawing";

export type Context = CanvasRenderingContext2D;

/** A point of the drawing is shown at `point * scale + (x, y)`. */
export interface Camera {
  scale: number;
  x: number;
  y: number;
}

export interface Layers {
  /** The move that is shown. Without it, the whole route lies over the maze as it is at the start. */
  time?: number;
  /** Whether things may become too small to read. */
  isMiniature?: boolean;
  /** These draw in cells: the first beneath the maze's things, the second above all. */
  under?(context: Context): void;
  over?(context: Context): void;
}

const TENTH = 0.1;
/** In smaller cells than this, a route is pixels and not a line. */
const LEAST_CELL_FOR_TRAILS = 5;
const LEAST_CELL_FOR_LINES = 12;
/** Icons at the border reach a little past it. */
const PADDING = 4;
/** As long as a maze has few things, they are kept this large. */
const LEAST_ICON = 13;
const FEW_SPRITES = 120;

const pathOf = cached((shape: { path: string }) => new Path2D(shape.path));

/** A colour as one pixel of `ImageData`. */
function pixelOf(colour: string): number {
  const bytes = [1, 3, 5].map((index) => Number.parseInt(colour.slice(index, index + 2), 16));
  return new Uint32Array(Uint8Array.of(...bytes, 255).buffer)[0];
}

function bitmap({ width, height }: Drawing, fill: (pixels: Uint32Array) => void): HTMLCanvasElement {
  const image = new ImageData(width, height);
  fill(new Uint32Array(image.data.buffer));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

const groundOf = cached((drawing: Drawing) =>
  bitmap(drawing, (pixels) => {
    const [fills, palette] = [fillsOf(drawing), drawing.palette.map(pixelOf)];
    for (let cell = 0; cell < pixels.length; cell++) pixels[cell] = palette[fills.charCodeAt(cell)];
  }),
);

function routeBitmap(drawing: Drawing, time: number): HTMLCanvasElement {
  const { cell, stretches } = drawing.walk;
  return bitmap(drawing, (pixels) => {
    for (const stretch of stretches) {
      const pixel = pixelOf(stretch.colour);
      follow(stretch, cell, time, (_, [x, y]) => {
        pixels[Math.floor(y / cell) * drawing.width + Math.floor(x / cell)] = pixel;
      });
    }
  });
}

const wholeRouteOf = cached((drawing: Drawing) => routeBitmap(drawing, Infinity));

export function drawLook(context: Context, look: Shape[], [x, y]: Point = [0, 0], size = 1): void {
  context.save();
  context.transform(size * TENTH, 0, 0, size * TENTH, x, y);
  for (const shape of look) {
    context.fillStyle = context.strokeStyle = shape.colour;
    if ("text" in shape) {
      context.font = `bold ${shape.size}px ui-monospace, Menlo, Consolas, monospace`;
      context.textAlign = "center";
      context.fillText(shape.text, ...shape.at);
    } else if (shape.width) {
      context.lineWidth = shape.width;
      context.stroke(pathOf(shape));
    } else {
      context.fill(pathOf(shape));
    }
  }
  context.restore();
}

/** Clears a canvas, and gives it the screen's own pixels. Lengths are then those of CSS. */
export function prepare(canvas: HTMLCanvasElement): Context {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d") as Context;
  context.resetTransform();
  context.clearRect(0, 0, width, height);
  context.scale(devicePixelRatio, devicePixelRatio);
  context.lineCap = context.lineJoin = "round";
  return context;
}

/** In cells, how far the names of a game's maps reach above its first row. */
const headroomOf = cached(({ edges, badges, walk }: Drawing) => {
  const higher = (top: number, shape: Shape) => ("text" in shape ? Math.max(top, shape.size - shape.at[1]) : top);
  return (badges.reduce(higher, edges.reduce(higher, 0)) * TENTH) / walk.cell;
});

/** The camera that shows all of a drawing in the middle of a canvas. */
export function fit(canvas: HTMLCanvasElement, drawing: Drawing, largestCell = 64): Camera {
  const headroom = headroomOf(drawing);
  const cell = Math.min(
    largestCell,
    (canvas.clientWidth - 2 * PADDING) / drawing.width,
    (canvas.clientHeight - 2 * PADDING) / (drawing.height + headroom),
  );
  const [x, y] = [canvas.clientWidth - cell * drawing.width, canvas.clientHeight - cell * drawing.height];
  return { scale: cell / drawing.walk.cell, x: x / 2, y: (y + cell * headroom) / 2 };
}

export function draw(canvas: HTMLCanvasElement, drawing: Drawing, camera: Camera, layers: Layers): void {
  const [context, { cell, moves }, { time }] = [prepare(canvas), drawing.walk, layers];
  const shownCell = cell * camera.scale;
  const margin = Math.max(shownCell, LEAST_ICON);
  const [right, bottom] = [canvas.clientWidth + margin, canvas.clientHeight + margin];
  const isVisible = (point: Point) => {
    const [x, y] = [point[0] * camera.scale + camera.x, point[1] * camera.scale + camera.y];
    return x > -margin && y > -margin && x < right && y < bottom;
  };
  const inCells = (paint?: (context: Context) => void) => {
    context.save();
    context.scale(cell, cell);
    paint?.(context);
    context.restore();
  };
  context.transform(camera.scale, 0, 0, camera.scale, camera.x, camera.y);
  context.imageSmoothingEnabled = shownCell * devicePixelRatio < 2;
  context.imageSmoothingQuality = "high";
  inCells(() => context.drawImage(groundOf(drawing), 0, 0));
  if (shownCell < LEAST_CELL_FOR_TRAILS && moves > 0) {
    // Pale walls let a route of single pixels stand out.
    context.fillStyle = "#fff8";
    inCells(() => context.fillRect(0, 0, drawing.width, drawing.height));
  }
  inCells(layers.under);
  if (shownCell >= LEAST_CELL_FOR_LINES && !layers.isMiniature) inCells(() => drawLines(context, drawing, shownCell));
  drawLook(context, drawing.edges);
  if (shownCell >= LEAST_CELL_FOR_TRAILS) {
    drawTrails(context, drawing, time ?? moves, isVisible);
  } else if (moves > 0) {
    inCells(() => context.drawImage(time === undefined ? wholeRouteOf(drawing) : routeBitmap(drawing, time), 0, 0));
  }
  const enlarged = layers.isMiniature ? 1 : Math.max(1, LEAST_ICON / shownCell);
  for (const sprite of drawing.sprites.filter(({ at }) => isVisible(at))) {
    const hasFlipped = time !== undefined && sprite.flips.filter((flip) => flip <= time).length % 2 === 1;
    const look = drawing.looks[hasFlipped ? sprite.after : sprite.before];
    drawLook(context, look, sprite.at, drawing.sprites.length <= FEW_SPRITES ? enlarged : 1);
  }
  if (time === undefined) drawLook(context, drawing.badges);
  else drawWalkers(context, drawing, time, enlarged);
  inCells(layers.over);
}

/** Faint lines between the cells, so that open floor can be counted. */
function drawLines(context: Context, { height, width }: Drawing, shownCell: number): void {
  context.fillStyle = "#3c44521c";
  for (let row = 1; row < height; row++) context.fillRect(0, row, width, 1 / shownCell);
  for (let column = 1; column < width; column++) context.fillRect(column, 0, 1 / shownCell, height);
}

function drawTrails(context: Context, { walk }: Drawing, time: number, isVisible: (point: Point) => boolean): void {
  for (const stretch of walk.stretches) {
    const { offset } = stretch;
    let pen: Point | undefined;
    context.beginPath();
    follow(stretch, walk.cell, time, (from, to) => {
      if (!isVisible(to)) return;
      if (pen !== from) context.moveTo(from[0] + offset, from[1] + offset);
      context.lineTo(to[0] + offset, to[1] + offset);
      pen = to;
    });
    context.strokeStyle = stretch.colour;
    context.lineWidth = stretch.width;
    context.stroke();
  }
}

function drawWalkers(context: Context, drawing: Drawing, time: number, size: number): void {
  const radius = drawing.walk.radius * size;
  for (const [walker, [x, y]] of walkerPlaces(drawing, time).entries()) {
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    context.fillStyle = drawing.walk.walkers[walker].colour;
    context.fill();
    context.strokeStyle = "#fff";
    context.lineWidth = radius / 3;
    context.stroke();
  }
}

/** A frame around a cell that shows on any ground, for a context that draws in cells. */
export function outline(context: Context, [row, column]: Cell, colour: string): void {
  const width = Math.max(0.1, (2 * devicePixelRatio) / context.getTransform().a);
  for (const [style, share] of [["#fff", 2] as const, [colour, 1] as const]) {
    context.strokeStyle = style;
    context.lineWidth = width * share;
    context.strokeRect(column, row, 1, 1);
  }
}
