import { html, type TemplateResult } from "lit";

export type Figure = [label: string, value: string];

/** Labelled statistics in a grid. */
export function figures(list: readonly Figure[]): TemplateResult {
  return html`<dl class="figures">${list.map(
    ([label, value]) =>
      html`<div class=${value.length > 8 ? "wide" : ""}><dt>${label}</dt><dd>${value}</dd></div>`,
  )}</dl>`;
}
