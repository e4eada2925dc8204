// A place for one model. A new one takes over only once it has proved that it works.
import { Agent } from "../engine/agent";
import { sentence } from "./part";
import type { Source } from "./sources";

export function couldNotOpen(label: string, error: unknown): Error {
  return new Error(`Could not open “${label}”. ${sentence(error)}`, { cause: error });
}

export class Slot {
  agent?: Agent;
  source?: Source;
  loading?: Source;

  constructor(private readonly changed: () => void) {}

  /** Nothing if a later call overtook this one. A failure leaves the slot as it was. */
  async load(source: Source): Promise<Agent | undefined> {
    this.loading = source;
    this.changed();
    try {
      const agent = await Agent.open(source.label, source.read(), source.encoder);
      if (this.loading !== source) {
        agent.close();
        return undefined;
      }
      this.agent?.close();
      this.agent = agent;
      this.source = source;
      source.game = agent.info.game;
      return agent;
    } catch (error) {
      if (this.loading !== source) return undefined;
      throw couldNotOpen(source.label, error);
    } finally {
      if (this.loading === source) this.loading = undefined;
      this.changed();
    }
  }

  clear(): void {
    this.agent?.close();
    this.agent = this.source = this.loading = undefined;
    this.changed();
  }
}
