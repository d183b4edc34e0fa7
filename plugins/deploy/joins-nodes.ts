/**
 * Code that adds nodes to a running cluster: everpocket's ClusterContext, or the cluster manager's
 * library. A new node hears the others only in public mode until it is a voter.
 */
export const JOINS_NODES = /\bnew [\w$.]{0,99}ClusterContext\(|evernode-client-cluster-manager/;
