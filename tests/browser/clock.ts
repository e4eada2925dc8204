/**
 * Run in the page before its scripts, this stops its clock. `clock.run(ms, hz)` then lets time pass, with frames at
 * that rate, so that a test can place each key at an exact moment and need never sleep.
 */
export function manualClock() {
  let now = 0;
  let lastId = 0;
  let waiting = new Map();
  performance.now = () => now;
  Object.defineProperty(Event.prototype, "timeStamp", { get: () => now });
  window.requestAnimationFrame = (callback) => {
    waiting.set(++lastId, callback);
    return lastId;
  };
  window.cancelAnimationFrame = (id) => waiting.delete(id);
  window.clock = {
    run(ms, hz) {
      const end = now + ms;
      for (let frame = Math.floor((now * hz) / 1000) + 1; (frame * 1000) / hz <= end; frame++) {
        now = (frame * 1000) / hz;
        const due = waiting;
        waiting = new Map();
        for (const callback of due.values()) callback(now);
      }
      now = end;
    },
  };
}
