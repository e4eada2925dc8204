// Line icons on a 16-unit square.
import { html, type TemplateResult } from "lit";

const paths = {
  play: "M4.5 2.5v11l9-5.5z",
  pause: "M5 3v10M11 3v10",
  back: "M12.5 3.5v9L6 8zM3.5 3.5v9",
  step: "M3.5 3.5v9L10 8zM12.5 3.5v9",
  restart: "M2.5 2.5v3.5H6M2.8 6A5.5 5.5 0 1 1 2.6 9",
  open: "M8 10.5V2.5M5 5.5l3-3 3 3M2.5 10.5v3h11v-3",
  download: "M8 2.5v8M5 7.5l3 3 3-3M2.5 10.5v3h11v-3",
  theme: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2v12M8 5.5h5M8 8h6M8 10.5h5",
  embed: "M5 4.5L1.5 8 5 11.5M11 4.5L14.5 8 11 11.5M9 3L7 13",
  edit: "M2.5 13.5l.7-3.2 7.6-7.6 2.5 2.5-7.6 7.6z",
  close: "M3.5 3.5l9 9M12.5 3.5l-9 9",
  left: "M13 8H3M7 4L3 8l4 4",
  right: "M3 8h10M9 4l4 4-4 4",
  soft_drop: "M8 3v10M4 9l4 4 4-4",
  hard_drop: "M8 2v8M4.5 6.5L8 10l3.5-3.5M3 13.5h10",
  clockwise: "M13.5 2.5v3.5H10M13.2 6A5.5 5.5 0 1 0 13.4 9",
  anticlockwise: "M2.5 2.5v3.5H6M2.8 6A5.5 5.5 0 1 1 2.6 9",
  hold: "M2.5 5h11M10.5 2l3 3-3 3M13.5 11h-11M5.5 8l-3 3 3 3",
  hint: "M5.5 5.5a2.5 2.5 0 1 1 3.6 2.3C8.4 8.2 8 8.7 8 9.8M8 12.8v.1",
  nothing: "M5 8h6",
} as const;

export type IconName = keyof typeof paths;

export function icon(name: IconName): TemplateResult {
  return html`<svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d=${paths[name]}></path></svg>`;
}

/** A button that shows only an icon, and so needs its label spelled out. */
export function iconButton(name: IconName, label: string, act: () => void, enabled = true): TemplateResult {
  // Not `disabled`, which would throw the keyboard's focus off the button while it is in use.
  return html`<button class="square" aria-label=${label} title=${label} aria-disabled=${!enabled}
    @click=${() => enabled && act()}>${icon(name)}</button>`;
}
