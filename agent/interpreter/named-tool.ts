import type { Json, ToolCall, ToolInfo } from '../protocol.js';

const NAMED =
  /^\s*(?:please\s+)?(?:(run|use|call)\s+(?:the\s+)?)?(tool\s+)?([\w-]+)(\s+tool)?\s*(?:with\s+|:\s*)?(.*)$/is;
const PAIR = /([\w-]+)\s*=\s*("[^"]*"|[^\s,]+)[\s,]*(?:and\s+)?/gy;

function readArguments(text: string): Json | undefined {
  if (text.startsWith('{')) {
    try {
      return JSON.parse(text) as Json;
    } catch {
      return undefined;
    }
  }
  const pairs = [...text.matchAll(PAIR)];
  if (pairs.map(([pair]) => pair).join('') !== text) return undefined;
  // Values stay text: the kernel reads "3" as 3 where the schema wants a number.
  return Object.fromEntries(
    pairs.map(([, name = '', value = '']) => [name, value.replace(/^"(.*)"$/s, '$1')]),
  );
}

/** `double {"n": 2}` or `run double with n=2`. Gives the call, or what is wrong with it. */
export function readNamedTool(
  message: string,
  tools: readonly ToolInfo[],
): ToolCall | string | undefined {
  const [, verb = '', before, name = '', after, rest = ''] = NAMED.exec(message.trim()) ?? [];
  const tool = tools.find((each) => each.name.toLowerCase() === name.toLowerCase());
  // "Call getBalance" may as well mean a contract's function.
  if (!tool || (/call/i.test(verb) && !rest && !before && !after)) return undefined;
  const args = readArguments(rest);
  // With no arguments, a tool that needs some gets its form.
  if (args && (rest || !tool.inputSchema.required?.length)) return { name: tool.name, args };
  return rest.startsWith('{') ? `The arguments of ${tool.name} are not valid JSON.` : undefined;
}
