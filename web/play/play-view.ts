// Play: whichever game the chosen model belongs to, with the visitor at the keys.
import { html } from "lit";
import { customElement, property } from "lit/decorators.js";
import { Part } from "../element/part";
import { firstModel, sourceNamed } from "../element/sources";
import type { Agent } from "../engine/agent";
import "./duel-view";
import "./hand-view";

@customElement("afterstate-play")
export class PlayView extends Part {
  @property({ attribute: false }) agent!: Agent;
  @property({ attribute: false }) seed?: string;
  @property({ attribute: false }) active = false;

  protected override render(): unknown {
    const { agent, seed, active } = this;
    if (agent.info.game === "modern") {
      return html`<afterstate-duel .agent=${agent} .seed=${seed} .active=${active}></afterstate-duel>`;
    }
    if (agent.info.game !== "classic") {
      return html`<afterstate-hand .agent=${agent} .seed=${seed} .active=${active}></afterstate-hand>`;
    }
    return html`<div class="card refusal">
      <p>“${agent.label}” plays the classic game, which has no opponent and no clock. You can overrule its
        moves in Watch.</p>
      <button class="primary" @click=${() => this.use(sourceNamed(firstModel), "play")}>Play against ${firstModel}</button>
    </div>`;
  }
}
