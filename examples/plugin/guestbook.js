import { defineTemplate } from 'evernode-mcp-kernel/templates';

export const guestbook = defineTemplate({
  name: 'guestbook',
  description: 'Anyone signs with a short message, and anyone reads the latest.',
  keywords: ['guestbook', 'guest book', 'message wall'],
  // The shared runtime brings the entry, the state helper, the client and package.json.
  runtime: 'basic',
  files: new URL('guestbook', import.meta.url),
});
