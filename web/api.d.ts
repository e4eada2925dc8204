/** <afterstate-demo>. Each property is also an attribute of the same name. */
export interface AfterstateDemoElement extends HTMLElement {
  /** A shipped model's name, or the address of a JSON or ONNX file. */
  model: string;
  /** For an ONNX file with none of our metadata, when more than one encoder fits it. */
  encoder?: string;
  mode: "watch" | "play" | "train";
  /** Fixes the pieces. Without it, each game gets its own. */
  seed?: string;
  /** A fumen code for Watch to start from. */
  position?: string;
  /** Moves a second, `max`, or `0` to start paused. */
  speed?: string;
  /** `light` or `dark`. Without it, the visitor's last choice or their system's. */
  theme?: string;
  /** What to show around the board, from `bar intro controls options record setup card`. All, by default. */
  panels?: string;
  /** The address of a run folder, to follow native training. */
  run?: string;

  /** Opens a model or a replay. A failure is reported as `afterstate-error`, and changes nothing. */
  openFile(file: File): Promise<void>;
  /** These three act on Watch. A negative count steps back. */
  pause(): void;
  resume(): void;
  step(moves?: number): void;
}

export interface AfterstateEvents {
  /** A model has taken over. */
  "afterstate-load": { name: string; game: "modern" | "classic" | "mini" | "keys" };
  /** Watch shows a position. At speed, not every move is shown. `values` are its choices', best first. */
  "afterstate-move": { move: number; values: number[]; lines: number; score: number; over: boolean };
  /** The visitor's real-time game is over. `won` is null alone, or in a draw. */
  "afterstate-result": { won: boolean | null; lines: number; score: number };
  "afterstate-error": { message: string };
}

type AfterstateEventMap = { [Name in keyof AfterstateEvents]: CustomEvent<AfterstateEvents[Name]> };

declare global {
  interface HTMLElementTagNameMap {
    "afterstate-demo": AfterstateDemoElement;
  }
  interface HTMLElementEventMap extends AfterstateEventMap {}
}
