import { connect } from '../../test/mcp.js';

/** The built-in tools and those of `plugins`, as the chat lists them. */
export async function listTools(...plugins) {
  const { client, close } = await connect({ plugins: ['evm', 'simulator', ...plugins] });
  const { tools } = await client.listTools({ _meta: { examples: true } });
  await close();
  return tools;
}
