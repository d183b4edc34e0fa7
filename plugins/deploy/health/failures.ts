// Why a node could not be read, in our own words.

export interface Failure {
  state: 'down' | 'refused' | 'not-hotpocket';
  detail: string;
}

export const down = (detail: string): Failure => ({ state: 'down', detail });
export const refused = (detail: string): Failure => ({ state: 'refused', detail });
export const notHotPocket = (detail: string): Failure => ({ state: 'not-hotpocket', detail });

export function failureOf({ code = '', message }: NodeJS.ErrnoException): Failure {
  const status = /^Unexpected server response: (\d{3})$/.exec(message)?.[1];
  if (status?.startsWith('5')) return down(`A proxy or web server answers with HTTP ${status}.`);
  if (status) return notHotPocket(`A web server answers with HTTP ${status}.`);
  if (code === 'ECONNREFUSED') return down('Nothing listens on that port.');
  if (code === 'ECONNRESET' || code === 'EPIPE') return down('It closed the connection.');
  if (code === 'EPROTO' || code.startsWith('ERR_SSL'))
    return notHotPocket('It does not speak TLS.');
  if (/^E[A-Z]+$/.test(code)) return down(`It cannot be reached (${code}).`);
  return notHotPocket('It does not speak the WebSocket protocol as a node does.');
}
