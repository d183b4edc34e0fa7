import js from '@eslint/js';
import globals from 'globals';
import typescript from 'typescript-eslint';
import { importDirection } from './scripts/import-direction.js';

const TESTS = ['**/*.test.ts', '**/test-support/**', 'test/**'];

export default typescript.config(
  // Fixtures are inputs to the checkers, and are wrong on purpose.
  { ignores: ['dist', 'coverage', '**/node_modules', '**/fixtures'] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: { eqeqeq: ['error', 'always', { null: 'ignore' }], 'prefer-const': 'error' },
  },
  { files: ['**/*.ts', '**/*.tsx'], extends: [typescript.configs.strict] },
  {
    files: ['{core,transports,plugins,cli,agent,models}/**/*.{ts,tsx}'],
    ignores: TESTS,
    plugins: { project: { rules: { 'import-direction': importDirection } } },
    rules: {
      'project/import-direction': 'error',
      'no-console': 'error',
      '@typescript-eslint/consistent-type-imports': ['error', { disallowTypeAnnotations: false }],
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
    },
  },
  { files: ['agent/web/**'], languageOptions: { globals: globals.browser } },
  {
    files: ['plugins/*/assets/**/*.js', 'examples/plugin/guestbook/**'],
    languageOptions: { sourceType: 'commonjs' },
  },
);
