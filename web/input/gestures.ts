// One thumb on the board: drag to move, tap to turn, pull down to soft-drop, flick down to drop, flick up to hold.
import type { HeldButtons } from "./buttons";

/** Distances in CSS pixels, times in milliseconds. */
const columnStep = 22;
const tapReach = 10;
const flickReach = 44;
const flickTime = 250;

interface Stroke {
  pointer: number;
  startX: number;
  startY: number;
  startTime: number;
  /** Columns moved so far; negative to the left. */
  columns: number;
}

export class Gestures {
  private stroke?: Stroke;

  constructor(private readonly held: HeldButtons) {}

  handleEvent(event: PointerEvent): void {
    if (event.pointerType === "mouse") return;
    const time = event.timeStamp;
    if (event.type === "pointerdown") {
      this.stroke = {
        pointer: event.pointerId,
        startX: event.clientX,
        startY: event.clientY,
        startTime: time,
        columns: 0,
      };
      return;
    }
    const stroke = this.stroke;
    if (stroke?.pointer !== event.pointerId) return;
    const across = event.clientX - stroke.startX;
    const down = event.clientY - stroke.startY;
    const quick = time - stroke.startTime < flickTime;
    // A flick is never quite straight, so it must not also shift the piece.
    const vertical = stroke.columns === 0 && Math.abs(down) > Math.abs(across);

    if (event.type === "pointermove") {
      if (!(vertical && quick)) this.shift(stroke, Math.trunc(across / columnStep), time);
      if (down > flickReach && !quick) this.held.press("stroke", "soft_drop", time);
      else this.held.release("stroke", time);
      return;
    }
    this.stroke = undefined;
    this.held.release("stroke", time);
    if (event.type !== "pointerup" || stroke.columns !== 0) return;
    if (Math.hypot(across, down) < tapReach) this.held.tap("clockwise", time);
    else if (vertical && down < -flickReach) this.held.tap("hold", time);
    else if (vertical && down > flickReach && quick) this.held.tap("hard_drop", time);
  }

  private shift(stroke: Stroke, columns: number, time: number): void {
    while (stroke.columns !== columns) {
      const step = Math.sign(columns - stroke.columns);
      this.held.tap(step < 0 ? "left" : "right", time);
      stroke.columns += step;
    }
  }
}
