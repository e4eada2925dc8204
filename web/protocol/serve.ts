// Passes messages between a front end and the engine's bot, inside the worker that launcher.js starts.
import createBot, { type Bot } from "#wasm/bot.js";
import botUrl from "#wasm/bot.wasm?url";
import { firstModel, sourceNamed } from "../element/sources";
import { compiled } from "../engine/code";
import { isOnnx } from "../engine/file-kinds";
import { instantiate } from "../engine/instantiate";

/** What is not a number stays text, for the engine to quote when it refuses it. */
function budgetOf(query: URLSearchParams): string {
  const given = [...query].filter(([name]) => name === "width" || name === "ms");
  const read = (text: string) => (text.trim() && Number.isFinite(Number(text)) ? Number(text) : text);
  return JSON.stringify(Object.fromEntries(given.map(([name, text]) => [name, read(text)])));
}

async function openBot(query: URLSearchParams): Promise<Bot> {
  const source = sourceNamed(query.get("model") || firstModel, undefined, location.href);
  try {
    const [code, file] = await Promise.all([compiled(botUrl), source.read()]);
    if (isOnnx(file)) throw new Error("The worker plays JSON models; `afterstate convert` makes one.");
    return new (await instantiate(createBot, code)).Bot(file, budgetOf(query));
  } catch (error) {
    throw new Error(`Afterstate could not start with “${source.label}”: ${(error as Error).message}`);
  }
}

/** Returns when it is told to quit. */
export async function serve(messages: ReadableStream<{ type?: unknown } | undefined>): Promise<void> {
  const bot = await openBot(new URLSearchParams(location.search));
  postMessage(JSON.parse(bot.info()));
  for (const reader = messages.getReader(); ; ) {
    const { value: message } = await reader.read();
    if (message?.type === "quit") return;
    try {
      const reply = JSON.parse(bot.receive(JSON.stringify(message ?? null)));
      if (reply) postMessage(reply);
    } catch (error) {
      console.warn(`Afterstate ignored a message: ${(error as Error).message}`);
    }
  }
}
