// A user port that says what a test has it say, for what `dev` would never do.
import { createHash, generateKeyPairSync, sign } from 'node:crypto';
import { once } from 'node:events';
import { afterEach } from '@jest/globals';
import { WebSocketServer } from 'ws';

export const hashOf = (text) => createHash('sha256').update(String(text)).digest('hex');

export function newKey() {
  const { publicKey, privateKey } = generateKeyPairSync('ed25519');
  const raw = publicKey.export({ format: 'der', type: 'spki' }).subarray(-32);
  return { hex: `ed${raw.toString('hex')}`, privateKey };
}

const servers = [];
afterEach(() => {
  for (const server of servers.splice(0)) {
    for (const socket of server.clients) socket.terminate();
    server.close();
  }
});

/**
 * Its ledger rises with each status. `rewrite(message, socket)` gives what is sent in place of a
 * message: an object, a text, or undefined for nothing.
 */
export async function startNode({
  key = newKey(),
  unl = [key.hex],
  contractId = 'c',
  rewrite = (message) => message,
} = {}) {
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  servers.push(server);
  await once(server, 'listening');
  const { port } = server.address();
  const node = {
    port,
    url: `ws://127.0.0.1:${port}`,
    connections: 0,
    heard: [],
    clients: server.clients,
  };
  let ledger = 10;
  const answers = {
    user_challenge_response: ({ server_challenge }) => ({
      type: 'server_challenge_response',
      pubkey: key.hex,
      unl,
      sig: sign(null, Buffer.from(`${server_challenge}${contractId}1`), key.privateKey).toString(
        'hex',
      ),
    }),
    stat: () => ({
      type: 'stat_response',
      ledger_seq_no: ++ledger,
      ledger_hash: hashOf(ledger),
      vote_status: 'synced',
      round_time: 10,
      current_unl: unl,
      peers: unl.slice(1),
    }),
    ledger_query: ({ id }) => ({ type: 'ledger_query_result', reply_for: id, results: [] }),
  };
  server.on('connection', (socket) => {
    node.connections++;
    const send = async (message) => {
      const sent = await rewrite(message, socket);
      if (sent !== undefined)
        socket.send(Buffer.from(typeof sent === 'string' ? sent : JSON.stringify(sent)));
    };
    socket.on('error', () => undefined);
    socket.on('message', (bytes) => {
      const message = JSON.parse(bytes);
      node.heard.push(message);
      void send(answers[message.type](message));
    });
    const about = { hp_version: '0.6.4', contract_id: contractId, contract_version: '1' };
    void send({ type: 'user_challenge', ...about, challenge: 'ab'.repeat(16) });
  });
  return node;
}
