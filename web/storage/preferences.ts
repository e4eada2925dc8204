// Small settings that outlive the page, kept in localStorage under a version.

const version = 1;

/** The stored value, or undefined when there is none, it is of another version or storage is blocked. */
export function recall(name: string): unknown {
  try {
    const stored = JSON.parse(localStorage.getItem(`afterstate.${name}`) ?? "null");
    return stored?.version === version ? stored.value : undefined;
  } catch {
    return undefined;
  }
}

/** Stores a value. Where storage is blocked, as in some iframes, the setting lasts for this visit only. */
export function remember(name: string, value: unknown): void {
  try {
    localStorage.setItem(`afterstate.${name}`, JSON.stringify({ version, value }));
  } catch {}
}
