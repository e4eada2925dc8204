import { html, type TemplateResult } from "lit";
import { iconButton } from "../draw/icons";

export interface EncoderQuestion {
  label: string;
  encoders: string[];
  /** With no encoder, the visitor has given up on the file. */
  answer(encoder?: string): void;
}

export function encoderQuestion({ label, encoders, answer }: EncoderQuestion): TemplateResult {
  return html`<div class="problem question">
    <div class="row">
      <p>“${label}” fits more than one encoder. Which was it trained with?</p>
      ${encoders.map((encoder) => html`<button @click=${() => answer(encoder)}>${encoder}</button>`)}
    </div>
    ${iconButton("close", "Dismiss", () => answer())}
  </div>`;
}
