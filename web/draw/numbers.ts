// Numbers as the page prints them.

const whole = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const brief = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

const withMinusSign = (text: string): string => text.replace(/^-/, "−");

export const count = (value: number): string => withMinusSign(whole.format(value));
export const compact = (value: number): string => withMinusSign(brief.format(value));

/** A measurement, with fewer decimals the larger it is. */
export function decimal(value: number): string {
  const size = Math.abs(value);
  return size >= 1000 ? count(value) : withMinusSign(value.toFixed(size >= 100 ? 1 : 2));
}

export const signed = (value: number): string => (value < 0 ? "" : "+") + decimal(value);
export const percent = (share: number): string => `${count(share * 100)}%`;

/** A probability that may be tiny, as odds. */
export function odds(chance: number): string {
  if (chance >= 0.1) return percent(Math.min(chance, 1));
  return chance < 1e-14 ? "under 1 in 100T" : `1 in ${compact(1 / chance)}`;
}

export function clock(milliseconds: number): string {
  const seconds = Math.floor(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export function duration(seconds: number): string {
  if (seconds < 120) return `${compact(seconds)} s`;
  return seconds < 7200 ? `${compact(seconds / 60)} min` : `${compact(seconds / 3600)} h`;
}

/** A setting's or a statistic's key, as words. */
export const words = (key: string): string =>
  key.replaceAll(/[_.]/g, " ").replace(/^./, (c) => c.toUpperCase());
