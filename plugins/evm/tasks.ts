import { defineTask } from '../../core/index.js';
import type { AuditRequest } from './audit/audit.js';
import type { CompileRequest } from './compiler/compile.js';

/** For tools that wait on the compiler, which may first have to load in a new worker. */
export const COMPILE_TIMEOUT_MS = 120_000;

export const compileTask = defineTask({
  name: 'evm.compile',
  async handler(request: CompileRequest) {
    const { compile } = await import('./compiler/compile.js');
    return compile(request);
  },
});

export const auditTask = defineTask({
  name: 'evm.audit',
  async handler(request: AuditRequest) {
    const { audit } = await import('./audit/audit.js');
    return audit(request);
  },
});
