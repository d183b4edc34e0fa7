import { messageOf } from '../core/errors.js';
import type { Kernel } from '../core/kernel.js';

/** Runs every plugin's `selfTest`, and gives the exit code. */
export async function runSmokeTest(kernel: Kernel, print: (line: string) => void): Promise<number> {
  let passed = 0;
  let total = 0;
  const fail = (name: string, error: unknown): void => print(`FAIL ${name}: ${messageOf(error)}`);
  const check = async (name: string, test: () => unknown): Promise<void> => {
    total++;
    try {
      await test();
      passed++;
      print(`ok   ${name}`);
    } catch (error) {
      fail(name, error);
    }
  };

  const toolCount = kernel.registry.list().length;
  await check(`${toolCount} tools are listed`, () => {
    if (toolCount === 0) throw new Error('no loaded plugin has a tool');
  });
  for (const plugin of kernel.plugins) {
    try {
      await plugin.selfTest?.({ tools: kernel.tools, check });
    } catch (error) {
      total++;
      fail(`self-test of ${plugin.id}`, error);
    }
  }
  print(`${passed}/${total} passed`);
  return passed === total ? 0 : 1;
}
