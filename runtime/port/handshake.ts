// HotPocket's user protocol, in JSON.
import type { Duplex } from 'node:stream';
import type { Json, NodeKeys } from '../contract.js';
import { parseObject } from '../request.js';
import { signText } from './keys.js';
import { frameOf, readMessages, upgradeRequest } from './websocket.js';

/** Below HotPocket's default `max_input_ledger_offset`. */
const LIFE_IN_LEDGERS = 8;

export type Send = (message: Json) => void;

/** Signs in as a user. From "server_challenge_response" on, `hear` gets the node's messages. */
export function signIn(
  socket: Duplex,
  host: string,
  keys: NodeKeys,
  hear: (message: Json) => void,
): Send {
  const send: Send = (message) => void socket.write(frameOf(JSON.stringify(message)));
  readMessages(socket, (text) => {
    const message = parseObject(text) ?? {};
    if (message.type !== 'user_challenge') return hear(message);
    // Anything else could be an input, which the node would then hold signed.
    if (!/^[\w ]{1,128}$/.test(String(message.challenge))) {
      return void socket.destroy(new Error('its challenge is not one'));
    }
    return send({
      type: 'user_challenge_response',
      pubkey: keys.publicKey,
      sig: signText(keys, String(message.challenge)),
      server_challenge: 'runtime',
      protocol: 'json',
    });
  });
  socket.write(upgradeRequest(host));
  return send;
}

export function signedInput(keys: NodeKeys, input: string, nonce: number, ledger: number): Json {
  const container = JSON.stringify({ input, nonce, max_ledger_seq_no: ledger + LIFE_IN_LEDGERS });
  return { type: 'contract_input', input_container: container, sig: signText(keys, container) };
}
