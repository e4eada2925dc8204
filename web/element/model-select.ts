import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { GameName } from "../engine/types";
import { fieldOf } from "./part";
import type { Source } from "./sources";

const groups: Record<GameName, string> = {
  modern: "Modern game",
  classic: "Classic benchmark",
  keys: "Key by key",
  mini: "4×4 game",
};

/** A menu of models, by game. With `none`, it starts with an entry of that name for choosing no model. */
export function modelSelect(
  label: string,
  sources: readonly Source[],
  chosen: Source | undefined,
  choose: (source: Source | undefined) => void,
  none?: string,
): TemplateResult {
  const option = (source: Source) =>
    html`<option value=${sources.indexOf(source)} .selected=${live(source === chosen)}>${source.label}</option>`;
  return html`<label class="field"><span>${label}</span>
    <select @change=${(event: Event) => choose(sources[Number(fieldOf(event).value)])}>
      ${none ? html`<option value="-1" .selected=${live(!chosen)}>${none}</option>` : nothing}
      ${Object.entries(groups).map(([game, title]) => {
        const members = sources.filter((source) => source.game === game);
        return members.length > 0
          ? html`<optgroup label=${title}>${members.map(option)}</optgroup>`
          : nothing;
      })}
    </select>
  </label>`;
}
