export interface Random {
  /** From `min` to `max`, both included. */
  int(min: number, max: number): number;
  pick<T>(options: readonly T[]): T;
}

/** The same seed gives the same values, so every visitor gets the same tenant. */
export function seededRandom(seed: number): Random {
  const MODULUS = 2 ** 31 - 1;
  let state = (seed % (MODULUS - 1)) + 1;
  const int = (min: number, max: number) => {
    state = (state * 48_271) % MODULUS;
    return min + Math.floor((state / MODULUS) * (max - min + 1));
  };
  return { int, pick: <T>(options: readonly T[]) => options[int(0, options.length - 1)] as T };
}
