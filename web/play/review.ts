// After a game: the visitor's costliest moves, each beside what the agent would have done.
import { html, nothing, svg, type TemplateResult } from "lit";
import { board } from "../draw/board";
import { decimal } from "../draw/numbers";
import { modernRows } from "../draw/playfield";
import { outline } from "../draw/shapes";
import type { Agent } from "../engine/agent";
import type { Move, PlacementChoice, Position, Skill } from "../engine/types";
import { meaningOf } from "../watch/meaning";

interface Verdict {
  number: number;
  position: Position;
  played: PlacementChoice;
  best: PlacementChoice;
  cost: number;
}

const shown = 4;

export class Review {
  private verdicts: Verdict[] = [];
  private judged = 0;
  private agreed = 0;
  private cancelled = false;

  constructor(
    private readonly agent: Agent,
    private readonly moves: Move[],
  ) {}

  async run(skill: Skill | undefined, changed: () => void): Promise<void> {
    for (const { position, placement } of this.moves) {
      const choices = await this.agent.ask((thinker) =>
        thinker.rank({ seed: 0, position, options: skill?.options }),
      );
      if (this.cancelled) return;
      const [best] = choices;
      const played = choices.find((choice) => JSON.stringify(choice.placement) === JSON.stringify(placement));
      this.judged++;
      if (best && played && played.value < best.value) {
        const verdict = { number: this.judged, position, played, best, cost: best.value - played.value };
        this.verdicts = [...this.verdicts, verdict].sort((a, b) => b.cost - a.cost).slice(0, shown);
      } else if (played) {
        this.agreed++;
      }
      changed();
    }
  }

  cancel(): void {
    this.cancelled = true;
  }

  render(): TemplateResult {
    const done = this.judged === this.moves.length;
    const unit = meaningOf(this.agent.info).title;
    return html`<div class="card review" aria-busy=${!done}>
      <h3>Your costliest moves</h3>
      <p class="note">${
        done
          ? `You matched the agent on ${this.agreed} of ${this.judged} moves. A move's cost is how far its ${unit} fell short of the best.`
          : `Reviewing move ${this.judged + 1} of ${this.moves.length}…`
      }</p>
      <ol>${done ? this.verdicts.map(verdictView) : nothing}</ol>
    </div>`;
  }
}

function verdictView({ number, position, played, best, cost }: Verdict): TemplateResult {
  const rows = [...position.board.split(/\s+/).filter(Boolean).toReversed(), ".".repeat(10)];
  const side = (who: string, { placement, hold }: PlacementChoice, shade: number) =>
    html`<figure class="shaded" .style=${`--shade:${shade}`}>
      ${board(
        { rows, ...modernRows, label: `${who}: the ${placement.piece} piece in column ${placement.x + 1}` },
        svg`<path class="chosen" d=${outline(placement.cells, 0.04)}></path>`,
      )}
      <figcaption class="note">${who}${hold ? ", by hold" : ""}</figcaption>
    </figure>`;
  return html`<li>
    <p><strong>Move ${number}</strong> cost <span class="cost">${decimal(cost)}</span></p>
    <div class="pair">${side("You", played, 0)}${side("Agent", best, 1)}</div>
  </li>`;
}
