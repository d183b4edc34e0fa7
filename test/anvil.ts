import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { setTimeout as sleep } from 'node:timers/promises';
import { getAddress } from 'viem';

// The program itself, not its npm wrapper, so that ending the child ends the chain.
function findAnvil() {
  const arch = process.arch === 'x64' ? 'amd64' : process.arch;
  const program = process.platform === 'win32' ? 'anvil.exe' : 'anvil';
  const require = createRequire(import.meta.url);
  return require.resolve(`@foundry-rs/anvil-${process.platform}-${arch}/bin/${program}`);
}

function listeningUrl(child) {
  return new Promise((resolve, reject) => {
    let output = '';
    const read = (text) => {
      output += text;
      const address = /Listening on (127\.0\.0\.1:\d+)\s/.exec(output)?.[1];
      if (!address) return;
      for (const stream of [child.stdout, child.stderr]) stream.off('data', read).resume();
      resolve(`http://${address}`);
    };
    for (const stream of [child.stdout, child.stderr]) stream.setEncoding('utf8').on('data', read);
    child.on('error', reject).on('exit', () => reject(new Error(`anvil stopped: ${output}`)));
  });
}

/** A real EVM on a free loopback port, with ten unlocked accounts of 10,000 ETH. */
export async function startAnvil({ chainId = 31337, args = [] } = {}) {
  const flags = ['--host', '127.0.0.1', '--port', '0', '--chain-id', String(chainId), ...args];
  const child = spawn(findAnvil(), flags, { stdio: ['ignore', 'pipe', 'pipe'] });
  const url = await listeningUrl(child);

  async function rpc(method, params = []) {
    const response = await fetch(url, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ jsonrpc: '2.0', id: 1, method, params }),
    });
    const { result, error } = await response.json();
    if (error) throw Object.assign(new Error(error.message), error);
    return result;
  }

  return {
    url,
    rpc,
    accounts: (await rpc('eth_accounts')).map((account) => getAddress(account)),
    /** Does what a wallet does, and gives the receipt. */
    async send(transaction) {
      const hash = await rpc('eth_sendTransaction', [transaction]);
      for (;;) {
        const receipt = await rpc('eth_getTransactionReceipt', [hash]);
        if (receipt) return receipt;
        await sleep(10);
      }
    },
    async close() {
      if (child.kill('SIGKILL')) await once(child, 'exit');
    },
  };
}
