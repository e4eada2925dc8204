// A visitor to the page: finds things by what they say, and uses real clicks and keys.
import axe from "axe-core";
import { afterAll, beforeAll, expect, inject, onTestFinished } from "vitest";
import { launch } from "./launch";
import { serve } from "./site";

export const desktop = { width: 1280, height: 800 };
export const phone = { width: 360, height: 740, hasTouch: true };

/** Run in the page before its scripts, this keeps what it offers for download instead of writing it to disk. */
export function keepDownloads() {
  window.downloads = {};
  HTMLAnchorElement.prototype.click = async function () {
    const bytes = new Uint8Array(await (await fetch(this.href)).arrayBuffer());
    window.downloads[this.download] = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  };
}

/** Another origin, for the length of the test. */
export async function elsewhere(...args) {
  const server = await serve(...args);
  onTestFinished(server.close);
  return server;
}

export class Visitor {
  /** `frame` is where the element is: the page itself, or an iframe in it. */
  constructor(page, frame = page) {
    this.page = page;
    this.frame = frame;
  }

  /** Runs `read` in the page on every element that matches. */
  all(selector, read) {
    return this.frame.evaluate(
      `[...(document.querySelector("afterstate-demo")?.shadowRoot?.querySelectorAll(${JSON.stringify(selector)}) ?? [])].map(${read})`,
    );
  }

  async one(selector, read) {
    return (await this.all(selector, read))[0];
  }

  texts(selector) {
    return this.all(selector, (element) => element.textContent.replace(/\s+/g, " ").trim());
  }

  async text(selector) {
    return (await this.texts(selector)).join(" | ");
  }

  /** Waits for the first match whose label, or else whose text, starts with `name`. */
  async find(selector, name = "") {
    const found = await this.frame.waitForFunction(
      (selector, name) =>
        [...(document.querySelector("afterstate-demo")?.shadowRoot?.querySelectorAll(selector) ?? [])].find(
          (element) => (element.ariaLabel ?? element.textContent).trim().startsWith(name),
        ),
      { polling: 30, timeout: 30_000 },
      selector,
      name,
    );
    return found.asElement();
  }

  async click(name, selector = "button, summary, label") {
    await (await this.find(selector, name)).click();
  }

  async field(label) {
    return (await this.find("label", label)).$("input, select");
  }

  async type(label, text) {
    const field = await this.field(label);
    await field.evaluate((input) => {
      input.focus();
      input.select();
    });
    await this.page.keyboard.type(text);
    await this.press("Tab");
  }

  async select(label, text) {
    const select = await this.field(label);
    const value = await select.evaluate(
      (menu, text) => [...menu.options].find((o) => o.text === text).value,
      text,
    );
    await select.select(value);
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Lets time pass on a manual clock. */
  wait(ms, hz = 60) {
    return this.frame.evaluate((ms, hz) => window.clock.run(ms, hz), ms, hz);
  }

  async pickFile(path) {
    await (await this.find("[type=file]")).uploadFile(path);
  }

  async dropFile(name, bytes) {
    await (await this.find(".app")).evaluate(
      (app, name, base64) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))], name));
        app.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
      },
      name,
      Buffer.from(bytes).toString("base64"),
    );
  }

  async download(name) {
    const kept = await this.frame.waitForFunction((name) => window.downloads[name], { polling: 30 }, name);
    return Buffer.from(await kept.jsonValue(), "base64");
  }

  /** The statistic under this label, in each place where it is shown. */
  async figures(label) {
    const pairs = await this.all("dt", (term) => [term.textContent, term.nextElementSibling.textContent]);
    const printed = pairs.filter(([term]) => term === label).map(([, value]) => value);
    return printed.map((value) => Number.parseFloat(value.replaceAll(",", "").replace("−", "-")));
  }

  async figure(label) {
    return (await this.figures(label))[0];
  }

  /** The drawing of the first shape that matches. */
  shape(selector) {
    return this.one(selector, (path) => path.getAttribute("d"));
  }

  async expectAccessible() {
    await this.frame.evaluate(axe.source);
    const findings = await this.frame.evaluate(async () => {
      for (const animation of document.querySelector("afterstate-demo").shadowRoot.getAnimations())
        animation.finish();
      const { violations } = await window.axe.run({ resultTypes: ["violations"] });
      return violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
    });
    expect(findings).toEqual([]);
    const overflow = await this.frame.evaluate(() => document.documentElement.scrollWidth - innerWidth);
    expect(overflow).toBeLessThanOrEqual(0);
  }
}

/** Starts a browser and the site for one file of tests. Gives the function that opens a fresh tab on it. */
export function visits() {
  let browser;
  let site;
  beforeAll(async () => {
    [browser, site] = await Promise.all([launch(inject("browser")), serve()]);
    visit.site = site;
  });
  afterAll(async () => {
    site?.close();
    await browser?.close();
  });

  /** `address` is relative to the site. `before` is run in the page ahead of its own scripts. */
  async function visit(address, { viewport = desktop, before = [] } = {}) {
    const context = await browser.createBrowserContext();
    const page = await context.newPage();
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    onTestFinished(async () => {
      await context.close();
      expect(errors).toEqual([]);
    });
    await page.setViewport(viewport);
    for (const script of before) await page.evaluateOnNewDocument(script);
    await page.goto(new URL(address, site.address).href);
    return new Visitor(page);
  }
  return visit;
}
