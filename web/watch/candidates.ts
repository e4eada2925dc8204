// Ranked placements drawn over a board: a wash of colour for all of them, outlines and labels for the best few.
import { nothing, type SVGTemplateResult, svg } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { filledCells } from "../draw/board";
import { shadeStyle } from "../draw/shades";
import { bounds, type Cell, outline, squares } from "../draw/shapes";
import type { PlacementChoice } from "../engine/types";
import type { Sight } from "./game-view";

export interface PlacementView {
  rows: string[];
  choices: PlacementChoice[];
}

const labelled = 3;
const washSteps = 8;
const tagHeight = 0.86;

/** Each cell takes the shade of the best placement that covers it. */
function wash({ frame, shades }: Sight<PlacementView>): SVGTemplateResult[] {
  const steps = Array.from({ length: washSteps + 1 }, (): Cell[] => []);
  const covered = new Set<string>();
  frame.view.choices.forEach(({ placement }, rank) => {
    for (const cell of placement.cells) {
      if (!covered.has(`${cell}`)) steps[Math.round((shades[rank] ?? 0) * washSteps)]?.push(cell);
      covered.add(`${cell}`);
    }
  });
  return steps.map(
    (cells, step) =>
      svg`<path class="wash shaded" .style=${shadeStyle(step / washSteps)} d=${squares(cells)}></path>`,
  );
}

interface Tag {
  rank: number;
  text: string;
  /** The cell that it points at. */
  anchor: Cell;
  left: number;
  width: number;
  bottom: number;
}

/** Puts each label in the open space above its placement, clear of the stack and of the labels before it. */
function placeTags({ frame, meaning }: Sight<PlacementView>, ranks: number[], top: number): Tag[] {
  const { rows, choices } = frame.view;
  const cellsOf = (rank: number) => choices[rank]?.placement.cells ?? [];
  const obstacles = [...filledCells(rows), ...ranks.flatMap(cellsOf)];
  const tags: Tag[] = [];
  for (const rank of ranks) {
    const others = new Set(
      ranks.filter((other) => other !== rank).flatMap((other) => cellsOf(other).map(String)),
    );
    const own = cellsOf(rank).toSorted(
      (a, b) => Number(others.has(`${a}`)) - Number(others.has(`${b}`)) || b[1] - a[1],
    );
    const anchor = own[0] as Cell;
    const text = meaning.print(choices[rank]?.value ?? 0);
    const width = 1.15 + 0.29 * text.length + (rank >= 9 ? 0.25 : 0);
    const left = Math.max(0.1, Math.min(anchor[0] + 0.5 - width / 2, (rows[0]?.length ?? 0) - width - 0.1));
    const floor = bounds([anchor, ...obstacles.filter(([x]) => x + 1 > left && x < left + width)]).top;
    const clashes = (bottom: number) =>
      tags.some(
        (tag) => Math.abs(tag.bottom - bottom) < 1 && tag.left < left + width && left < tag.left + tag.width,
      );
    let bottom = Math.min(floor + 1.07, top - 1);
    const step = bottom + ranks.length < top ? 1 : -1;
    while (clashes(bottom)) bottom += step;
    tags.push({ rank, text, anchor, left, width, bottom });
  }
  return tags;
}

function drawTag({ rank, text, left, width, bottom }: Tag): SVGTemplateResult {
  const badge = rank >= 9 ? 1.05 : 0.8;
  const middle = -bottom - tagHeight / 2;
  return svg`<rect class="tag" x=${left} y=${-bottom - tagHeight} width=${width} height=${tagHeight} rx="0.2"></rect>
    <rect class="badge" x=${left} y=${-bottom - tagHeight} width=${badge} height=${tagHeight} rx="0.2"></rect>
    <text class="rank" x=${left + badge / 2} y=${middle}>${rank + 1}</text>
    <text x=${left + (badge + width) / 2} y=${middle}>${text}</text>`;
}

/** `top` is the height of the drawing, in rows. */
export function candidates(sight: Sight<PlacementView>, top: number): unknown {
  const { frame, preview, shades, calm } = sight;
  const { choices } = frame.view;
  const ranks = preview === undefined ? [...choices.keys()].slice(0, labelled) : [preview];
  const tags = placeTags(
    sight,
    ranks.filter((rank) => rank < choices.length),
    top,
  ).toReversed();
  const shaded = (rank: number, content: unknown) =>
    svg`<g class="shaded" .style=${shadeStyle(shades[rank])}>${content}</g>`;

  const shapes = tags.map(({ rank }) => {
    const cells = choices[rank]?.placement.cells ?? [];
    if (rank === ranks[0]) return shaded(rank, svg`<path class="chosen" d=${outline(cells, 0.04)}></path>`);
    return shaded(rank, svg`<path class="rival" d=${outline(cells, 0.06 + 0.1 * rank)}></path>`);
  });
  const leaders = tags.map(
    ({ anchor: [x, y], bottom }) =>
      svg`<path class="leader" d="M${x + 0.5} ${-y - 0.5}V${-bottom}"></path>
      <circle class="pin" cx=${x + 0.5} cy=${-y - 0.5} r="0.1"></circle>`,
  );
  const drawing = svg`<g class=${calm ? "arriving" : ""}>${preview === undefined ? wash(sight) : nothing}
    ${shapes.toReversed()}${leaders}${tags.map((tag) => shaded(tag.rank, drawTag(tag)))}</g>`;
  return calm ? keyed(frame.move, drawing) : drawing;
}
