// The game's buttons, and the record of which are held, whatever device holds them.

export const buttonNames = {
  left: "Move left",
  right: "Move right",
  soft_drop: "Soft drop",
  hard_drop: "Hard drop",
  clockwise: "Turn clockwise",
  anticlockwise: "Turn anticlockwise",
  hold: "Hold",
  hint: "Hint",
  pause: "Pause",
  restart: "Restart",
} as const;

export type Button = keyof typeof buttonNames;
export const buttons = Object.keys(buttonNames) as Button[];

/** Hears each change of a button. `time` is on the clock of `performance.now()`. */
export type ButtonListener = (button: Button, down: boolean, time: number) => void;

/** Merges keys, fingers and gamepads: a button is down from its first holder's press to its last one's release. */
export class HeldButtons {
  private readonly holders = new Map<string, Button>();

  constructor(private readonly listener: ButtonListener) {}

  press(holder: string, button: Button, time: number): void {
    if (this.holders.has(holder)) return;
    const wasDown = this.isDown(button);
    this.holders.set(holder, button);
    if (!wasDown) this.listener(button, true, time);
  }

  release(holder: string, time: number): void {
    const button = this.holders.get(holder);
    if (!button) return;
    this.holders.delete(holder);
    if (!this.isDown(button)) this.listener(button, false, time);
  }

  tap(button: Button, time: number): void {
    this.press("tap", button, time);
    this.release("tap", time);
  }

  releaseAll(time: number): void {
    for (const holder of [...this.holders.keys()]) this.release(holder, time);
  }

  isDown(button: Button): boolean {
    return [...this.holders.values()].includes(button);
  }
}
