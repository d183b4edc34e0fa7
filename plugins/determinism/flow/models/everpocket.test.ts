import { testFlows } from '../test-support/verdicts.js';

const using = (body) => `const evp = require('everpocket-nodejs-contract');
  const hp = new evp.HotPocketContext(ctx); const xrpl = new evp.XrplContext(hp, 'r');
  const cluster = new evp.ClusterContext(new evp.EvernodeContext(xrpl)); ${body}`;

testFlows('what everpocket asks by itself', 'high network-io', {
  diverges: {
    checkLiveness: using('save(await hp.checkLiveness(msg.peer));'),
    'through another context': using(
      'if (await cluster.hpContext.checkLiveness(msg.peer)) save(1);',
    ),
    'a message that may fail': using("try { await hp.sendMessage('a', []); save(1); } catch {}"),
    'the sequence of an account': using('save(await xrpl.getSequence());'),
    'its own ledger client': using('save(await xrpl.xrplAcc.getInfo());'),
    'a probe of a port': "save(await require('is-port-reachable')(80, { host: msg.host }));",
  },
  agrees: {
    'a probe that is logged': using('console.log(await hp.checkLiveness(msg.peer));'),
    'the agreed config': using('save(await hp.getContractConfig());'),
    "the project's own method of that name":
      'const a = { checkLiveness: () => 1 }; save(a.checkLiveness());',
  },
});

testFlows("a node's own view in everpocket", 'high node-identity', {
  diverges: {
    'activeOn in the UNL': using('save(hp.getContractUnl().map((node) => node.activeOn));'),
    'activeOn in the cluster': using(
      'save(cluster.getClusterNodes().filter((n) => n.activeOn > 0).length);',
    ),
    isSigner: using('save(xrpl.isSigner());'),
  },
  agrees: {
    'the keys of the cluster': using('save(cluster.getClusterNodes().map((n) => n.pubkey));'),
  },
});
