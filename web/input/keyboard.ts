// Key events to buttons, and key codes to names.
import { type Button, buttons } from "./buttons";
import type { Bindings } from "./controls";

/** A chord with Ctrl, Alt or Meta belongs to the browser or the system, never to the game. */
export function isChord(event: KeyboardEvent): boolean {
  return event.ctrlKey || event.altKey || event.metaKey;
}

export function buttonFor(event: KeyboardEvent, bindings: Bindings): Button | undefined {
  return isChord(event) ? undefined : buttons.find((button) => bindings[button].includes(event.code));
}

const printedNames = new Map([
  ["ArrowLeft", "←"],
  ["ArrowRight", "→"],
  ["ArrowUp", "↑"],
  ["ArrowDown", "↓"],
  ["Escape", "Esc"],
  ["ShiftLeft", "Shift"],
  ["ShiftRight", "Right Shift"],
]);

interface LayoutReader {
  keyboard?: { getLayoutMap(): Promise<Map<string, string>> };
}

/** Learns what is printed on this keyboard's keys, in browsers that tell. */
export async function learnLayout(): Promise<void> {
  const layout = await (navigator as LayoutReader).keyboard?.getLayoutMap().catch(() => undefined);
  for (const [code, printed] of layout ?? []) printedNames.set(code, printed.toUpperCase());
}

export function keyName(code: string): string {
  return printedNames.get(code) ?? code.replace(/^(Key|Digit)/, "");
}
