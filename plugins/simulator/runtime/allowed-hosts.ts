import { clip, KernelError } from '../../../core/index.js';

const HOST_AND_PORT = /^(?:\[([0-9a-f:]+)\]|([a-z0-9][a-z0-9._-]*))(?::(\d{1,5}))?$/;

export interface AllowedHost {
  host: string;
  /** Absent for any port. */
  port?: number;
}

export function parseAllowedHost(text: string): AllowedHost {
  const [, ipv6, name, digits] = HOST_AND_PORT.exec(text.trim().toLowerCase()) ?? [];
  const host = ipv6 ?? name;
  const port = digits === undefined ? undefined : Number(digits);
  if (host !== undefined && (port ?? 1) >= 1 && (port ?? 1) <= 65_535) return { host, port };
  throw new KernelError(
    'INVALID_ARGUMENTS',
    `"${clip(text)}" is not a host, or a host and a port.`,
    {
      hint: 'Write it as api.example.com or 127.0.0.1:5005, with no scheme, path or wildcard.',
    },
  );
}
