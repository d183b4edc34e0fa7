import { once } from 'node:events';
import type { ConfigInput } from '../../core/config/schema.js';
import { importOptional } from '../../core/package.js';
import { collect, type AddCommand } from '../runtime.js';

const HELP = `
Settings are read from the environment, then from .env in this folder.
Set CLAUDE_API_KEY, GEMINI_API_KEY or EVERNODE_MCP_OPENAI_URL to use a language model.
Without one, a built-in interpreter handles the common requests.`;

type Flags = Pick<ConfigInput, 'host' | 'port'> & {
  allowAccount?: string[];
  allowHost?: string[];
  env?: string;
};

export const addChat: AddCommand = (program, runtime) => {
  program
    .command('chat')
    .description('serve a web page where you talk to the tools and confirm in your wallet')
    .option('--host <address>', 'the address to bind (default: 127.0.0.1)')
    .option('--port <number>', 'the port; 0 picks a free one (default: 3000)')
    .option(
      '--allow-account <address>',
      'let only these accounts use the chat; needed beyond loopback',
      collect,
    )
    .option('--allow-host <name>', 'accept this name in the Host header', collect)
    .option('--env <file>', 'read this file in place of .env')
    .addHelpText('after', HELP)
    .action(async ({ host, port, allowAccount, allowHost, env: envFile }: Flags) => {
      const { withEnvFile } = await import('../../agent/env-file.js');
      const { startChat } = await importOptional(() => import('../../agent/server/start-chat.js'));
      const env = await withEnvFile(process.env, envFile);
      const accounts =
        allowAccount ?? env.EVERNODE_MCP_CHAT_ACCOUNTS?.split(/[\s,]+/).filter(Boolean) ?? [];
      const kernel = await runtime.boot({
        env,
        // The simulator runs the caller's code, so it is left out where others may reach the page.
        defaults: { port: 3000, plugins: accounts.length > 0 ? ['evm'] : ['evm', 'simulator'] },
        // Wallet sign-in guards the chat, in place of the token that guards `serve`.
        overrides: { host, port, allowedHosts: allowHost, allowUnauthenticated: true },
      });
      const chat = await startChat(kernel, { env, accounts });
      const interrupted = once(runtime.interruption(), 'abort');
      runtime.surviveStrayErrors(kernel);
      const { engine } = chat;
      runtime.tell(
        engine.kind === 'model'
          ? `using ${engine.main}, with ${engine.classifier} as classifier`
          : 'no model is set: using the built-in interpreter',
      );
      runtime.tell(`listening on ${chat.url}`);
      await interrupted;
      await chat.close();
    });
};
