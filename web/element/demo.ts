// <afterstate-demo>: the bar, the choice of model, and one of the three views. docs/page.md lists its attributes.
import { html, LitElement, nothing, type PropertyValues, type TemplateResult, unsafeCSS } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { keyed } from "lit/directives/keyed.js";
import { icon, iconButton } from "../draw/icons";
import iconUrl from "../icon.svg?url";
import { recall, remember } from "../storage/preferences";
import boardStyles from "../styles/board.css?inline";
import controlStyles from "../styles/controls.css?inline";
import playStyles from "../styles/play.css?inline";
import qGameStyles from "../styles/q-games.css?inline";
import shellStyles from "../styles/shell.css?inline";
import themeStyles from "../styles/theme.css?inline";
import trainStyles from "../styles/train.css?inline";
import watchStyles from "../styles/watch.css?inline";
import "../watch/watch-view";
import { modelSelect } from "./model-select";
import { fieldOf, type Mode, sentence, type Use } from "./part";
import { Presence } from "./presence";
import { Slot } from "./slot";
import { fileSource, firstModel, type Source, shippedSources, sourceNamed } from "./sources";

const modes: Record<Mode, string> = { watch: "Watch", play: "Play", train: "Train" };

/** Only Watch is in the first download. */
const lateViews: Partial<Record<Mode, () => Promise<unknown>>> = {
  play: () => import("../play/play-view"),
  train: () => import("../train/train-view"),
};

@customElement("afterstate-demo")
export class AfterstateDemo extends LitElement {
  static override styles = [
    themeStyles,
    controlStyles,
    shellStyles,
    boardStyles,
    watchStyles,
    playStyles,
    trainStyles,
    qGameStyles,
  ].map(unsafeCSS);

  /** A shipped model's name, or the address of a JSON or ONNX file. */
  @property() model = firstModel;
  @property() mode: Mode = "watch";
  /** Fixes the pieces. Without it, each game gets its own. */
  @property() seed?: string;
  /** Moves a second, `max`, or 0 to start paused. */
  @property() speed?: string;
  /** `light` or `dark`. Without it, the visitor's last choice or their system's. */
  @property() theme?: string;
  /** For an ONNX file with none of our metadata, when more than one encoder fits it. */
  @property() encoder?: string;
  /** The address of a run folder, to follow native training. */
  @property() run?: string;

  @state() private problem = "";
  @state() private dragging = false;
  @state() private sources = shippedSources;

  private readonly current = new Slot(() => this.requestUpdate());
  private readonly presence = new Presence(this);
  /** The model to open as soon as the element is seen. */
  private wanted?: Source;

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.wanted = this.current.loading ?? this.current.source ?? this.wanted;
    this.current.clear();
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has("model")) this.wanted = sourceNamed(this.model || firstModel, this.encoder);
    if (changed.has("run") && this.run) this.mode = "train";
    if (!Object.hasOwn(modes, this.mode)) {
      this.fail(`There is no mode “${this.mode}”. There are: ${Object.keys(modes).join(", ")}`);
      this.mode = "watch";
    }
    if (changed.has("mode")) lateViews[this.mode]?.().catch((error: unknown) => this.fail(error));
    if (this.wanted && this.presence.seen) {
      void this.open(this.wanted);
      this.wanted = undefined;
    }
  }

  private async open(source: Source, mode?: Mode): Promise<void> {
    const replacing = this.current.agent !== undefined;
    try {
      if (!(await this.current.load(source))) return;
      if (!this.sources.includes(source)) {
        const kept = (other: Source) => shippedSources.includes(other) || other.label !== source.label;
        this.sources = [...this.sources.filter(kept), source];
      }
      if (replacing) this.problem = "";
      if (mode) this.mode = mode;
    } catch (error) {
      this.fail(error);
      const fallback = sourceNamed(firstModel);
      if (!this.current.agent && source !== fallback) await this.current.load(fallback).catch(() => {});
    }
  }

  private openFile(file: File | undefined): void {
    if (file) void this.open(fileSource(file), this.mode === "train" ? "watch" : undefined);
  }

  private fail(error: unknown): void {
    this.problem = sentence(error);
  }

  private drag(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    this.dragging = event.type === "dragover";
    if (event.type === "drop") this.openFile(event.dataTransfer.files[0]);
  }

  private get shownTheme(): string {
    return this.theme ?? String(recall("theme") ?? "");
  }

  private switchTheme(): void {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    this.theme = (this.shownTheme || system) === "dark" ? "light" : "dark";
    remember("theme", this.theme);
  }

  private bar(): TemplateResult {
    const pick = (event: Event) => {
      this.openFile(fieldOf(event).files?.[0]);
      fieldOf(event).value = ""; // So that the same file can be picked again.
    };
    const modeButton = ([mode, title]: [string, string]) =>
      html`<button aria-pressed=${this.mode === mode} @click=${() => {
        this.mode = mode as Mode;
      }}>${title}</button>`;
    const { loading, source } = this.current;
    return html`<div class="bar">
      <span class="brand"><img src=${iconUrl} alt="" /><span>Afterstate</span></span>
      <div class="modes" role="group" aria-label="Mode">${Object.entries(modes).map(modeButton)}</div>
      <div class="tools">
        <span class="note" role="status">${loading && source ? `Opening ${loading.label}…` : nothing}</span>
        ${modelSelect("Model", this.sources, source, (chosen) => chosen && void this.open(chosen))}
        <button title="Open a .json or .onnx model, or drop one anywhere here"
          @click=${() => this.renderRoot.querySelector<HTMLElement>("[type=file]")?.click()}>${icon("open")}Open</button>
        <input type="file" accept=".json,.onnx" hidden @change=${pick} />
        ${iconButton("theme", "Switch between light and dark", () => this.switchTheme())}
      </div>
    </div>`;
  }

  private view(): unknown {
    const { agent, loading } = this.current;
    const active = this.presence.seen;
    if (this.mode === "train" && this.isConnected) {
      return keyed(this.run, html`<afterstate-train .run=${this.run} .active=${active}></afterstate-train>`);
    }
    if (!agent) return html`<p class="waiting note">${loading ? `Opening ${loading.label}…` : nothing}</p>`;
    return keyed(
      agent,
      this.mode === "play"
        ? html`<afterstate-play .agent=${agent} .seed=${this.seed} .active=${active}></afterstate-play>`
        : html`<afterstate-watch .agent=${agent} .sources=${this.sources} .seed=${this.seed} .speed=${this.speed}
            .active=${active}></afterstate-watch>`,
    );
  }

  protected override render(): TemplateResult {
    return html`<div class="app ${this.dragging ? "dragging" : ""}" part="app" data-theme=${this.shownTheme}
      @dragover=${this.drag} @dragleave=${this.drag} @drop=${this.drag}
      @problem=${(event: CustomEvent<unknown>) => this.fail(event.detail)}
      @use=${({ detail }: CustomEvent<Use>) => this.open(detail.source, detail.mode)}>
      ${this.bar()}
      <div role="alert">${
        this.problem
          ? html`<div class="problem"><p>${this.problem}</p>${iconButton("close", "Dismiss", () => {
              this.problem = "";
            })}</div>`
          : nothing
      }</div>
      ${this.view()}
    </div>`;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    "afterstate-demo": AfterstateDemo;
  }
}
