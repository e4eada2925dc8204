// Train: pick a recipe, then watch the curve rise while the model plays beside it.
import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { type Figure, figures } from "../draw/figures";
import { icon } from "../draw/icons";
import { compact, duration, words } from "../draw/numbers";
import { type Mode, Part, sentence } from "../element/part";
import type { Progress, Recipe } from "../engine/types";
import { saveFile } from "../storage/save-file";
import { games, sightOf } from "../watch/games";
import { ending } from "../watch/lane-view";
import "./curve-chart";
import { FolderRun } from "./folder-run";
import { PageRun } from "./page-run";
import { Pupil } from "./pupil";
import "./recipe-form";
import type { RunListener } from "./run";

@customElement("afterstate-train")
export class TrainView extends Part {
  /** The address of a native run's folder. Without it, training happens here. */
  @property({ attribute: false }) run?: string;
  @property({ attribute: false }) active = false;

  @state() private pupil?: Pupil;
  @state() private refusal = "";
  @state() private confirming = false;

  private training!: PageRun | FolderRun;
  /** The recipe of the run that was discarded, to change and try again. */
  private lastRecipe?: Recipe;
  private readonly still = matchMedia("(prefers-reduced-motion: reduce)").matches;

  private begin(): void {
    const changed = () => this.requestUpdate();
    const listener: RunListener = {
      changed,
      failed: this.report,
      model: (file) => {
        if (!this.isConnected) return;
        this.pupil ??= new Pupil(changed, this.report);
        this.pupil.show(file);
      },
    };
    this.training = this.run ? new FolderRun(this.run, listener) : new PageRun(listener);
    if (this.training instanceof PageRun) this.training.open().catch(this.report);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    if (this.hasUpdated) this.training.close();
    this.pupil?.close();
  }

  protected override willUpdate(changed: PropertyValues): void {
    if (!this.hasUpdated) this.begin();
    if (this.training instanceof FolderRun) this.training.info = this.pupil?.lane?.agent.info;
    if (changed.has("active") || changed.has("pupil")) {
      this.pupil?.setRunning(this.active && this.isConnected && !this.still);
    }
  }

  private start(training: PageRun, recipe: Recipe): void {
    this.refusal = "";
    training.start(recipe).catch((error: unknown) => {
      this.refusal = `That recipe was refused: ${error instanceof Error ? error.message : error}.`;
    });
  }

  private async discard(training: PageRun): Promise<void> {
    this.lastRecipe = training.progress?.recipe;
    await training.discard();
    this.pupil?.close();
    this.pupil = undefined;
    this.confirming = false;
  }

  private async download(name: string): Promise<void> {
    saveFile(`${name}.json`, await this.training.best());
  }

  private async tryOut(name: string, mode: Mode): Promise<void> {
    const file = await this.training.best();
    this.use({ label: `my ${name}`, read: async () => file }, mode);
  }

  private runControls(training: PageRun, { done }: Progress): TemplateResult {
    const confirm = (confirming: boolean) => () => {
      this.confirming = confirming;
    };
    const { running } = training;
    return html`<div class="row">
      ${
        done
          ? nothing
          : html`<button class="primary" @click=${() => training.setRunning(!running)}>
              ${icon(running ? "pause" : "play")}${running ? "Pause" : "Continue"}</button>`
      }
      <button @click=${confirm(!this.confirming)}>${this.confirming ? "Keep this run" : "New run"}</button>
      ${this.confirming ? html`<button @click=${() => this.discard(training).catch(this.report)}>Discard it</button>` : nothing}
    </div>`;
  }

  private status({ done }: Progress): string {
    const { training } = this;
    if (training instanceof FolderRun) {
      if (done) return "Finished.";
      return training.reachable
        ? "Following the run folder."
        : "The server has stopped; this is the last that it sent.";
    }
    const kept = training.unsaved
      ? `This browser would not save the run, so download it before you leave. ${sentence(training.unsaved)}`
      : "The run is saved in this browser.";
    return `${training.running || training.working ? "Training." : done ? "Finished." : "Paused."} ${kept}`;
  }

  private progressView(progress: Progress): TemplateResult {
    const { recipe, steps, total_steps, step_name, cpu_seconds, metric, curve } = progress;
    const lane = this.pupil?.lane;
    const game = lane?.agent.info.game;
    const best = curve.findLast((point) => point.best);
    const act = (work: () => Promise<void>) => () => work().catch(this.report);
    const facts: Figure[] = [
      [words(step_name), compact(steps)],
      ["Time", duration(cpu_seconds)],
      ["A second", compact(steps / Math.max(cpu_seconds, 0.01))],
      ["Best so far", best ? compact(best.value) : "–"],
    ];
    return html`<div class="training" data-game=${game ?? nothing}>
      <div class="card">
        <div class="row spread"><h3>Training ${recipe.name}</h3>
          ${this.training instanceof PageRun ? this.runControls(this.training, progress) : nothing}</div>
        <progress aria-label="Progress" max=${total_steps} value=${steps}></progress>
        ${figures(facts)}
        <afterstate-curve .points=${curve} .metric=${metric} .stepName=${step_name} .total=${Math.max(total_steps, steps)}>
        </afterstate-curve>
        <p class="note" role="status">${this.status(progress)}</p>
        <div class="row">
          <button @click=${act(() => this.download(recipe.name))}>${icon("download")}Download</button>
          <button @click=${act(() => this.tryOut(recipe.name, "watch"))}>Study it in Watch</button>
          ${game === "modern" ? html`<button @click=${act(() => this.tryOut(recipe.name, "play"))}>Play against it</button>` : nothing}
        </div>
      </div>
      <div class="column stage">${
        lane && game
          ? html`<div class="scene">${games[game].stage(sightOf(lane, false))}${ending(lane.frame)}</div>
            ${figures(games[game].figures(lane.frame).slice(0, 3))}`
          : nothing
      }</div>
    </div>`;
  }

  protected override render(): TemplateResult {
    const { training } = this;
    const { progress } = training;
    const form =
      training instanceof PageRun && training.recipes.length > 0
        ? html`<afterstate-recipe-form .recipes=${training.recipes} .recipe=${this.lastRecipe}
            @start=${({ detail }: CustomEvent<Recipe>) => this.start(training, detail)}></afterstate-recipe-form>`
        : html`<p class="waiting note">Loading…</p>`;
    return html`<div class="intro">
        <h2>${this.run ? "Training on your machine, as it happens." : "Teach a model from nothing, right here."}</h2>
        <p>It starts out knowing nothing, and learns by playing. The curve is its result on games that it never trains on.</p>
      </div>
      <div role="alert">${this.refusal ? html`<div class="problem"><p>${this.refusal}</p></div>` : nothing}</div>
      ${progress ? this.progressView(progress) : form}`;
  }
}
