// Whether anyone can see the element: it is on a visible tab, and in or near the viewport.
import type { ReactiveController, ReactiveControllerHost } from "lit";

export class Presence implements ReactiveController {
  private near = false;
  private readonly observer = new IntersectionObserver(
    (entries) => {
      this.near = entries.at(-1)?.isIntersecting ?? false;
      this.host.requestUpdate();
    },
    { rootMargin: "200px" },
  );

  constructor(private readonly host: ReactiveControllerHost & Element) {
    host.addController(this);
  }

  get seen(): boolean {
    return this.near && !document.hidden;
  }

  hostConnected(): void {
    this.observer.observe(this.host);
    document.addEventListener("visibilitychange", this);
  }

  hostDisconnected(): void {
    this.near = false;
    this.observer.disconnect();
    document.removeEventListener("visibilitychange", this);
  }

  handleEvent(): void {
    this.host.requestUpdate();
  }
}
