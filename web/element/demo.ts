// <afterstate-demo>: the bar, the choice of model, and one of the views. ../api.d.ts describes it from outside.
import { html, LitElement, nothing, type PropertyValues, type TemplateResult } from "lit";
import { customElement, property, query, state } from "lit/decorators.js";
import { keyed } from "lit/directives/keyed.js";

import type { AfterstateDemoElement } from "../api";
import { icon, iconButton } from "../draw/icons";
import { SeveralEncoders } from "../engine/agent";
import { checkSize } from "../engine/download";
import { isReplay } from "../engine/file-kinds";
import iconUrl from "../icon.svg?url";
import type { Replay } from "../play/replay";
import { forgetModel, shelveModel } from "../storage/library";
import { recall, remember } from "../storage/preferences";
import { styles } from "../styles";
import { type EncoderQuestion, encoderQuestion } from "./encoder-question";
import "../watch/watch-view";
import type { WatchView } from "../watch/watch-view";
import { emit } from "./events";
import { modelSelect } from "./model-select";
import { hiddenPanels } from "./panels";
import { fieldOf, type Mode, sentence, type Use } from "./part";
import { Presence } from "./presence";
import { couldNotOpen, Slot } from "./slot";
import { firstModel, librarySources, type Source, shippedSources, sourceNamed } from "./sources";

const modes: Record<Mode, string> = { watch: "Watch", play: "Play", train: "Train" };

/** Only Watch is in the first download. */
const lateViews: Partial<Record<Mode, () => Promise<unknown>>> = {
  play: () => import("../play/play-view"),
  train: () => import("../train/train-view"),
};

@customElement("afterstate-demo")
export class AfterstateDemo extends LitElement implements AfterstateDemoElement {
  static override styles = styles;

  @property() model = firstModel;
  @property() encoder?: string;
  @property() mode: Mode = "watch";
  @property() seed?: string;
  @property() position?: string;
  @property() speed?: string;
  @property() theme?: string;
  @property() panels?: string;
  @property() run?: string;

  @state() private problem = "";
  @state() private question?: EncoderQuestion;
  @state() private dragging = false;
  @state() private sources = shippedSources;
  @state() private replay?: Replay;
  /** While the share panel is open, the attributes that it offers. */
  @state() private sharing?: Record<string, string | undefined>;
  @query("afterstate-watch") private watch?: WatchView | null;

  private readonly current = new Slot(() => this.requestUpdate());
  private readonly presence = new Presence(this);
  /** The model to open as soon as the element is seen. */
  private wanted?: Source;
  /** Nothing is fetched before the element first nears the viewport. */
  private awake = false;
  private unwanted = "";

  pause(): void {
    this.watch?.pause();
  }

  resume(): void {
    this.watch?.resume();
  }

  step(moves = 1): void {
    this.watch?.seek((move) => move + Math.trunc(moves));
  }

  async openFile(file: File): Promise<void> {
    try {
      checkSize(file.size);
      const bytes = new Uint8Array(await file.arrayBuffer());
      if (!isReplay(bytes)) {
        return await this.open(
          { label: file.name, read: async () => bytes },
          this.mode === "train" ? "watch" : this.mode,
        );
      }
      const replay = await (await import("../play/replay-view")).openReplay(bytes);
      if (!this.isConnected) return replay.close();
      this.show(replay);
      this.problem = "";
    } catch (error) {
      this.fail(couldNotOpen(file.name, error));
    }
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.wanted = this.current.loading ?? this.current.source ?? this.wanted;
    this.awake = false;
    this.show(undefined);
    this.current.clear();
  }

  protected override firstUpdated(): void {
    void librarySources().then((own) => {
      this.sources = [
        ...this.sources,
        ...own.filter(({ label }) => !this.sources.some((s) => s.shelved?.[0] === label)),
      ];
    });
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has("model") || changed.has("encoder"))
      this.wanted = sourceNamed(this.model || firstModel, this.encoder);
    if (changed.has("run") && this.run) this.mode = "train";
    if (changed.has("mode")) this.sharing = undefined;
    if (!Object.hasOwn(modes, this.mode)) {
      this.fail(`There is no mode “${this.mode}”. There are: ${Object.keys(modes).join(", ")}`);
      this.mode = "watch";
    }
    try {
      if (changed.has("panels")) this.unwanted = hiddenPanels(this.panels);
    } catch (error) {
      this.fail(error);
    }

