// Two things that the bundled packages import and a start-up never uses: together, 40% of its code.
import { readFileSync } from 'node:fs';

/** The SDK's server imports a JSON Schema compiler as a default that we always replace. */
function withoutDefaultValidator(build) {
  build.onResolve({ filter: /\/ajv-provider\.js$/ }, ({ importer }) =>
    /server[\\/]index\.js$/.test(importer) ? { path: 'validator', namespace: 'unused' } : undefined,
  );
  build.onLoad({ filter: /^validator$/, namespace: 'unused' }, () => ({
    contents: 'export const AjvJsonSchemaValidator = undefined;',
  }));
}

/** Each of `z.locales` is read from the installed zod when it is called. */
function withLazyLocales(build) {
  build.onLoad({ filter: /zod[\\/]v4[\\/]locales[\\/]index\.js$/ }, ({ path }) => {
    const names = [...readFileSync(path, 'utf8').matchAll(/default as (\w+)/g)];
    const lines = names.map(([, name]) => `export const ${name} = () => all().${name}();`);
    return { contents: ['const all = () => require("zod/locales");', ...lines].join('\n') };
  });
  build.onResolve({ filter: /^zod\/locales$/ }, ({ path }) => ({ path, external: true }));
}

export const deferImports = {
  name: 'defer-imports',
  setup(build) {
    withoutDefaultValidator(build);
    withLazyLocales(build);
  },
};
