// A source map that holds the sources says exactly what a script was built from.
import path from 'node:path';
import { z } from '../../../../core/index.js';
import { parseSites } from './fingerprint.js';
import type { Site } from '../sites.js';

const sourceMap = z.object({
  sources: z.array(z.string()),
  sourcesContent: z.array(z.string().nullable()),
});
const MEANING = [
  'type',
  'name',
  'value',
  'cooked',
  'operator',
  'kind',
  'pattern',
  'flags',
  'async',
  'computed',
  'prefix',
];

const meaningOf = ({ node, key }: Site): string =>
  key +
  JSON.stringify(
    {
      ...node,
      ...('value' in node &&
        typeof node.value === 'object' &&
        node.type !== 'TemplateElement' && { value: 0 }),
    },
    MEANING,
  );

/** A map that no script names may be left from an earlier build. */
function* originalsIn(deployed: ReadonlyMap<string, string>): Generator<[string, string]> {
  for (const [file, text] of deployed) {
    const url = /\/\/# sourceMappingURL=(\S+)\s*$/.exec(text)?.[1];
    if (!url) continue;
    const json = url.startsWith('data:')
      ? Buffer.from(url.split(',')[1] ?? '', 'base64').toString()
      : deployed.get(path.posix.join(file, '..', url));
    const { sources, sourcesContent } = sourceMap.parse(JSON.parse(json ?? ''));
    for (const [index, name] of sources.entries()) {
      const content = sourcesContent[index];
      // webpack and ncc record a file as their loaders left it, under a name that matches none.
      if (content) yield [path.posix.join(file, '..', name), content];
    }
  }
}

export function compareWithMaps(
  files: ReadonlyMap<string, Site[]>,
  deployed: ReadonlyMap<string, string>,
): { change?: { file: string; line: number }; unchanged: Set<string> } {
  const unchanged = new Set<string>();
  try {
    for (const [file, content] of originalsIn(deployed)) {
      const now = files.get(file);
      if (!now) continue;
      const then = parseSites(file, content).map(meaningOf);
      const first = now.find((site, index) => meaningOf(site) !== then[index]);
      const changed = first ?? (then.length > now.length ? now.at(-1) : undefined);
      if (changed) return { change: { file, line: changed.node.loc?.start.line ?? 1 }, unchanged };
      unchanged.add(file);
    }
  } catch {
    // Without a readable map, the scripts themselves are compared.
  }
  return { unchanged };
}
