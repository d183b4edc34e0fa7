import { readAnswer } from '../answer.js';
import { builtInEngine } from '../interpreter/interpreter.js';

const ME = `0x${'11'.repeat(20)}`;
export const A = '0x70997970C51812dc3A010C7d01b50e0d17dc79C8';
export const B = '0x3C44CdDdB6a900fa2b585dd299e03d12FA4293BC';
export const H = `0x${'5c'.repeat(32)}`;

const WALLET = { account: ME, chainId: 11155111, network: 'ethereum-sepolia' };
const ANSWERS = { yes: 'confirmTransaction', no: 'denyTransaction' };

/** What the interpreter does with the last of these messages. No tool runs. */
export async function talk(messages, { tools = [], outputs = {}, ...situation } = {}) {
  const mind = builtInEngine.startConversation();
  let last;
  for (const text of messages) {
    const message = text.replace(/\$([ABH])\b/g, (_, name) => ({ A, B, H })[name]);
    const seen = { text: '', calls: [] };
    const turn = {
      message,
      tools,
      situation: () => ({ wallet: WALLET, hasProject: false, hasScenario: false, ...situation }),
      say: (words) => (seen.text += words),
      openUpload: (purpose) => (seen.upload = purpose),
      offerNetwork: async (name) => ({ output: { name: (seen.network = name) } }),
      async callTool({ name, args }) {
        seen.calls.push({ name, args: JSON.parse(JSON.stringify(args)) });
        return { output: outputs[name] ?? {} };
      },
    };
    const isRelevant = await mind.isRelevant(turn);
    if (isRelevant) await mind.respond(turn);
    const called = seen.calls.map(({ name }) => name).join(' / ');
    const action = ANSWERS[readAnswer(message)] ?? (called || (isRelevant ? 'reply' : 'refusal'));
    last = { ...seen, action };
  }
  return last;
}
