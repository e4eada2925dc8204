import type { AfterstateEvents } from "../api";

/** Sends one of the element's public events out to the page that holds it. */
export function emit<Name extends keyof AfterstateEvents>(
  from: Element,
  name: Name,
  detail: AfterstateEvents[Name],
): void {
  from.dispatchEvent(new CustomEvent(name, { detail, bubbles: true, composed: true }));
}
