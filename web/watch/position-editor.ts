// Editing the board and the pieces. Every change is put to the agent at once.
import { html, nothing, type TemplateResult } from "lit";
import { modernRows } from "../draw/playfield";
import type { Cell } from "../draw/shapes";
import { fieldOf, sentence } from "../element/part";
import type { Position } from "../engine/types";
import { isChord } from "../input/keyboard";

const width = 10;
const { height } = modernRows;
const moves: Record<string, Cell> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
const within = (value: number, size: number): number => Math.max(0, Math.min(size - 1, Math.floor(value)));

export class PositionEditor {
  private cursor: Cell = [0, 0];
  /** While a pointer is down, whether it fills or erases. */
  private brush?: boolean;
  private message = "";
  private code = "";
  /** One question is on its way at a time; edits made meanwhile go in the next. */
  private asking = false;

  /** `ask` resolves to the engine's complaint about the position, if it has one. */
  constructor(
    private position: Position,
    private readonly ask: (position: Position) => Promise<string>,
    private readonly changed: () => void,
  ) {}

  private get rows(): string[] {
    const rows = this.position.board.split(/\s+/).filter(Boolean).toReversed();
    return Array.from({ length: Math.max(height, rows.length) }, (_, y) => rows[y] ?? ".".repeat(width));
  }

  private filled([x, y]: Cell): boolean {
    return this.rows[y]?.[x] === "#";
  }

  private paint([x, y]: Cell, fill: boolean): void {
    if (this.filled([x, y]) === fill) return;
    const rows = this.rows.map((row, at) => (at === y ? [...row].with(x, fill ? "#" : ".").join("") : row));
    void this.edit({ board: rows.toReversed().join("\n") });
  }

  private async edit(changes: Partial<Position>): Promise<void> {
    // An edited position has no history, so the streak and what is left in the bag are dropped.
    const { board, queue, hold, pending } = { ...this.position, ...changes };
    this.position = { board, queue, hold, pending };
    this.code = "";
    if (this.asking) return;
    this.asking = true;
    for (let asked: Position | undefined; asked !== this.position; ) {
      asked = this.position;
      this.message = await this.ask(asked);
    }
    this.asking = false;
    this.changed();
  }

  private point(event: PointerEvent): void {
    const surface = event.currentTarget as HTMLElement;
    const box = surface.getBoundingClientRect();
    const cell: Cell = [
      within(((event.clientX - box.left) / box.width) * width, width),
      within(((box.bottom - event.clientY) / box.height) * height, height),
    ];
    if (event.type === "pointerdown") {
      surface.setPointerCapture(event.pointerId);
      this.brush = !this.filled(cell);
    }
    if (this.brush === undefined) return;
    this.cursor = cell;
    this.paint(cell, this.brush);
  }

  private press(event: KeyboardEvent): void {
    const move = moves[event.code];
    if (isChord(event) || !(move || event.code === "Space" || event.code === "Enter")) return;
    event.preventDefault();
    if (move)
      this.cursor = [within(this.cursor[0] + move[0], width), within(this.cursor[1] + move[1], height)];
    else this.paint(this.cursor, !this.filled(this.cursor));
    this.changed();
  }

  private async paste(text: string): Promise<void> {
    try {
      const pasted = (await import("./fumen")).fromFumen(text);
      await this.edit({ ...pasted, queue: pasted.queue || this.position.queue, pending: 0 });
    } catch (error) {
      this.message = sentence(error);
    }
    this.code = text;
    this.changed();
  }

  private async copy(): Promise<void> {
    this.code = (await import("./fumen")).toFumen(this.position);
    this.changed();
    try {
      await navigator.clipboard.writeText(this.code);
      this.message = "Copied.";
    } catch {
      this.message = "This page may not use the clipboard. Copy the code from its box.";
    }
    this.changed();
  }

  /** Goes over the board. */
  overlay(): TemplateResult {
    const [x, y] = this.cursor;
    const point = (event: PointerEvent) => this.point(event);
    const lift = () => {
      this.brush = undefined;
    };
    return html`<div class="playfield over"><div class="easel" tabindex="0" role="application" .style=${`--x:${x};--y:${y}`}
      aria-label="Board editor. Arrow keys move, and Space fills or clears a cell."
      @pointerdown=${point} @pointermove=${point} @lostpointercapture=${lift}
      @keydown=${(event: KeyboardEvent) => this.press(event)}>
      <span class="unseen" aria-live="polite">Column ${x + 1}, row ${y + 1}, ${this.filled(this.cursor) ? "filled" : "empty"}</span>
    </div></div>`;
  }

  card(): TemplateResult {
    const { queue, hold, pending } = this.position;
    const letters = (name: "queue" | "hold") => (event: Event) =>
      this.edit({ [name]: fieldOf(event).value.toUpperCase() });
    return html`<div class="card editor">
      <h3>Ask about a position</h3>
      <p class="note">Draw on the board; it answers as you go. The seed supplies any pieces after your queue.</p>
      <div class="row">
        <label class="field"><span>Queue</span><input type="text" size="8" maxlength="100" spellcheck="false"
          autocapitalize="characters" .value=${queue} @input=${letters("queue")} /></label>
        <label class="field"><span>Hold</span><input type="text" size="1" maxlength="1" spellcheck="false"
          autocapitalize="characters" .value=${hold} @input=${letters("hold")} /></label>
        <label class="field"><span>Garbage</span><input type="number" min="0" max="40" .value=${String(pending)}
          @input=${(event: Event) => this.edit({ pending: Number(fieldOf(event).value) })} /></label>
        <button @click=${() => this.edit({ board: "" })}>Clear board</button>
      </div>
      <div class="row">
        <label class="field fumen"><span>Fumen</span><input type="text" placeholder="Paste v115@…" spellcheck="false"
          .value=${this.code} @change=${(event: Event) => this.paste(fieldOf(event).value)} /></label>
        <button @click=${() => this.copy()}>Copy</button>
      </div>
      <p class="note" role="status">${this.message || nothing}</p>
    </div>`;
  }
}
