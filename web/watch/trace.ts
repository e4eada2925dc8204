// The best choice's value over the latest moves. A click goes to that move.
import { html, nothing, type TemplateResult } from "lit";
import { count } from "../draw/numbers";
import type { Meaning } from "./meaning";
import { type Lane, traceLength } from "./playback";

export function trace(
  { trace: samples, frame }: Lane,
  meaning: Meaning,
  goTo: (move: number) => void,
): TemplateResult {
  const values = samples.map((sample) => sample.value);
  const [low, high] = values.length > 0 ? [Math.min(...values), Math.max(...values)] : [0, 0];
  const slots = Math.min(Math.max(samples.length, 20), traceLength) - 1;
  const x = (i: number) => (100 * i) / slots;
  const y = (value: number) => (high > low ? 92 - (84 * (value - low)) / (high - low) : 50);
  const line = values.map((value, i) => `${x(i).toFixed(2)} ${y(value).toFixed(2)}`).join("L");
  const now = samples.findLastIndex((sample) => sample.move <= frame.move);
  const click = (event: MouseEvent) => {
    const { left, width } = (event.currentTarget as Element).getBoundingClientRect();
    const sample = samples[Math.round(((event.clientX - left) / width) * slots)] ?? samples.at(-1);
    if (sample) goTo(sample.move);
  };
  const range = `from ${meaning.print(low)} to ${meaning.print(high)}`;
  return html`<figure class="trace">
    <svg viewBox="0 0 100 100" preserveAspectRatio="none" role="img" aria-label="${meaning.title} over time, ${range}"
      @click=${click}>
      <path class="area" d=${line ? `M0 100L${line}V100z` : nothing}></path>
      <path class="curve" d=${line ? `M${line}` : nothing}></path>
      <path class="now" d="M${x(now)} 0V100"></path>
      <path class="dot" d="M${x(now)} ${y(values[now] ?? low)}h0"></path>
    </svg>
    <div class="scale note"><span>${meaning.print(high)}</span><span>${meaning.print(low)}</span></div>
    <figcaption class="note">Moves ${count((samples[0]?.move ?? 0) + 1)}–${count((samples.at(-1)?.move ?? 0) + 1)}. Click to go back.</figcaption>
  </figure>`;
}
