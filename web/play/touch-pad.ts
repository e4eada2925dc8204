// On-screen buttons, close together for one thumb.
import { html, type TemplateResult } from "lit";
import { type IconName, icon } from "../draw/icons";
import { type Button, buttonNames, type HeldButtons } from "../input/buttons";

export function touchPad(held: HeldButtons, layout: readonly (Button & IconName)[]): TemplateResult {
  const release = (event: PointerEvent) => held.release(`finger ${event.pointerId}`, event.timeStamp);
  const keep = (event: Event) => event.preventDefault(); // The focus stays on the game, and no menu opens.
  return html`<div class="pad" @mousedown=${keep} @contextmenu=${keep} @pointerup=${release} @pointerout=${release}>
    ${layout.map((button) => {
      const press = (event: PointerEvent) => held.press(`finger ${event.pointerId}`, button, event.timeStamp);
      return html`<button class=${button} tabindex="-1" aria-label=${buttonNames[button]} @pointerdown=${press}>
        ${icon(button)}</button>`;
    })}
  </div>`;
}
