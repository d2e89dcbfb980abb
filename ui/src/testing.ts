/** A repeatable source of whole numbers below a bound, so that a failing case names its seed. */
export function seededRandom(seed: number): (bound: number) => number {
  let state = Math.imul(seed + 1, 2654435761);
  return (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}

export function seeds(count: number): number[] {
  return Array.from({ length: count }, (_, seed) => seed);
}
