export const inSeconds = (ms: number): string =>
  `${ms < 10_000 ? Number((ms / 1000).toPrecision(2)) : Math.round(ms / 1000)} s`;

const MAX_NAMED = 5;

export function urlsOf(nodes: readonly { url: string }[]): string {
  const named = nodes.slice(0, MAX_NAMED).map(({ url }) => url);
  return (
    named.join(', ') + (nodes.length > MAX_NAMED ? ` and ${nodes.length - MAX_NAMED} more` : '')
  );
}
