import { once } from 'node:events';
import { createServer } from 'node:net';
import { findProgram } from './needs.js';
import { start, until } from './serve.js';

export const REDIS_SERVER = findProgram('redis-server');

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** A real redis-server on loopback that keeps nothing on disk. */
export async function startRedis(port, password) {
  const args = ['--bind', '127.0.0.1', '--port', port, '--save', '', '--requirepass', password];
  const redis = start(REDIS_SERVER, args.map(String));
  let log = '';
  redis.child.stdout.on('data', (text) => (log += text));
  await until(() => log.includes('Ready to accept connections'));
  return redis;
}
