/** Run by `node -e`. It is text, since a bundle has no file of its own for it. */
export const RELAY_PROGRAM = `
const [path, host, port, holdMs, idleMs] = process.argv.slice(1);
const idle = setTimeout(() => server.close(), Number(idleMs));
const server = net.createServer((contract) => {
  idle.refresh();
  const node = net.connect(Number(port), host);
  contract.on('data', (bytes) => node.write(bytes));
  node.on('data', (bytes) => contract.writable && contract.write(bytes));
  contract.on('close', () => setTimeout(() => node.destroy(), Number(holdMs)));
  node.on('close', () => contract.destroy());
  for (const socket of [contract, node]) socket.on('error', () => {});
});
process.umask(0o077);
fs.rmSync(path, { force: true });
server.listen(path);
`;
