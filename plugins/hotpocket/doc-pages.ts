import { readdirSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { defineResource, defineResourceSet, packagePath } from '../../core/index.js';

/** The manual. Its links from page to page work on these URIs too. */
export const docPages = defineResourceSet({
  list: () =>
    readdirSync(packagePath('docs'))
      .filter((file) => file.endsWith('.md'))
      .map((file) =>
        defineResource({
          uri: `evernode://docs/${file}`,
          name: `docs/${file}`,
          mimeType: 'text/markdown',
          read: () => readFile(packagePath('docs', file), 'utf8'),
        }),
      ),
});
