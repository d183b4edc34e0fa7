import { defineRule } from '../rule.js';
import { calls, isOfEverpocket, methods } from './sources.js';

const VERB = '{,.get,.post,.put,.patch,.delete,.head,.request}';

const NETWORK_CALLS = [
  '{fetch,node-fetch,cross-fetch,isomorphic-fetch,undici.fetch,undici.request}',
  `{axios,axios.create(),got,got.got,got.extend(),ky,superagent,needle,request,request-promise}${VERB}`,
  '{http,https}.{get,request}',
  '{net,tls,http2}.connect',
  '{net.createConnection,net.Socket,dgram.createSocket}',
  '{net,http,https}.createServer',
  'dns{,.promises}.{lookup*,resolve*,reverse,getServers,Resolver().resolve*}',
  '{WebSocket,XMLHttpRequest,EventSource,ws,ws.WebSocket,socket.io-client,socket.io-client.io}',
  '{xrpl,xahau}.Client().{connect,request*,get*,submit*,autofill,fundWallet,on}',
  'xrpl-client.XrplClient().{send,on}',
  'evernode-js-client.{XrplApi,XrplAccount,TenantClient,HostClient,RegistryClient}().{connect,get*,submit*}',
  'ethers{,.ethers}{,.providers}.JsonRpcProvider().{get*,call,send}',
  '{pg.Client,pg.Pool,mysql.createConnection,mysql2.createConnection}().query',
  '{redis.createClient,ioredis}().{get,hget,hGet,incr}',
  '{is-port-reachable,is-reachable,is-online,ping.promise.probe,ping.sys.probe,tcp-ping.probe,tcp-ping.ping}',
  'hotpocket-js-client.createClient().{connect,get*,submit*}',
];

/** What everpocket asks a peer or the ledger by itself, with no vote on the answer. */
const EVERPOCKET_QUERIES = [
  '{checkLiveness,sendMessage,submitMultisignedTx,decideLeaseOffer}',
  'get{Sequence,Transactions,MaxLedgerSequence,Hosts,SignerList}',
  // Of its xrplApi and xrplAcc.
  'get{Info,AccountInfo,AccountObjects,AccountTrx,TrustLines,Trustlines,URITokens,TxnInfo}',
];

export const networkIo = defineRule({
  id: 'network-io',
  severity: 'high',
  strictSeverity: 'high',
  why: '{{source}} asks the network. Each node gets its own answer, or an error, at its own time.',
  fix:
    'Bring the answer in as a signed input: from a user, or as a witness report from each node, ' +
    'of which a later ledger takes the median. An NPL vote agrees only while no message is lost.',
  sources: [
    ...calls(NETWORK_CALLS, { mayFail: true }),
    ...methods(EVERPOCKET_QUERIES, { mayFail: true, when: isOfEverpocket }),
  ],
});
