import { defineRule } from '../rule.js';
import { calls } from './sources.js';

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
];

export const networkIo = defineRule({
  id: 'network-io',
  severity: 'high',
  strictSeverity: 'high',
  why: '{{source}} asks the network. Each node gets its own answer, or an error, at its own time.',
  fix:
    'Settle it in an NPL vote: send what this node got with ctx.unl.send, collect one message ' +
    'from every node, sort them and take the median. Or let a user submit it as a signed input.',
  sources: calls(NETWORK_CALLS, { mayFail: true }),
});
