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
    files: ['{core,transports,plugins,cli,agent,models,secrets,runtime,web}/**/*.{ts,tsx}'],
    ignores: TESTS,
    plugins: { project: { rules: { 'import-direction': importDirection } } },
    rules: {
      'project/import-direction': 'error',
      'no-console': 'error',
      'no-restricted-syntax': [
        'error',
        {
          selector: 'NewExpression[callee.name="ToolError"]',
          message:
            "Throw KernelError or the plugin's own catalogue, so that docs/errors.md lists the code.",
        },
      ],
      '@typescript-eslint/consistent-type-imports': ['error', { disallowTypeAnnotations: false }],
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
    },
  },
  // A contract's only log is its node's standard error.
  { files: ['runtime/**'], rules: { 'no-console': 'off' } },
  { files: ['core/errors.ts'], rules: { 'no-restricted-syntax': 'off' } },
  {
    files: ['web/**', 'agent/web/**', 'plugins/simulator/page/**'],
    languageOptions: { globals: globals.browser },
  },
  {
    files: ['plugins/*/assets/**/*.js', 'examples/plugin/guestbook/**'],
    languageOptions: { sourceType: 'commonjs' },
  },
  { files: ['plugins/*/assets/**/invariants.js'], languageOptions: { sourceType: 'module' } },
);
