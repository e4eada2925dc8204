// The settings for handling and keys. Each change is saved at once and sent up as the `controls` event.
import { html, type TemplateResult } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { live } from "lit/directives/live.js";
import { fieldOf, Part } from "../element/part";
import { type Button, buttonNames, buttons } from "../input/buttons";
import {
  type Controls,
  defaultControls,
  type Handling,
  handlingNames,
  handlingSettings,
  rebind,
  saveControls,
} from "../input/controls";
import { isChord, keyName, learnLayout } from "../input/keyboard";

@customElement("afterstate-controls")
export class ControlsPanel extends Part {
  @property({ attribute: false }) controls!: Controls;
  /** The button that waits for its new key. */
  @state() private listening?: Button;

  protected override firstUpdated(): void {
    void learnLayout().then(() => this.announce({ ...this.controls }));
  }

  private announce(controls: Controls): void {
    this.dispatchEvent(new CustomEvent("controls", { detail: controls }));
  }

  private change(controls: Controls): void {
    saveControls(controls);
    this.announce(controls);
  }

  private slider(name: keyof Handling): TemplateResult {
    const { label, max, help } = handlingSettings[name];
    const { handling } = this.controls;
    const slide = (event: Event) =>
      this.change({ ...this.controls, handling: { ...handling, [name]: fieldOf(event).valueAsNumber } });
    return html`<label class="slider"><span>${label}</span>
      <input type="range" name=${name} max=${max} .value=${live(String(handling[name]))} @input=${slide} />
      <span class="note">${handling[name]} ms ${help}</span></label>`;
  }

  private binding(button: Button): TemplateResult {
    const listening = this.listening === button;
    const listen = (next?: Button) => () => {
      this.listening = next;
    };
    const capture = (event: KeyboardEvent) => {
      if (!listening || isChord(event) || event.repeat || event.code === "Tab" || !event.code) return;
      event.preventDefault();
      this.listening = undefined;
      this.change({ ...this.controls, bindings: rebind(this.controls.bindings, button, event.code) });
      // Firefox clicks a button when Space comes up, even if going down was prevented.
      event.target?.addEventListener("keyup", (up) => up.preventDefault(), { once: true });
    };
    const keys = this.controls.bindings[button].map((code) => html`<kbd>${keyName(code)}</kbd>`);
    const click = (event: Event) => {
      fieldOf(event).focus();
      this.listening = listening ? undefined : button;
    };
    return html`<button class="binding" aria-pressed=${listening} @click=${click} @keydown=${capture} @blur=${listen()}>
      <span>${buttonNames[button]}</span><span>${listening ? "Press a key…" : keys}</span></button>`;
  }

  protected override render(): TemplateResult {
    return html`<details class="card">
      <summary>Controls</summary>
      <div class="dossier">
        <div class="column"><h3>Handling</h3>${handlingNames.map((name) => this.slider(name))}</div>
        <div class="column"><h3>Keys</h3><div class="bindings">${buttons.map((button) => this.binding(button))}</div></div>
        <div class="column">
          <h3>Touch and gamepad</h3>
          <p class="note">On the board: drag to move, tap to turn, pull down to soft-drop, flick down to drop and
            flick up to hold. The buttons under it do the same.</p>
          <p class="note">On a gamepad: the pad or the left stick moves, up drops, the face buttons turn, the top one
            gives a hint, the shoulders hold and Start pauses.</p>
          <div><button @click=${() => this.change(defaultControls())}>Reset to defaults</button></div>
        </div>
      </div>
    </details>`;
  }
}
