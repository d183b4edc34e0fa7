const UNITS = [
  ['d', 86_400],
  ['h', 3600],
  ['min', 60],
] as const;

/** "2 d 5 h", or "3 min ago" for a time that has passed. Rounded down, so that it never flatters. */
export function timeLeft(seconds: number): string {
  let rest = Math.abs(seconds);
  const amounts = UNITS.map(([unit, size]) => {
    const amount = Math.floor(rest / size);
    rest -= amount * size;
    return amount > 0 ? `${amount} ${unit}` : '';
  });
  const first = amounts.findIndex(Boolean);
  const text =
    first < 0
      ? 'under 1 min'
      : amounts
          .slice(first, first + 2)
          .join(' ')
          .trim();
  return seconds < 0 ? `${text} ago` : text;
}
