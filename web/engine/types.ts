// The shapes of the JSON that the engine writes. The C++ function behind each one documents its fields.
import type { Cell } from "../draw/shapes";

export type GameName = "modern" | "classic" | "mini" | "keys";

export interface PlayOptions {
  max_lines: number;
  max_pieces: number;
  height: number;
  scoring: string;
  previews: number;
  width: number;
}

export interface Output {
  meaning: "q" | "value" | "score" | "log_risk";
  discount: number;
  rewards?: { lines: number[]; attack: number; t_spin: number; quad_run: number; death: number };
}

/** A model's document, without its network. */
export interface ModelInfo {
  name: string;
  description: string;
  game: GameName;
  encoder: string;
  output: Output;
  play: PlayOptions;
  /** Whatever the file says about its origin. The engine does not check it, so neither may it be trusted. */
  training?: Record<string, unknown>;
  parameters?: number;
  runtime: "engine" | "onnx";
}

export interface Placement {
  piece: string;
  rotation: string;
  x: number;
  y: number;
  spin: string;
  cells: Cell[];
}

/** What an agent is given in the modern game. */
export interface Position {
  /** Rows of `.` and `#`, top row first. */
  board: string;
  queue: string;
  hold: string;
  hold_used?: boolean;
  combo?: number;
  back_to_back?: boolean;
  pending: number;
}

export interface Totals {
  pieces: number;
  lines: number;
  score: number;
  attack: number;
  quads: number;
}

export interface Choice {
  value: number;
}

export interface PlacementChoice extends Choice {
  placement: Placement;
  fatal?: boolean;
  lines: number;
  hold?: boolean;
  clear?: string;
  plan?: Placement[];
}

export interface View {
  /** Best first. */
  choices: Choice[];
}

export interface ModernGame {
  /** Lowest first: a piece's letter, `G` or `.` for each cell. */
  rows: string[];
  position: Position;
  totals: Totals;
  level: number;
  lost: boolean;
}

export interface ModernView extends ModernGame {
  choices: PlacementChoice[];
}

export interface ClassicView {
  rows: string[];
  piece: string;
  choices: PlacementChoice[];
}

export interface ActionChoice extends Choice {
  action: number;
}

/** A game in which the network gives one Q-value for each action. */
export interface ActionView {
  last: { action: number; reward: number } | null;
  total_reward: number;
  choices: ActionChoice[];
}

export interface MiniView extends ActionView {
  heights: number[];
  choices: (ActionChoice & { legal: boolean; exact: number })[];
}

export type Bins = [name: string, count: number][];

export interface KeysView extends ActionView {
  rows: string[];
  piece: Placement | null;
  landing: Placement | null;
  queue: string;
  lines_to_win: number;
  planes: string[][];
  distributions: { actions: Bins; rewards: Bins };
  choices: (ActionChoice & { name: string })[];
}

export interface Setup {
  seed: number;
  options?: Partial<PlayOptions>;
  position?: Position;
}

export interface Explanation {
  features: { name: string; input: number; weight?: number; share?: number }[];
  activations: number[][];
}

/** One moment of a game that a model plays. */
export interface Frame<V extends View = View> {
  move: number;
  earliest: number;
  over: boolean;
  view: V;
  totals: Totals;
  nodes: number;
  illegal_moves: number;
  died: boolean;
  won: boolean;
  /** Of the best choice, when the engine runs the network. */
  explanation?: Explanation;
}

export interface Skill {
  name: string;
  key_interval_ms: number;
  slip: number;
  options: Partial<PlayOptions>;
}

export interface Lock {
  name: string;
  rows: number[];
  combo: number;
  attack: number;
}

export interface Player extends ModernGame {
  falling?: Placement;
  ghost?: Placement;
  last_lock?: Lock;
}

export interface BoutView {
  time_ms: number;
  over: boolean;
  winner: number | null;
  players: [person: Player, agent?: Player];
  needs_ranking?: boolean;
  last_tap?: { key: string; time_ms: number };
}

export interface Move {
  position: Position;
  placement: Placement;
}

export interface Recipe {
  name: string;
  description: string;
  [setting: string]: unknown;
}

export interface CurvePoint {
  steps: number;
  value: number;
  [figure: string]: unknown;
}

export interface Progress {
  recipe: Recipe;
  steps: number;
  total_steps: number;
  step_name: string;
  cpu_seconds: number;
  metric: string;
  curve: CurvePoint[];
  done: boolean;
}
