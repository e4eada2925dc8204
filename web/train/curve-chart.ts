// A learning curve: the held-out result, and one of the learner's own figures, against the steps taken.
import { html, nothing, type PropertyValues, type TemplateResult } from "lit";
import { customElement, property, query, state } from "lit/decorators.js";
import uPlot from "uplot";
import plotStyles from "uplot/dist/uPlot.min.css?inline";
import { compact, words } from "../draw/numbers";
import { fieldOf, Part } from "../element/part";
import type { CurvePoint } from "../engine/types";

const plotHeight = 220;
const plotSheet = new CSSStyleSheet();
plotSheet.replaceSync(plotStyles);

@customElement("afterstate-curve")
export class CurveChart extends Part {
  /** As a file or a log has them, and so not to be trusted. */
  @property({ attribute: false }) points: readonly unknown[] = [];
  @property({ attribute: false }) metric = "";
  @property({ attribute: false }) stepName = "steps";
  /** The length of the whole run, if it is still going. */
  @property({ attribute: false }) total?: number;

  @state() private figure = "value";
  @query(".plot") private frame!: HTMLElement;

  private plot?: uPlot;
  private curve: CurvePoint[] = [];
  private readonly sizes = new ResizeObserver(() => this.plot?.setSize(this.size));

  private get size(): { width: number; height: number } {
    return { width: this.frame.clientWidth, height: plotHeight };
  }

  /** The generations at which evolution changed its training seed. */
  private get marks(): number[] {
    return [...new Set(this.curve.map((point) => Number(point.seed_changed_at)))].filter(
      (steps) => steps > 0,
    );
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.sizes.disconnect();
    this.plot?.destroy();
  }

  protected override willUpdate(): void {
    this.curve = this.points
      .map(Object)
      .filter((point) => Number.isFinite(point.steps) && Number.isFinite(point.value));
  }

  protected override updated(changed: PropertyValues): void {
    if (!this.isConnected) return;
    if (changed.has("figure") || changed.has("metric") || changed.has("stepName")) this.createPlot();
    const values = this.curve
      .map((point) => point[this.figure])
      .map((value) => (typeof value === "number" ? value : null));
    this.plot?.setData([this.curve.map((point) => point.steps), values]);
  }

  private label(figure: string): string {
    return figure === "value" ? `${words(this.metric)}, held out` : words(figure);
  }

  private createPlot(): void {
    const root = this.getRootNode() as ShadowRoot;
    if (!root.adoptedStyleSheets.includes(plotSheet)) root.adoptedStyleSheets.unshift(plotSheet);
    // A canvas cannot read the theme's colours, so they are lent to it through the frame's own.
    const colour = (name: "color" | "accentColor" | "borderTopColor") => () =>
      getComputedStyle(this.frame)[name];
    const [ink, accent, line] = [colour("color"), colour("accentColor"), colour("borderTopColor")];
    const axis: uPlot.Axis = {
      stroke: ink,
      font: "11px Inter, system-ui, sans-serif",
      grid: { stroke: line, width: 1 },
      ticks: { show: false },
      values: (_, splits) => splits.map(compact),
    };
    const print = (_: uPlot, value: number | null) => (value === null ? "–" : compact(value));
    this.plot?.destroy();
    this.plot = new uPlot(
      {
        ...this.size,
        cursor: { drag: { x: false }, y: false },
        scales: { x: { time: false, range: (_, __, last) => [0, this.total ?? (last || 1)] } },
        axes: [{ ...axis, size: 28 }, axis],
        series: [
          { label: words(this.stepName), value: print },
          {
            label: this.label(this.figure),
            value: print,
            stroke: accent,
            width: 2,
            points: { size: 5, fill: accent },
          },
        ],
        hooks: { drawAxes: [(plot) => this.drawMarks(plot, ink())] },
      },
      [[], []],
      this.frame,
    );
    this.sizes.observe(this.frame);
  }

  private drawMarks(plot: uPlot, colour: string): void {
    const { ctx, bbox } = plot;
    const unit = uPlot.pxRatio;
    ctx.save();
    ctx.fillStyle = colour;
    for (const steps of this.marks) {
      const x = plot.valToPos(steps, "x", true);
      const y = bbox.top + bbox.height;
      ctx.fill(new Path2D(`M${x} ${y - 8 * unit}l${4 * unit} ${8 * unit}h${-8 * unit}z`));
    }
    ctx.restore();
  }

  protected override render(): TemplateResult {
    const { curve, marks } = this;
    const last = curve.at(-1);
    const others = Object.keys(last ?? {}).filter(
      (key) => !["steps", "seed_changed_at"].includes(key) && typeof last?.[key] === "number",
    );
    const summary = last
      ? `${this.label("value")}: ${compact(curve[0]?.value ?? 0)} at first, ${compact(last.value)} after ${compact(last.steps)} ${this.stepName}`
      : "No result yet";
    const choose = (event: Event) => {
      this.figure = fieldOf(event).value;
    };
    return html`<div class="plot" role="img" aria-label=${summary} data-points=${curve.length}></div>
      <div class="row spread">
        <label class="field"><span>Show</span><select @change=${choose}>
          ${[...new Set(["value", ...others])].map((key) => html`<option value=${key}>${this.label(key)}</option>`)}
        </select></label>
        ${marks.length > 0 ? html`<span class="note seed-marks">▲ marks where the training seed changed</span>` : nothing}
      </div>`;
  }
}
