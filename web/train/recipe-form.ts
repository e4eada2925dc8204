// Picking a recipe and changing its settings. The recipe goes up as the `start` event.
import { html, nothing, type TemplateResult } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { keyed } from "lit/directives/keyed.js";
import { icon } from "../draw/icons";
import { words } from "../draw/numbers";
import { fieldOf, Part } from "../element/part";
import type { Recipe } from "../engine/types";
import { fromText, leaves, type Setting, toText, withSetting } from "./settings";

/** The settings worth trying first, with what they do. The rest are listed under "More settings". */
const mainSettings: Record<string, string> = {
  steps: "How long it trains",
  learning_rate: "The size of each correction",
  discount: "Nearer 1 looks further ahead",
  exploration: "How often it tries a random move",
  hidden: "The widths of the hidden layers",
  "rewards.lines": "By the number of lines cleared",
  population: "Models in each generation",
  seed: "The same seed gives the same run",
};
const fixed = ["format", "version", "name", "description", "learner", "encoder"];
const offeredFirst = ["marathon", "mini", "linear"];

/** Built-in recipes are sized for a native program on many cores. These fit one thread and a visitor's patience. */
const often = { "evaluation.count": 40, "evaluation.games": 2 };
const shortGames = { ...often, "evaluation.play.max_lines": 400 };
const pageSettings: Record<string, Record<string, unknown>> = {
  marathon: { ...shortGames, steps: 3_000_000, "evaluation.play.width": 2 },
  versus: { ...shortGames, steps: 8_000_000, "evaluation.play.width": 2 },
  linear: {
    ...shortGames,
    steps: 30,
    population: 60,
    elites: 10,
    fitness_games: 2,
    "fitness.max_pieces": 1000,
  },
  neural: { ...shortGames, steps: 80, "fitness.max_pieces": 1000 },
  classic: { ...often, steps: 1_000_000, "evaluation.games": 6, "evaluation.play.max_lines": 3000 },
  keys: { ...shortGames, steps: 8_000_000, "evaluation.games": 6 },
};

function forPage(recipe: Recipe): Recipe {
  const changes = Object.entries(pageSettings[recipe.name] ?? {});
  return changes.reduce((result, [key, value]) => withSetting(result, key, value), recipe);
}

@customElement("afterstate-recipe-form")
export class RecipeForm extends Part {
  @property({ attribute: false }) recipes: Recipe[] = [];
  /** The recipe as edited so far. */
  @state() recipe?: Recipe;

  private field({ key, value }: Setting): TemplateResult {
    const change = (event: Event) => {
      const original = leaves(this.recipes.find(({ name }) => name === this.recipe?.name)).find(
        (s) => s.key === key,
      );
      const typed = fromText(fieldOf(event).value, original?.value ?? value);
      if (this.recipe) this.recipe = withSetting(this.recipe, key, typed);
    };
    return html`<label class="setting"><span>${words(key.replace(/^rewards\./, ""))}</span>
      <input type="text" name=${key} spellcheck="false" .value=${toText(value)} @change=${change} />
      ${mainSettings[key] ? html`<span class="note">${mainSettings[key]}</span>` : nothing}</label>`;
  }

  private fields(settings: Setting[]): TemplateResult {
    return html`<div class="settings">${settings.map((setting) => this.field(setting))}</div>`;
  }

  protected override render(): unknown {
    const order = ({ name }: Recipe) =>
      offeredFirst.includes(name) ? offeredFirst.indexOf(name) : offeredFirst.length;
    const recipes = this.recipes.toSorted((a, b) => order(a) - order(b) || a.name.localeCompare(b.name));
    const recipe = this.recipe;
    if (!recipe) return nothing;

    const settings = leaves(recipe).filter(({ key }) => !fixed.includes(key));
    const main = settings.filter(({ key }) => key in mainSettings && !key.startsWith("rewards."));
    const rewards = settings.filter(({ key }) => key.startsWith("rewards."));
    const rest = settings.filter((setting) => !main.includes(setting) && !rewards.includes(setting));
    const pick = (other: Recipe) => () => {
      this.recipe = forPage(other);
    };
    const submit = (event: Event) => {
      event.preventDefault();
      this.dispatchEvent(new CustomEvent("start", { detail: this.recipe }));
    };
    return html`<form class="recipe-form" @submit=${submit}>
      <div class="recipes" role="radiogroup" aria-label="Recipe">${recipes.map(
        (other) => html`<label class="level"><input type="radio" name="recipe" value=${other.name}
          .checked=${other.name === recipe.name} @change=${pick(other)} /><span>${other.name}</span></label>`,
      )}</div>
      ${keyed(
        recipe.name,
        html`<div class="card">
          <div class="row spread"><p>${recipe.description}</p><button class="primary">${icon("play")}Start training</button></div>
          <h3>Settings</h3>${this.fields(main)}
          ${rewards.length > 0 ? html`<h3>Rewards</h3>${this.fields(rewards)}` : nothing}
          <details><summary>More settings</summary>${this.fields(rest)}</details>
        </div>`,
      )}
    </form>`;
  }

  protected override willUpdate(): void {
    const first = this.recipes.find(({ name }) => name === offeredFirst[0]) ?? this.recipes[0];
    this.recipe ??= first && forPage(first);
  }
}
