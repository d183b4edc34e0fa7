// The ripple-* packages require() ES modules. Node 20.19 can do that; jest can only on Node 24.
const { transformSync } = require('esbuild');

module.exports = {
  process: (source, file, { supportsStaticESM }) =>
    supportsStaticESM
      ? { code: source }
      : transformSync(source, { format: 'cjs', sourcefile: file }),
};
