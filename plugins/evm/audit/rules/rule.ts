import type { Finding } from '../../schemas/outputs.js';
import type { Access } from '../access.js';
import type { Run } from '../flow/effects.js';
import type { Site } from '../flow/values.js';
import type { Program } from '../program.js';

export interface Report {
  severity: Finding['severity'];
  site: Site;
  message: string;
  /** Other places that explain it. */
  related?: { site: Site; note: string }[];
}

export interface Contract {
  access: Access;
  program: Program;
}

export interface Rule {
  id: string;
  fix: string;
  /** The fault lies in one line, whichever function leads there, so it is reported once. */
  isInOneLine?: boolean;
  /** Looks at what one function can do. */
  check(run: Run, contract: Contract): Report[];
}
