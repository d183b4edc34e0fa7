import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { isPrivate } from '../../core/config/exposure.js';
import { KernelError, type Environment } from '../../core/index.js';
import type { Kernel } from '../../core/kernel.js';
import { modelSecrets, readModelSettings } from '../../models/index.js';
import { checkExposure, urlHost } from '../../transports/index.js';
import { chooseEngine } from '../choose-engine.js';
import type { EngineInfo, Network } from '../protocol.js';
import { ToolClient } from '../tool-client.js';
import { ChatRouter } from './chat-router.js';
import type { Access } from './routes.js';

export interface ChatOptions {
  env: Environment;
  /** The only accounts that may sign in. With any named, there are no guests. */
  accounts?: readonly string[];
}

export interface Chat {
  url: string;
  engine: EngineInfo;
  close(): Promise<void>;
}

function decideAccess(kernel: Kernel, accounts: readonly string[]): Access {
  const bad = accounts.find((account) => !/^0x[\da-f]{40}$/i.test(account));
  if (bad !== undefined) {
    throw new KernelError('INVALID_CONFIG', `The allowed account "${bad}" is not an address.`, {
      hint: 'An address is 0x and 40 hex digits.',
    });
  }
  const allowsGuests = accounts.length === 0;
  if (allowsGuests && !isPrivate(kernel.config)) {
    throw new KernelError(
      'INVALID_CONFIG',
      'Beyond loopback, anyone with a wallet could sign in and spend your keys.',
      {
        hint: 'Name who may, with --allow-account or EVERNODE_MCP_CHAT_ACCOUNTS.',
      },
    );
  }
  checkExposure(kernel);
  return { allowsGuests, accounts: accounts.map((account) => account.toLowerCase()) };
}

/** Serves the page, its API and the explorer's WebSocket on the kernel's host and port. */
export async function startChat(
  kernel: Kernel,
  { env, accounts = [] }: ChatOptions,
): Promise<Chat> {
  const { host, port, limits } = kernel.config;
  const access = decideAccess(kernel, accounts);
  const modelSettings = readModelSettings(env);
  kernel.redactor.add(...modelSecrets(modelSettings));
  kernel.redactor.addFromUrls(modelSettings);
  const engine = await chooseEngine(env);
  const client = await ToolClient.connect(kernel);
  const { output } = await client.call({ name: 'listNetworks', args: {} });
  const router = new ChatRouter(
    kernel,
    { engine, client, networks: (output?.networks ?? []) as Network[] },
    access,
  );

  const server = createServer((request, response) => void router.handleRequest(request, response));
  server.maxConnections = limits.maxConnections;
  server.on('upgrade', (request, socket, head) => router.handleUpgrade(request, socket, head));
  await once(server.listen(port, host.replace(/^\[|\]$/g, '')), 'listening').catch(
    ({ code }: NodeJS.ErrnoException) => {
      const reason = code === 'EADDRINUSE' ? 'the port is in use' : code;
      throw new KernelError('CANNOT_LISTEN', `Cannot listen on ${host} port ${port}: ${reason}.`, {
        hint: 'Pass another --host or --port; port 0 picks a free one.',
      });
    },
  );
  return {
    url: `http://${urlHost(host)}:${(server.address() as AddressInfo).port}`,
    engine: engine.info,
    async close() {
      server.close();
      server.closeAllConnections();
      await router.close();
      await client.close();
    },
  };
}
