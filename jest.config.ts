export default {
  extensionsToTreatAsEsm: ['.ts'],
  transform: {
    '\\.ts$': ['ts-jest', { useESM: true }],
    '/node_modules/@(noble|scure)/.*\\.js$': '<rootDir>/test/require-esm.cjs',
  },
  transformIgnorePatterns: ['/node_modules/(?!(.*/)?@(noble|scure)/)'],
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
  testMatch: ['**/*.test.ts'],
  testPathIgnorePatterns: ['/node_modules/', '/fixtures/', '/assets/'],
  modulePathIgnorePatterns: ['/fixtures/', '/assets/'],
  // Many tests start real processes; the limit only has to catch a hang.
  testTimeout: 120_000,
  maxWorkers: 2,
  workerIdleMemoryLimit: '1GB',
};
