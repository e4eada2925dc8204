// The visitor's handling and key bindings, with their defaults, limits and storage.
import { recall, remember } from "../storage/preferences";
import { type Button, buttons } from "./buttons";

export const handlingSettings = {
  delay: { label: "Auto-repeat delay", max: 400, initial: 150, help: "before a held key starts to repeat" },
  rate: {
    label: "Auto-repeat rate",
    max: 120,
    initial: 30,
    help: "between repeats; 0 goes straight to the wall",
  },
  softDrop: { label: "Soft drop", max: 120, initial: 30, help: "for each row; 0 goes straight to the floor" },
} as const;

/** Milliseconds for each of the settings above. */
export type Handling = Record<keyof typeof handlingSettings, number>;

/** Physical key codes, so the defaults sit in the same place on every keyboard layout. */
export type Bindings = Record<Button, string[]>;

export interface Controls {
  handling: Handling;
  bindings: Bindings;
}

export const handlingNames = Object.keys(handlingSettings) as (keyof Handling)[];

export function defaultControls(): Controls {
  return {
    handling: Object.fromEntries(
      handlingNames.map((name) => [name, handlingSettings[name].initial]),
    ) as Handling,
    bindings: {
      left: ["ArrowLeft"],
      right: ["ArrowRight"],
      soft_drop: ["ArrowDown"],
      hard_drop: ["Space"],
      clockwise: ["ArrowUp", "KeyX"],
      anticlockwise: ["KeyZ"],
      hold: ["KeyC", "ShiftLeft"],
      hint: ["KeyH"],
      pause: ["Escape", "KeyP"],
      restart: ["KeyR"],
    },
  };
}

/** The saved controls, with the default in place of any that is missing or out of range. */
export function loadControls(): Controls {
  const controls = defaultControls();
  const saved = recall("controls") as Partial<Controls> | undefined;
  for (const name of handlingNames) {
    const value = saved?.handling?.[name] ?? -1;
    if (Number.isInteger(value) && value >= 0 && value <= handlingSettings[name].max)
      controls.handling[name] = value;
  }
  for (const button of buttons) {
    const codes = saved?.bindings?.[button];
    if (Array.isArray(codes) && codes.every((code) => typeof code === "string"))
      controls.bindings[button] = codes;
  }
  return controls;
}

export function saveControls(controls: Controls): void {
  remember("controls", controls);
}

/** Makes `code` the key for `button`. A button that this leaves with no key gets the old ones in exchange. */
export function rebind(bindings: Bindings, button: Button, code: string): Bindings {
  const freed = bindings[button].filter((other) => other !== code);
  const result = { ...bindings };
  for (const other of buttons) {
    const kept = bindings[other].filter((key) => key !== code);
    result[other] = kept.length > 0 ? kept : freed;
  }
  result[button] = [code];
  return result;
}
