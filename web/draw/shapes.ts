// SVG paths for cells. A cell is one unit square; y is negated, because the game's y runs upwards.

export type Cell = readonly [x: number, y: number];

/** Separate squares, each `gap` smaller than its cell on every side. */
export function squares(cells: Iterable<Cell>, gap = 0.04): string {
  const side = 1 - 2 * gap;
  let path = "";
  for (const [x, y] of cells) path += `M${x + gap} ${-y - 1 + gap}h${side}v${side}h${-side}z`;
  return path;
}

const headings: Cell[] = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

/** The border of one connected shape, drawn `inset` inside it. */
export function outline(cells: readonly Cell[], inset: number): string {
  const has = (x: number, y: number) => cells.some((cell) => cell[0] === x && cell[1] === y);
  const start = cells.toSorted((a, b) => a[1] - b[1] || a[0] - b[0])[0];
  if (!start) return "";

  // Walk the grid's corners anticlockwise, with the shape always on the left.
  let [x, y] = start;
  let heading = 0;
  const points: string[] = [];
  do {
    const [dx, dy] = headings[heading] as Cell;
    x += dx;
    y += dy;
    const ahead = (side: number) =>
      has(Math.floor(x + (dx - side * dy) / 2), Math.floor(y + (dy + side * dx) / 2));
    const turn = !ahead(1) ? 1 : ahead(-1) ? 3 : 0;
    if (turn === 0) continue;
    heading = (heading + turn) % 4;
    const [nextX, nextY] = headings[heading] as Cell;
    points.push(`${x - (dy + nextY) * inset} ${-(y + (dx + nextX) * inset)}`);
  } while (x !== start[0] || y !== start[1]);
  return `M${points.join("L")}z`;
}

export interface Bounds {
  left: number;
  right: number;
  bottom: number;
  top: number;
}

/** The edges of the smallest box around the cells. */
export function bounds(cells: readonly Cell[]): Bounds {
  const xs = cells.map((cell) => cell[0]);
  const ys = cells.map((cell) => cell[1]);
  return {
    left: Math.min(...xs),
    right: Math.max(...xs) + 1,
    bottom: Math.min(...ys),
    top: Math.max(...ys) + 1,
  };
}

export function gridLines(width: number, height: number): string {
  let path = "";
  for (let x = 1; x < width; x++) path += `M${x} 0v${-height}`;
  for (let y = 1; y < height; y++) path += `M0 ${-y}h${width}`;
  return path;
}
