// A board of any size as SVG, with whatever a view draws over its stack.
import { html, type SVGTemplateResult, svg, type TemplateResult } from "lit";
import { type Cell, gridLines, squares } from "./shapes";

export interface Scene {
  /** Lowest first; `.` is an empty cell. */
  rows: readonly string[];
  /** The rows that the game is played in. */
  height: number;
  /** Rows shown above those, where pieces spawn. */
  headroom?: number;
  /** Colours each cell by the piece that it came from. */
  painted?: boolean;
  /** For people who cannot see it. */
  label: string;
}

export function filledCells(rows: readonly string[], wanted = (mark: string) => mark !== "."): Cell[] {
  return rows.flatMap((row, y) => [...row].flatMap((mark, x): Cell[] => (wanted(mark) ? [[x, y]] : [])));
}

function stack({ rows, painted }: Scene): SVGTemplateResult | SVGTemplateResult[] {
  if (!painted) return svg`<path class="stack" d=${squares(filledCells(rows))}></path>`;
  return [..."IOTLJSZG"].map((piece) => {
    const cells = filledCells(rows, (mark) => mark === piece);
    return svg`<path class="stack" data-piece=${piece} d=${squares(cells)}></path>`;
  });
}

export function board(scene: Scene, ...layers: unknown[]): TemplateResult {
  const { rows, height, headroom = 0, label } = scene;
  const width = rows[0]?.length ?? 0;
  const top = height + headroom;
  return html`<svg class="board" viewBox="0 ${-top} ${width} ${top}" role="img" aria-label=${label}>
    <rect class="well" y=${-height} width=${width} height=${height}></rect>
    <path class="grid" d=${gridLines(width, height)}></path>
    ${stack(scene)}${layers}
  </svg>`;
}
