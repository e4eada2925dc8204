// A place for one model. A new one takes over only once it has proved that it works.
import { Agent } from "../engine/agent";
import { sentence } from "./part";
import type { Source } from "./sources";

export class Slot {
  agent?: Agent;
  source?: Source;
  loading?: Source;

  constructor(private readonly changed: () => void) {}

  /** False if a later call overtook this one. A failure leaves the slot as it was. */
  async load(source: Source): Promise<boolean> {
    this.loading = source;
    this.changed();
    try {
      const agent = await Agent.open(source.label, source.read(), source.encoder);
      if (this.loading !== source) {
        agent.close();
        return false;
      }
      this.agent?.close();
      this.agent = agent;
      this.source = source;
      source.game = agent.info.game;
      return true;
    } catch (error) {
      if (this.loading !== source) return false;
      throw new Error(`Could not open “${source.label}”. ${sentence(error)}`);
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
