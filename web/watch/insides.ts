// Why the model chose: a linear model's weights and each feature's share, or a network's activations.
import { html, nothing, svg, type TemplateResult } from "lit";
import { compact, signed, words } from "../draw/numbers";
import type { Explanation } from "../engine/types";

const largest = (values: number[]): number =>
  values.reduce((most, value) => Math.max(most, Math.abs(value)), 1e-9);

function signedBar(value: number, scale: number): TemplateResult {
  return html`<td><span class="signed ${value < 0 ? "negative" : ""}" .style=${`--size:${Math.abs(value) / scale}`}></span></td>
    <td>${signed(value)}</td>`;
}

function linear({ features }: Explanation, rank: number): TemplateResult {
  const weightScale = largest(features.map(({ weight = 0 }) => weight));
  const shareScale = largest(features.map(({ share = 0 }) => share));
  return html`<div class="card">
    <h3>What makes up move ${rank + 1}</h3>
    <table class="features">
      <thead><tr><th>Feature</th><th colspan="2">Weight</th><th>× this</th><th colspan="2">= share</th></tr></thead>
      <tbody>${features.map(
        ({ name, input, weight = 0, share = 0 }) => html`<tr><th scope="row">${words(name)}</th>
          ${signedBar(weight, weightScale)}<td>${compact(input)}</td>${signedBar(share, shareScale)}</tr>`,
      )}</tbody>
    </table>
  </div>`;
}

const columns = 32;
const brightnessSteps = 6;

/** Units as squares that grow with their output. A wide layer wraps, and all its squares of one size share a path. */
function layer(values: number[], name: string): TemplateResult {
  const scale = largest(values);
  const paths = new Map<boolean, string>([
    [false, ""],
    [true, ""],
  ]);
  let slots = "";
  values.slice(0, 8 * columns).forEach((value, i) => {
    const square = (side: number) =>
      `M${(i % columns) + (1 - side) / 2} ${Math.floor(i / columns) + (1 - side) / 2}h${side}v${side}h${-side}z`;
    const size = Math.round(Math.sqrt(Math.abs(value) / scale) * brightnessSteps) / brightnessSteps;
    slots += square(0.86);
    if (size > 0) paths.set(value < 0, paths.get(value < 0) + square(0.86 * size));
  });
  const rows = Math.min(Math.ceil(values.length / columns), 8);
  const active = values.filter((value) => value !== 0).length;
  return html`<div class="layer"><span class="note">${name}</span>
    <svg viewBox="0 0 ${columns} ${rows}" role="img" aria-label="${active} of ${values.length} units are active">
      <path class="slots" d=${slots}></path>
      ${[...paths].map(([negative, path]) => svg`<path class=${negative ? "negative" : "positive"} d=${path}></path>`)}
    </svg></div>`;
}

function network({ features, activations }: Explanation, rank: number): TemplateResult {
  const inputs = features.map((feature) => feature.input);
  return html`<div class="card activations">
    <h3>Inside the network for move ${rank + 1}</h3>
    ${inputs.length > 0 ? layer(inputs, "Input") : nothing}
    ${activations.slice(0, -1).map((values, i) => layer(values, `Layer ${i + 1}`))}
    <p class="note">Each square is one unit; the larger its mark, the more strongly it fires.</p>
  </div>`;
}

export function insides(explanation: Explanation | undefined, rank: number): unknown {
  if (!explanation) return nothing;
  if (explanation.features[0]?.weight !== undefined) return linear(explanation, rank);
  return explanation.activations.length > 1 ? network(explanation, rank) : nothing;
}