    const waking = !this.awake && this.presence.seen;
    this.awake ||= waking;
    if (!this.awake) return;
    if (waking || changed.has("mode")) lateViews[this.mode]?.().catch((error: unknown) => this.fail(error));
    if (this.wanted) void this.open(this.wanted);
    this.wanted = undefined;
  }

  private show(replay: Replay | undefined): void {
    this.replay?.close();
    this.replay = replay;
  }

  private async open(source: Source, mode?: Mode): Promise<void> {
    this.question = undefined;
    const replacing = this.current.agent !== undefined;
    try {
      const agent = await this.current.load(source);
      if (!agent) return;
      if (replacing) this.problem = "";
      if (mode) this.mode = mode;
      this.show(undefined);
      this.sharing = undefined;
      emit(this, "afterstate-load", { name: source.label, game: agent.info.game });
      if (!source.address && !source.shelved) {
        // Where storage is blocked or full, the model still plays, and stays in the menu for this visit.
        source.shelved = await shelveModel(
          source.label,
          agent.info.game,
          await source.read(),
          source.encoder,
        ).catch(() => undefined);
        source.label = source.shelved?.[0] ?? source.label;
      }
      const same = (other: Source) => other.label === source.label && other.address === source.address;
      if (!this.sources.includes(source))
        this.sources = [...this.sources.filter((other) => !same(other)), source];
    } catch (error) {
      const { cause } = error as Error;
      if (cause instanceof SeveralEncoders) this.askForEncoder(source, cause.encoders, mode);
      else this.fail(error);
      const fallback = sourceNamed(firstModel);
      if (!this.current.agent && source !== fallback) await this.current.load(fallback).catch(() => {});
    }
  }

  private askForEncoder(source: Source, encoders: string[], mode?: Mode): void {
    const answer = (encoder?: string) => {
      this.question = undefined;
      if (encoder) void this.open({ ...source, encoder }, mode);
    };
    this.question = { label: source.label, encoders, answer };
  }

  private async forget(source: Source): Promise<void> {
    if (source.shelved) await forgetModel(source.shelved).catch((error: unknown) => this.fail(error));
    this.sources = this.sources.filter((other) => other !== source);
    await this.open(sourceNamed(firstModel));
  }

  private fail(error: unknown): void {
    this.problem = sentence(error);
    emit(this, "afterstate-error", { message: this.problem });
  }

  private drag(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    this.dragging = event.type === "dragover";
    const [file] = event.dataTransfer.files;
    if (event.type === "drop" && file) void this.openFile(file);
  }

  private get shownTheme(): string {
    return this.theme ?? String(recall("theme") ?? "");
  }

  private switchTheme(): void {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    this.theme = (this.shownTheme || system) === "dark" ? "light" : "dark";
    remember("theme", this.theme);
  }

  private async toggleSharing(): Promise<void> {
    const { mode, seed, theme, panels } = this;
    const closing = this.sharing !== undefined;
    await import("./share-panel");
    this.sharing = closing ? undefined : { mode, seed, theme, panels, ...(await this.watch?.showing()) };
  }

  private bar(): TemplateResult {
    const pick = (event: Event) => {
      for (const file of fieldOf(event).files ?? []) void this.openFile(file);
      fieldOf(event).value = ""; // So that the same file can be picked again.
    };
    const modeButton = ([mode, title]: [string, string]) =>
      html`<button aria-pressed=${this.mode === mode && !this.replay} @click=${() => {
        this.mode = mode as Mode;
        this.show(undefined);
      }}>${title}</button>`;
    const { loading, source } = this.current;
    return html`<div class="bar">
      <span class="brand"><img src=${iconUrl} alt="" /><span>Afterstate</span></span>
      <div class="modes" role="group" aria-label="Mode">${Object.entries(modes).map(modeButton)}</div>
      <div class="tools">
        <span class="note" role="status">${loading && source ? `Opening ${loading.label}…` : nothing}</span>
        ${modelSelect("Model", this.sources, source ?? loading, (chosen) => chosen && void this.open(chosen))}
        <button aria-label="Open a file" title="Open a model or a replay, or drop one anywhere here"
          @click=${() => this.renderRoot.querySelector<HTMLElement>("[type=file]")?.click()}>
          ${icon("open")}<span class="word">Open</span></button>
        <input type="file" accept=".json,.onnx" hidden @change=${pick} />
        <button aria-label="Share or embed" aria-expanded=${this.sharing !== undefined}
          @click=${() => this.toggleSharing().catch((error: unknown) => this.fail(error))}>
          ${icon("embed")}<span class="word">Share or embed</span></button>
        ${iconButton("theme", "Switch between light and dark", () => this.switchTheme())}
      </div>
    </div>`;
  }

  private notices(): TemplateResult {
    const { source } = this.current;
    const dismiss = iconButton("close", "Dismiss", () => {
      this.problem = "";
    });
    return html`<div role="alert">
        ${this.problem ? html`<div class="problem"><p>${this.problem}</p>${dismiss}</div>` : nothing}
        ${this.question ? encoderQuestion(this.question) : nothing}
      </div>
      ${
        this.sharing && source
          ? html`<afterstate-share .source=${source} .showing=${this.sharing} @forget=${() => this.forget(source)}>
            </afterstate-share>`
          : nothing
      }`;
  }

  private view(): unknown {
    const { agent, loading } = this.current;
    const { replay, seed, run } = this;
    const active = this.presence.seen;
    if (replay)
      return keyed(replay, html`<afterstate-replay .replay=${replay} .active=${active}></afterstate-replay>`);
    if (this.mode === "train" && this.awake) {
      return keyed(run, html`<afterstate-train .run=${run} .active=${active}></afterstate-train>`);
    }
    if (!agent) return html`<p class="waiting note">${loading ? `Opening ${loading.label}…` : nothing}</p>`;
    return keyed(
      agent,
      this.mode === "play"
        ? html`<afterstate-play .agent=${agent} .seed=${seed} .active=${active}></afterstate-play>`
        : html`<afterstate-watch .agent=${agent} .sources=${this.sources} .seed=${seed} .position=${this.position}
            .speed=${this.speed} .active=${active}></afterstate-watch>`,
    );
  }

  protected override render(): TemplateResult {
    return html`<div class="app ${this.dragging ? "dragging" : ""}" part="app" data-theme=${this.shownTheme}
      data-hidden=${this.unwanted} @dragover=${this.drag} @dragleave=${this.drag} @drop=${this.drag}
      @problem=${(event: CustomEvent<unknown>) => this.fail(event.detail)}
      @use=${({ detail }: CustomEvent<Use>) => this.open(detail.source, detail.mode)}>
      ${this.bar()}${this.notices()}${this.view()}
    </div>`;
  }
}
