// What the views inside <afterstate-demo> have in common.
import { LitElement } from "lit";
import { Stopped } from "../engine/spawn";
import type { Source } from "./sources";

export type Mode = "watch" | "play" | "train";

export interface Use {
  source: Source;
  mode: Mode;
}

/** A view draws into the element's one shadow root, and so shares its styles. */
export class Part extends LitElement {
  protected override createRenderRoot(): HTMLElement {
    return this;
  }

  /** Asks the element to open a model and then show this mode. */
  protected use(source: Source, mode: Mode): void {
    this.dispatchEvent(new CustomEvent<Use>("use", { detail: { source, mode }, bubbles: true }));
  }

  /** Passes a failure up to the element, which shows it. */
  protected readonly report = (error: unknown): void => {
    if (!(error instanceof Stopped))
      this.dispatchEvent(new CustomEvent("problem", { detail: error, bubbles: true }));
  };
}

/** The engine's messages are written to follow a file's name; this makes one stand alone. */
export function sentence(error: unknown): string {
  const text = error instanceof Error ? error.message : String(error);
  const opened = /^[a-z]+ /.test(text) ? text.replace(/^./, (letter) => letter.toUpperCase()) : text;
  return /[.?]$/.test(opened) ? opened : `${opened}.`;
}

export const fieldOf = (event: Event): HTMLInputElement => event.currentTarget as HTMLInputElement;
