// A recipe's settings as a flat list that a form can edit.
import type { Recipe } from "../engine/types";

export interface Setting {
  /** A path such as `rewards.death`, as `--set` takes it. */
  key: string;
  value: unknown;
}

export function leaves(object: unknown, prefix = ""): Setting[] {
  if (typeof object !== "object" || object === null) return [];
  return Object.entries(object).flatMap(([name, value]) =>
    typeof value === "object" && value !== null && !Array.isArray(value)
      ? leaves(value, `${prefix}${name}.`)
      : [{ key: prefix + name, value }],
  );
}

export function withSetting(recipe: Recipe, key: string, value: unknown): Recipe {
  const copy = structuredClone(recipe);
  const path = key.split(".");
  let object: Record<string, unknown> = copy;
  for (const name of path.slice(0, -1)) {
    object[name] ??= {};
    object = object[name] as Record<string, unknown>;
  }
  object[path.at(-1) as string] = value;
  return copy;
}

/** A setting as it is typed: a list has no brackets. */
export const toText = (value: unknown): string => (Array.isArray(value) ? value.join(", ") : String(value));

/** Reads what was typed as the same kind of value as before. What is not one stays text, for the engine to refuse. */
export function fromText(text: string, before: unknown): unknown {
  if (typeof before === "string") return text;
  try {
    return JSON.parse(Array.isArray(before) ? `[${text}]` : text);
  } catch {
    return text;
  }
}
