import { isRecord } from '../../core/config/merge.js';

const FIRST_MODERN_REVISION = '2026-07-28';
const REVISION_KEY = 'io.modelcontextprotocol/protocolVersion';

/** A modern message has no handshake before it, and so names its revision itself. */
export const isModern = (message: unknown): boolean =>
  isRecord(message) &&
  isRecord(message.params) &&
  isRecord(message.params._meta) &&
  REVISION_KEY in message.params._meta;

export const isModernRevision = (header: unknown): boolean =>
  typeof header === 'string' && /^\d{4}-\d\d-\d\d$/.test(header) && header >= FIRST_MODERN_REVISION;
