import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { AjvJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/ajv';
import { createServer, type ServerOptions } from '../index.js';

const ajv = new AjvJsonSchemaValidator();

/** The client's own validator, but compiled only for the tools that a test calls. */
const jsonSchemaValidator = {
  getValidator(schema) {
    let validate;
    return (output) => (validate ??= ajv.getValidator(schema))(output);
  },
};

/**
 * A real MCP client on a kernel that runs from source, in this thread, with an empty environment.
 * Pass `useWorkers: true` to run heavy tools in the built worker.
 */
export async function connect(options: ServerOptions = {}) {
  const server = createServer({ env: {}, useWorkers: false, ...options });
  const [clientSide, serverSide] = InMemoryTransport.createLinkedPair();
  await server.connect(serverSide);
  const client = new Client({ name: 'test', version: '0' }, { jsonSchemaValidator });
  await client.connect(clientSide);
  // Once it has the list, the client checks every result against the tool's output schema.
  await client.listTools();

  const callTool = (name, args) =>
    client.callTool({ name, arguments: args }, undefined, { timeout: 300_000 });
  return {
    client,
    server,
    /** The structured output. Throws the error text if the tool fails. */
    async call(name, args = {}) {
      const result = await callTool(name, args);
      if (result.isError) throw new Error(result.content[0].text);
      return result.structuredContent;
    },
    /** The error text. Throws if the tool succeeds. */
    async callForError(name, args = {}) {
      const result = await callTool(name, args);
      if (!result.isError) throw new Error(`${name} succeeded: ${result.content[0].text}`);
      return result.content[0].text;
    },
    async close() {
      await client.close();
      await server.close();
    },
  };
}
