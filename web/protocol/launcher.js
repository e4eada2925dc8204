// A Tetris Bot Protocol bot: new Worker("tbp.js?model=versus&ms=50"). It may be a classic worker or a module.
{
  // A message that arrives while nobody listens is dropped, so the queue for them comes before any waiting.
  const messages = new ReadableStream({
    start: (queue) => addEventListener("message", ({ data }) => queue.enqueue(data)),
  });
  import("./serve.ts")
    .then(({ serve }) => serve(messages))
    .catch((error) => reportError(error))
    .finally(() => close());
}
