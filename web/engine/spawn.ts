// Starting a worker, also when the scripts come from another origin than the page.
import { type Remote, wrap } from "comlink";

export interface Spawned<T> {
  remote: Remote<T>;
  /** Settles as `call` does, or fails if the worker dies, is stopped or takes longer than `seconds`. */
  guard<R>(call: Promise<R>, seconds?: number): Promise<R>;
  stop(): void;
}

/** Thrown at whoever still waits for a worker that was stopped on purpose. Nobody needs telling. */
export class Stopped extends Error {}

export function spawn<T>(script: string): Spawned<T> {
  const address = new URL(script, import.meta.url);
  // A worker's first script must share the page's origin, but it may import one that does not.
  const stub =
    address.origin === location.origin
      ? undefined
      : URL.createObjectURL(new Blob([`import ${JSON.stringify(address)};`], { type: "text/javascript" }));
  const worker = new Worker(stub ?? address, { type: "module" });

  const waiting = new Set<(reason: Error) => void>();
  let ended: Error | undefined;
  const end = (reason: Error): void => {
    ended ??= reason;
    worker.terminate();
    if (stub) URL.revokeObjectURL(stub);
    for (const reject of waiting) reject(ended);
  };
  worker.addEventListener("error", (event) =>
    end(new Error(`The engine's worker failed: ${event.message || `${address} could not be loaded`}.`)),
  );

  return {
    remote: wrap<T>(worker),
    stop: () => end(new Stopped()),
    guard: (call, seconds) =>
      new Promise((resolve, reject) => {
        if (ended) return reject(ended);
        const giveUp = () =>
          end(new Error(`The model gave no answer in ${seconds} seconds, so it was stopped.`));
        const timer = seconds === undefined ? undefined : setTimeout(giveUp, seconds * 1000);
        const settle =
          <V>(outcome: (value: V) => void) =>
          (value: V) => {
            clearTimeout(timer);
            waiting.delete(fail);
            outcome(value);
          };
        const fail: (reason: Error) => void = settle(reject);
        waiting.add(fail);
        call.then(settle(resolve), fail);
      }),
  };
}
