import { applyEdits, modify } from 'jsonc-parser';

interface Manifest {
  scripts?: Record<string, string>;
  dependencies?: Record<string, string>;
  devDependencies?: Record<string, string>;
}

const FIRST_TEST_SCRIPT = 'node --test test/contract.test.js';

/** The builder's package.json, in its own layout, with the packages that it now lacks. */
export function upgradeManifest(text: string, fresh: Manifest): string {
  const present = JSON.parse(text) as Manifest;
  const has = (name: string): boolean =>
    name in { ...present.dependencies, ...present.devDependencies };
  const changes = Object.entries(fresh.dependencies ?? {})
    .filter(([name]) => !has(name))
    .map(([name, range]) => ({ path: ['dependencies', name], value: range as string | undefined }));
  if (present.scripts?.test === FIRST_TEST_SCRIPT) {
    changes.push({ path: ['scripts', 'test'], value: fresh.scripts?.test });
  }
  const indent = /^[ \t]+/m.exec(text)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: !indent.includes('\t'), tabSize: indent.length };
  return changes.reduce(
    (edited, { path, value }) =>
      applyEdits(edited, modify(edited, path, value, { formattingOptions })),
    text,
  );
}
