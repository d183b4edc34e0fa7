import { contribute, definePlugin } from 'evernode-mcp-kernel';
import { RULES } from 'evernode-mcp-kernel/determinism';
import { TEMPLATES } from 'evernode-mcp-kernel/templates';
import { generatedName } from './generated-name.js';
import { guestbook } from './guestbook.js';
import { ledgersCommand } from './ledgers-command.js';
import { ledgersFor } from './ledgers-for.js';

export default definePlugin({
  id: 'example',
  apiVersion: 1,
  needs: ['determinism', 'templates'],
  tools: [ledgersFor],
  commands: [ledgersCommand],
  contributes: [contribute(RULES, generatedName), contribute(TEMPLATES, guestbook)],
});
