import { existsSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import { Workspace } from './workspace.js';

const processesWaitedFor = () =>
  process.getActiveResourcesInfo().filter((name) => name === 'ProcessWrap').length;

test('a program stays until its workspace is gone, even if a child is let go meanwhile', async () => {
  const before = processesWaitedFor();
  const workspace = new Workspace([]);
  const script = path.join(workspace.root, 'idle.js');
  writeFileSync(script, 'setInterval(() => {}, 1000);');
  const child = workspace.spawn(script, { stdio: 'ignore' });

  const closing = workspace.close();
  child.unref();
  const whileClosing = processesWaitedFor();
  await closing;

  expect(whileClosing).toBeGreaterThan(before);
  expect(existsSync(workspace.root)).toBe(false);
});
