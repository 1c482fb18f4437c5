/** Many real patterns, such as `\_`, are legal only without the unicode flag. */
export function compilePattern(source: string): RegExp {
  try {
    return new RegExp(source, 'u');
  } catch {
    return new RegExp(source);
  }
}

/** An upper bound on the steps that matching takes, for where a match cannot be interrupted. */
export function matchingCost(source: string, textLength: number): number {
  if (source.length > 200 || /\)[*+{]|\\[1-9k]/.test(source)) return Infinity;
  const count = (signs: RegExp) => source.match(signs)?.length ?? 0;
  const anchored = source.startsWith('^') && !source.includes('|');
  return (textLength + 1) ** (count(/[*+{]/g) + (anchored ? 0 : 1)) * 2 ** count(/[?|]/g) * source.length;
}
