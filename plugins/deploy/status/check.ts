// What one check finds. Either half may be missing, or may have failed while the other answered.
import type { ErrorInfo } from '../../../core/index.js';
import type { ClusterReport } from '../tools/inspect-cluster.js';

/** The part of list_leases' output that is read. Its plugin may be left out, so is not imported. */
export interface Lease {
  name: string;
  host: string;
  domain?: string;
  evrPerMoment: number;
  state: string;
  expiresAt?: string;
  secondsLeft?: number;
  hostHealth: string;
  notes: string[];
}

export interface LeaseList {
  tenant: string;
  network: string;
  source: string;
  leases: Lease[];
  ended: { name: string; host: string; endedAt: string; reason: string }[];
  note?: string;
}

export type Outcome<Output> = Output | { error: ErrorInfo };

export interface Check {
  leases?: Outcome<LeaseList>;
  cluster?: Outcome<ClusterReport>;
}
