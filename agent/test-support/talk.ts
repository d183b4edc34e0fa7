import { readAnswer } from '../answer.js';
import { Conversation } from '../conversation/conversation.js';
import { builtInEngine } from '../interpreter/interpreter.js';

export const ME = `0x${'11'.repeat(20)}`;
export const A = '0x70997970C51812dc3A010C7d01b50e0d17dc79C8';
export const B = '0x3C44CdDdB6a900fa2b585dd299e03d12FA4293BC';
export const H = `0x${'5c'.repeat(32)}`;

const SEPOLIA = { networkName: 'ethereum-sepolia', chainId: 11155111 };
const ANSWERS = { yes: 'confirmTransaction', no: 'denyTransaction' };

const OUTPUTS = {
  listNetworks: ({ networkName }) => ({ networks: [{ networkName }] }),
  generate_contract: ({ template, name = 'mycontract' }) => ({
    template,
    name: name.toLowerCase().replaceAll(' ', '-'),
    files: { 'index.js': `// ${template}` },
  }),
};

/**
 * What a conversation with the interpreter does with the last of these messages. No tool runs. A
 * message may be a call, which stands for one that the person made from the page.
 */
export async function talk(tools, messages, { outputs = {}, isGuest = false } = {}) {
  const client = {
    tools,
    find: (name) => tools.find((tool) => tool.name === name),
    call: async ({ name, args }) => ({ output: outputs[name] ?? OUTPUTS[name]?.(args) ?? {} }),
  };
  const wallet = isGuest ? undefined : { account: ME, chainId: SEPOLIA.chainId };
  const chat = new Conversation(
    { engine: builtInEngine, client, networks: [SEPOLIA] },
    () => wallet,
  );
  const { signal } = new AbortController();
  let events;
  chat.transcript.listen((event) => events.push(event));
  for (const message of messages) {
    events = [];
    if (typeof message !== 'string') await chat.run('page', [message], signal);
    else
      await chat.send(
        message.replace(/\$([ABH])\b/g, (_, name) => ({ A, B, H })[name]),
        signal,
      );
  }
  const entries = JSON.parse(JSON.stringify(chat.transcript.sinceLastMessage()));
  const ofKind = (wanted) => entries.filter(({ kind }) => kind === wanted);
  const [failure] = ofKind('failure');
  if (failure) throw new Error(failure.error.message);
  const [calls, forms] = [ofKind('tool'), ofKind('form')];
  const text = entries.map((entry) => entry.text ?? '').join('');
  const called = [...calls, ...forms].map(({ name }) => name).join(' / ');
  const last = messages.at(-1);
  return {
    calls,
    forms,
    text,
    choices: ofKind('question')[0]?.choices,
    network: ofKind('switch')[0]?.network.networkName,
    upload: events.find(({ type }) => type === 'upload'),
    download: events.find(({ type }) => type === 'download'),
    /** The tools that were called or offered as forms, or else the kind of reply. */
    action:
      (typeof last === 'string' && ANSWERS[readAnswer(last)]) ||
      called ||
      (text.includes('outside what I can') ? 'refusal' : 'reply'),
  };
}
