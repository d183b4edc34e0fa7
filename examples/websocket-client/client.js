// Start `evernode-mcp serve`, then run: node client.js [ws://127.0.0.1:8787/ws]
import { WebSocket } from 'ws';

const token = process.env.EVERNODE_MCP_TOKEN;
// A browser cannot set headers on a WebSocket, so the token travels as a subprotocol.
const protocols = token ? ['jsonrpc', `bearer.${Buffer.from(token).toString('base64url')}`] : [];
const socket = new WebSocket(process.argv[2] ?? 'ws://127.0.0.1:8787/ws', protocols);

socket.onopen = () => {
  const params = { name: 'check_determinism', arguments: { source: 'const t = Date.now();' } };
  socket.send(JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params }));
};
socket.onmessage = ({ data }) => {
  const { result, error } = JSON.parse(data);
  console.log(error?.message ?? result.content[0].text);
  socket.close();
};
socket.onerror = ({ message }) => {
  const advice = message.endsWith('401') ? 'Set EVERNODE_MCP_TOKEN.' : 'Is the server running?';
  console.error(`Could not connect: ${message}. ${advice}`);
  process.exitCode = 1;
};
