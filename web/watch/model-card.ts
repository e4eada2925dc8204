// What a model's file says about it: recipe, cost, learning curve and held-out result.
import { html, nothing, type TemplateResult } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { type Figure, figures } from "../draw/figures";
import { compact, count, decimal, duration, words } from "../draw/numbers";
import { Part } from "../element/part";
import type { Agent } from "../engine/agent";
import { leaves } from "../train/settings";

/** The record of training is free-form, so each field is shown only if it is what we would have written. */
const isNumber = (value: unknown): value is number => typeof value === "number";
const text = (value: unknown, fallback: string): string => (typeof value === "string" ? value : fallback);

function brief(value: number): string {
  if (Math.abs(value) >= 1e6) return compact(value);
  return Number.isInteger(value) ? count(value) : decimal(value);
}

function heldOut(result: unknown): Figure[] {
  const { intervals, ...rest } = Object(result);
  return Object.entries(rest).flatMap(([key, value]): Figure[] => {
    if (!isNumber(value)) return [];
    const [low, high] = Array.isArray(intervals?.[key]) ? intervals[key] : [];
    const range = isNumber(low) && isNumber(high) ? ` (${brief(low)}–${brief(high)})` : "";
    return [[words(key), brief(value) + range]];
  });
}

@customElement("afterstate-model-card")
export class ModelCard extends Part {
  @property({ attribute: false }) agent!: Agent;
  @state() private opened = false;

  private toggled(event: Event): void {
    this.opened = (event.target as HTMLDetailsElement).open;
    if (this.opened) import("../train/curve-chart").catch(this.report);
  }

  private contents(): TemplateResult {
    const { description, encoder, parameters, training = {} } = this.agent.info;
    const { steps, step_name, cpu_seconds, seed, metric, curve, held_out, recipe } = training;
    const stepName = text(step_name, "steps");
    const facts: Figure[] = [["Encoder", encoder]];
    if (parameters) facts.push(["Parameters", count(parameters)]);
    if (isNumber(steps)) facts.push(["Trained on", `${compact(steps)} ${stepName}`]);
    if (isNumber(cpu_seconds)) facts.push(["Processor time", duration(cpu_seconds)]);
    if (isNumber(seed)) facts.push(["Seed", String(seed)]);
    const results = heldOut(held_out);
    const settings = leaves(recipe).filter(
      ({ key }) => !["format", "version", "name", "description"].includes(key),
    );

    return html`<div class="dossier">
      <div class="column">
        ${description ? html`<p>${description}</p>` : nothing}${figures(facts)}
        ${
          results.length > 0
            ? html`<h3>On held-out games (95% intervals)</h3>${figures(results)}`
            : html`<p class="note">The file holds no held-out result.</p>`
        }
      </div>
      ${
        Array.isArray(curve) && curve.length > 0
          ? html`<div class="column"><h3>Learning curve</h3><afterstate-curve .points=${curve}
              .metric=${text(metric, "value")} .stepName=${stepName}></afterstate-curve></div>`
          : nothing
      }
      ${
        settings.length > 0
          ? html`<div class="column"><h3>Recipe</h3><dl class="terms">${settings.map(
              ({ key, value }) => html`<dt>${key}</dt><dd>${JSON.stringify(value)}</dd>`,
            )}</dl></div>`
          : nothing
      }
    </div>`;
  }

  protected override render(): TemplateResult {
    const { label, info } = this.agent;
    const runtime = info.runtime === "onnx" ? "ONNX Runtime Web" : "the WebAssembly engine";
    return html`<details class="card" @toggle=${this.toggled}>
      <summary>Model card: ${label} <span class="note">running in ${runtime}</span></summary>
      ${this.opened ? this.contents() : nothing}
    </details>`;
  }
}
