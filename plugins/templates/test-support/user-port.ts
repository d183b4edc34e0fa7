import { createPrivateKey, createPublicKey, sign, verify } from 'node:crypto';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { WebSocketServer } from 'ws';

const clientRequire = createRequire(createRequire(import.meta.url).resolve('hotpocket-js-client'));
const blake3 = clientRequire('blake3');

const CONTRACT = { contract_id: 'test', contract_version: '1.0' };
const base64url = (hex) => Buffer.from(hex, 'hex').toString('base64url');
const jwkOf = (publicKey) => ({ kty: 'OKP', crv: 'Ed25519', x: base64url(publicKey.slice(2)) });

function isSignedBy(publicKey, text, signature) {
  const key = createPublicKey({ format: 'jwk', key: jwkOf(publicKey) });
  return verify(null, Buffer.from(text), key, Buffer.from(signature, 'hex'));
}

function signAs({ publicKey, privateKey }, text) {
  const jwk = { ...jwkOf(publicKey), d: base64url(privateKey.slice(2, 66)) };
  const key = createPrivateKey({ format: 'jwk', key: jwk });
  return sign(null, Buffer.from(text), key).toString('hex');
}

/**
 * A node's user port in front of a simulated cluster: the handshake, signed inputs and read requests
 * of HotPocket's JSON protocol, without TLS. Set `fault` to 'reject' or 'silence' to spoil inputs.
 */
export async function startUserPort(cluster) {
  const [node] = cluster.nodes;
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  await once(server, 'listening');
  const port = {
    url: `ws://127.0.0.1:${server.address().port}`,
    fault: undefined,
    close: () => new Promise((closed) => server.close(closed)),
  };

  server.on('connection', (socket) => {
    const send = (type, fields) => socket.send(JSON.stringify({ type, ...fields }));
    const challenge = 'a challenge';
    let user;
    const run = async (data, readonly) =>
      (await cluster.round({ inputs: [{ user, data }], readonly })).outputs.map(({ data }) => data);

    const handlers = {
      user_challenge_response({ pubkey, sig, server_challenge }) {
        if (!isSignedBy(pubkey, challenge, sig)) return socket.close();
        user = pubkey;
        send('server_challenge_response', {
          sig: signAs(node, server_challenge + CONTRACT.contract_id + CONTRACT.contract_version),
          pubkey: node.publicKey,
          unl: cluster.nodes.map(({ publicKey }) => publicKey),
        });
      },
      lcl: () => send('lcl_response', { ledger_seq_no: 1, ledger_hash: '00' }),
      async contract_read_request({ id, content }) {
        send('contract_read_response', { reply_for: id, content: (await run(content, true))[0] });
      },
      async contract_input({ input_container, sig }) {
        const input_hash = Buffer.from(blake3.hash([...Buffer.from(sig, 'hex')])).toString('hex');
        const status = (fields) => send('contract_input_status', { input_hash, ...fields });
        if (port.fault === 'reject' || !isSignedBy(user, input_container, sig)) {
          return status({ status: 'rejected', reason: 'bad_sig' });
        }
        status({ status: 'accepted' });
        if (port.fault === 'silence') return;
        // A user's other clients get the same outputs, so a client must pick out its own.
        send('contract_output', { outputs: [{ ok: true, requestId: 'of another client' }] });
        send('contract_output', { outputs: await run(JSON.parse(input_container).input) });
      },
    };
    socket.on('message', (bytes) => {
      const message = JSON.parse(bytes.toString());
      handlers[message.type](message);
    });
    send('user_challenge', { hp_version: '0.6.4', ...CONTRACT, challenge });
  });
  return port;
}
