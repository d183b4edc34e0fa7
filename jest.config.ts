import libraries from './test/jest/libraries.cjs';

export default {
  globalSetup: '<rootDir>/test/jest/libraries.cjs',
  testEnvironment: '<rootDir>/test/jest/environment.cjs',
  extensionsToTreatAsEsm: ['.ts'],
  transform: {
    '\\.ts$': ['ts-jest', { useESM: true }],
    '/node_modules/@(noble|scure)/.*\\.js$': '<rootDir>/test/jest/require-esm.cjs',
  },
  transformIgnorePatterns: ['/node_modules/(?!(.*/)?@(noble|scure)/)'],
  moduleNameMapper: { ...libraries.moduleNameMapper, '^(\\.{1,2}/.*)\\.js$': '$1' },
  testMatch: ['**/*.test.ts'],
  testPathIgnorePatterns: ['/node_modules/', '/fixtures/', '/assets/'],
  modulePathIgnorePatterns: ['<rootDir>/dist/runtime/package.json', '/fixtures/', '/assets/'],
  // Many tests start real processes; the limit only has to catch a hang.
  testTimeout: 600_000,
  // More than the cores of a small machine, since many tests wait for a process or a timer.
  maxWorkers: 3,
  workerIdleMemoryLimit: '1GB',
};
