// A host and a tenant run the same client library, so one message can come to either of them.
import type { ErrorEntry } from './extension-point.js';

export type Reader = 'tenant' | 'operator' | 'unknown';

const ON_A_HOST =
  /\/(usr\/bin|etc)\/sashimono|mb-xrpl|sashimono[- ](agent|(prerequisites )?installer)|reputationd|\bsagent\b|CLI_OUT|\/tmp\/evernode|\bevernode (status|log|list|config|transfer|update|install|offerlease|uninstall)\b|\b(registering|configuring) host\b|\bhost (account|registration)\b|\b(reporting|sending) heartbeat|xrpl message board|\bmy (own |evernode )?host\b/i;
const AT_A_TENANT =
  /\b(ev|hp)devkit\b|\bEV_[A-Z_]{4,}|\bcommand: [a-z]|while (acquiring|extending) the instance/;

export function readerOf(log: string): Reader {
  const isOperator = ON_A_HOST.test(log);
  if (isOperator === AT_A_TENANT.test(log)) return 'unknown';
  return isOperator ? 'operator' : 'tenant';
}

export function fixFor(reader: Reader, { fix, operatorFix }: ErrorEntry): string {
  if (operatorFix === undefined || reader === 'tenant') return fix;
  return reader === 'operator'
    ? operatorFix
    : `As a tenant: ${fix} As a host's operator: ${operatorFix}`;
}
