/** Reads a seed as a visitor or an attribute gives it. With none, picks one that is short enough to pass on. */
export function readSeed(text?: string): number {
  if (!text) return 1 + Math.floor(Math.random() * 99_999);
  const seed = Number(text);
  if (Number.isSafeInteger(seed) && seed >= 0) return seed;
  throw new Error(`“${text}” is not a seed. Give a whole number from 0 to ${Number.MAX_SAFE_INTEGER}.`);
}

/** The same, but a mistake is reported and a fresh seed takes its place. */
export function seedOrFresh(text: string | undefined, report: (error: unknown) => void): number {
  try {
    return readSeed(text);
  } catch (error) {
    report(error);
    return readSeed();
  }
}
