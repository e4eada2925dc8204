import { count } from "../draw/numbers";

/** The stops of the speed slider, in moves a second. */
export const speeds = [0.25, 0.5, 1, 2, 4, 10, 30, 100, 1000, Infinity];
export const usualSpeed = 1;

/** Reads the `speed` attribute. 0 means paused. */
export function readSpeed(text?: string): number {
  const speed = text === "max" ? Infinity : Number(text || usualSpeed);
  if (speed >= 0) return speed;
  throw new Error(`“${text}” is not a speed. Give moves a second, 0 to start paused, or max.`);
}

export function speedName(speed: number): string {
  return speed === Infinity ? "Top speed" : `${speed < 10 ? speed : count(speed)}×`;
}
