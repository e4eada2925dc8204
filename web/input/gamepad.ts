// Gamepads in the standard mapping. They send no events, so they are read once a frame.
import type { Button, HeldButtons } from "./buttons";

const mapping: [index: number, button: Button][] = [
  [14, "left"],
  [15, "right"],
  [13, "soft_drop"],
  [12, "hard_drop"],
  [0, "anticlockwise"],
  [1, "clockwise"],
  [2, "clockwise"],
  [3, "hint"],
  [4, "hold"],
  [5, "hold"],
  [8, "restart"],
  [9, "pause"],
];

const stick: [axis: number, sign: number, button: Button][] = [
  [0, -1, "left"],
  [0, 1, "right"],
  [1, 1, "soft_drop"],
];
const deadZone = 0.6;

function connected(): Gamepad[] {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    return []; // Insecure pages and some iframes may not read gamepads.
  }
}

/** Reports changes only, so a button held through a pause or a restart does not press again. */
export class Gamepads {
  private readonly down = new Set<string>();

  poll(held: HeldButtons, time: number): void {
    const now = new Map<string, Button>();
    for (const pad of connected()) {
      for (const [index, button] of mapping) {
        if (pad.buttons[index]?.pressed) now.set(`pad ${pad.index} button ${index}`, button);
      }
      for (const [axis, sign, button] of stick) {
        if ((pad.axes[axis] ?? 0) * sign > deadZone) now.set(`pad ${pad.index} stick ${button}`, button);
      }
    }
    for (const holder of this.down) {
      if (now.has(holder)) continue;
      this.down.delete(holder);
      held.release(holder, time);
    }
    for (const [holder, button] of now) {
      if (this.down.has(holder)) continue;
      this.down.add(holder);
      held.press(holder, button, time);
    }
  }
}
