import { existsSync } from 'node:fs';
import path from 'node:path';
import { packagePath } from '../core/index.js';
import { describeNeeding } from './needs.js';

export const NATIVE_MODULES = packagePath('test', 'native', 'node_modules');

/** False too where npm left the package without compiling it. */
export const HAS_SQLITE = existsSync(
  path.join(NATIVE_MODULES, 'sqlite3', 'build', 'Release', 'node_sqlite3.node'),
);

export const describeWithSqlite = describeNeeding(
  'sqlite3 (npm ci --prefix test/native)',
  HAS_SQLITE,
);
