// A link and two snippets for what is on screen, and the model's files.
import { html, nothing, type TemplateResult } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { icon } from "../draw/icons";
import { download } from "../engine/download";
import { isOnnx } from "../engine/file-kinds";
import { saveFile } from "../storage/save-file";
import { Part } from "./part";
import type { Source } from "./sources";

/** This script is in the site's assets folder. */
const site = new URL(/* @vite-ignore */ "../", import.meta.url).href;

const quoted = (text: string): string =>
  `"${text.replaceAll("&", "&amp;").replaceAll('"', "&quot;").replaceAll("<", "&lt;")}"`;

@customElement("afterstate-share")
export class SharePanel extends Part {
  @property({ attribute: false }) source!: Source;
  /** The element's attributes that would show the same again, apart from the model. */
  @property({ attribute: false }) showing: Record<string, string | undefined> = {};
  @state() private copied = "";

  private snippet(label: string, text: string): TemplateResult {
    const copy = () =>
      navigator.clipboard
        .writeText(text)
        .then(() => {
          this.copied = text;
        })
        .catch(() => this.report("This page may not use the clipboard. Copy the text from its box."));
    return html`<div class="snippet">
      <label><span class="caption">${label}</span><textarea readonly rows="4" .value=${text}></textarea></label>
      <button aria-label="Copy the ${label.toLowerCase()}" @click=${copy}>${this.copied === text ? "Copied" : "Copy"}</button>
    </div>`;
  }

  private snippets(model: string): TemplateResult {
    const settings = Object.entries({ model, encoder: this.source.encoder, ...this.showing }).filter(
      (entry): entry is [string, string] => Boolean(entry[1]),
    );
    const link = `${site}?${new URLSearchParams(settings)}`;
    const attributes = settings.map(([name, value]) => ` ${name}=${quoted(value)}`).join("");
    const script = `<script type="module" src=${quoted(`${site}afterstate.js`)}></script>`;
    return html`<div class="dossier">
      ${this.snippet("Link", link)}
      ${this.snippet("Script", `${script}\n<afterstate-demo${attributes}></afterstate-demo>`)}
      ${this.snippet("Iframe", `<iframe src=${quoted(link)} title="Afterstate" width="100%" height="800" loading="lazy" allow="gamepad"></iframe>`)}
    </div>`;
  }

  private async save(read: () => Promise<Uint8Array>): Promise<void> {
    const file = await read();
    saveFile(`${this.source.label.replace(/\.(json|onnx)\b/i, "")}.${isOnnx(file) ? "onnx" : "json"}`, file);
  }

  protected override render(): TemplateResult {
    const { label, address, onnx, shelved, read } = this.source;
    const button = (text: string, file: () => Promise<Uint8Array>) =>
      html`<button @click=${() => this.save(file).catch(this.report)}>${icon("download")}${text}</button>`;
    const forget = () => this.dispatchEvent(new CustomEvent("forget"));
    return html`<div class="card">
      ${
        address
          ? this.snippets(address)
          : html`<p>“${label}” is only in this browser. To link to it or embed it, put its file on a web site and
              give its address as <code>model</code>.</p>`
      }
      <div class="row">
        ${button(onnx ? "Download JSON" : "Download the model", read)}
        ${onnx ? button("Download ONNX", () => download(onnx)) : nothing}
        ${shelved ? html`<button @click=${forget}>Remove it from this browser</button>` : nothing}
      </div>
    </div>`;
  }
}
