// The options that `simulate` and `fuzz` share.
import { z } from '../../../core/index.js';

export const wholeNumber = (about: string): z.ZodOptional<z.ZodInt> =>
  z.int('expected a whole number').optional().describe(about);

const list = (about: string): z.ZodOptional<z.ZodArray<z.ZodString>> =>
  z.array(z.string()).optional().describe(`${about}; repeatable`);

export const projectOptions = {
  dir: z.string().describe("the contract's project folder"),
  entry: z.string().optional().describe('the file to start, relative to the folder'),
};

export const sandboxOptions = {
  allowHost: list('let the contract connect there'),
  modules: list('also take packages from this node_modules'),
  timeoutMs: wholeNumber('CPU time for one process (default: 10000)'),
  memoryMb: wholeNumber('memory for one process (default: 512)'),
};

export const formatOption = z.enum(['text', 'json']).default('text').describe('how to print');

export const VALUE_NAMES = {
  entry: 'file',
  nodes: 'count',
  allowHost: 'host[:port]',
  modules: 'folder',
  timeoutMs: 'ms',
  memoryMb: 'mb',
};

export function sandboxSettings(options: z.output<z.ZodObject<typeof sandboxOptions>>): object {
  const { allowHost, modules, timeoutMs, memoryMb } = options;
  return { allowHosts: allowHost, moduleFolders: modules, timeoutMs, memoryMb };
}
