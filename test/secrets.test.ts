import { afterAll, beforeAll, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { offlineEnv } from '../agent/test-support/chat.js';
import { BUILTINS } from '../cli/builtins.js';
import { createServer, z } from '../index.js';
import { startScriptedModel } from '../models/test-support/scripted-model.js';
import { leakOf, publicValuesFrom, secretsFrom } from '../secrets/test-support/samples.js';
import { startAnvil } from './anvil.js';
import { tempFolder } from './cli.js';
import { startLoopback } from './loopback.js';
import { plugin, tool } from './plugin.js';

const RUNS = { seed: 14, numRuns: 1, endOnFailure: true };
const { xahauAddress: HOST, evmHash: HASH } = publicValuesFrom(0);
const ALICE = '0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266';

/** Repeats what it is given in every way that a careless plugin could. */
const careless = tool(
  'careless',
  ({ text, fails }, { logger, progress }) => {
    const said = [text, text.toLowerCase(), `${text.slice(0, 60)}…`].join('\n');
    logger.warn(text, { text });
    progress({ progress: 1, message: said });
    if (fails) throw new Error(said);
    return { said, [text]: [{ text }], own: text };
  },
  {
    input: z.object({ text: z.string(), fails: z.boolean().optional() }),
    inject: { logger: { name: 'kernel.logger' } },
    unmasked: ['own'],
  },
);

const commented = (text) => text.replace(/^/gm, '// ');
/** The secret is on the line of a finding, and in the contract's log, output and state. */
const contract = (text) => `${commented(text)}
require('hotpocket-nodejs-contract'); new (require('hotpocket-nodejs-contract').Contract)().init(async (ctx) => {
  const said = [Math.random(), ${JSON.stringify(text)}];
  console.log(said[1]);
  require('fs').writeFileSync('state.json', JSON.stringify(said));
  for (const user of ctx.users.list()) await user.send(said);
});`;
const solidity = (text) => `${commented(text)}
contract A { address o; function f() external { require(tx.origin == o); uint x; } } ${commented(text)}`;

/** Arguments with which a call gets as far as it can, by name. Others come from the schema. */
const usualValues = (name) => ({
  address: /_/.test(name) ? HOST : ALICE,
  amount: '1',
  contractAddress: ALICE,
  files: { 'index.js': contract('nothing') },
  hash: HASH,
  limit_drops: 5,
  networkName: 'anvil',
  rounds: [{ inputs: [{ user: 'alice', data: 1 }] }],
  source: /_/.test(name) ? contract('nothing') : solidity('nothing'),
  template: 'escrow',
  to: ALICE,
  userAddress: ALICE,
});
/** Where the schema asks for nothing, but the tool does, or a call would take long. */
const ALSO_GIVEN = {
  check_determinism: { files: usualValues().files },
  check_contract_api: { files: usualValues().files },
  check_deployment: { files: usualValues().files },
  fix_contract: { files: usualValues().files },
  describeContracts: { contractAddress: ALICE },
  prepareContractInteraction: { contractAddress: ALICE },
  deploySC: { userAddress: ALICE },
  simulate_cluster: { files: usualValues().files, rounds: usualValues().rounds, nodes: 1 },
  fuzz_contract: { files: usualValues().files, nodes: 2, runs: 1 },
};
/** These run code or a compiler, so they get all the kinds in one call. */
const COSTLY = /simulate|fuzz|fix_|compile|deploySC|writeContract|scan|check_(?!hook)/;

function least(schema, usual, name) {
  if (name in usual) return usual[name];
  if (schema.enum || schema.anyOf) return schema.enum?.[0] ?? least(schema.anyOf[0], usual);
  if (schema.type === 'array') return [least(schema.items, usual)];
  if (schema.type !== 'object') return { string: 'a', boolean: true }[schema.type] ?? 1;
  const required = schema.required ?? [];
  return Object.fromEntries(
    required.map((key) => [key, least(schema.properties[key], usual, key)]),
  );
}

/** Every place in a schema that takes text, as [path, a function from the text to a value]. */
function* slotsIn(schema, usual, path = '') {
  const inside = function* (inner, step, wrap) {
    for (const [at, plant] of slotsIn(inner, usual, path + step)) {
      yield [at, (text) => wrap(plant(text))];
    }
  };
  if (schema.anyOf) for (const choice of schema.anyOf) yield* slotsIn(choice, usual, path);
  else if (schema.type === 'array') yield* inside(schema.items, '[]', (item) => [item]);
  else if (schema.type === 'object') {
    const base = least(schema, usual);
    for (const [key, field] of Object.entries(schema.properties ?? {})) {
      yield* inside(field, `.${key}`, (value) => ({ ...base, [key]: value }));
    }
    const others = schema.additionalProperties;
    if (others) yield* inside(others, '.*', (value) => ({ ...base, a: value }));
    if (others || path === '') yield [`${path}.(key)`, (text) => ({ ...base, [text]: 'a' })];
  } else if ([schema.type ?? 'string'].flat().includes('string')) yield [path, (text) => text];
}

function callsWith(text, { name, inputSchema }) {
  const usual = usualValues(name);
  const planted = [...slotsIn(inputSchema, usual)].map(([path, plant]) => [path, plant(text)]);
  const { files, source } = inputSchema.properties ?? {};
  const base = least(inputSchema, usual);
  const inCode = /_/.test(name) ? contract(text) : solidity(text);
  if (source) planted.push(['in the source', { ...base, source: inCode }]);
  if (files) planted.push(['in a file', { ...base, files: { 'index.js': inCode }, nodes: 2 }]);
  return planted.map(([path, args]) => {
    const given = { ...ALSO_GIVEN[name], ...args };
    if (given.source || given.dir) delete given.files;
    if (!inputSchema.properties?.nodes) delete given.nodes;
    return [path, given];
  });
}

let anvil, model, outside, definitions;
beforeAll(async () => {
  anvil = await startAnvil();
  model = await startScriptedModel('anthropic', () => 'I cannot.');
  // As servers do, it says what it was asked, and with which credentials.
  outside = await startLoopback(({ url, headers: { authorization = '' } }, response) => {
    const login = Buffer.from(authorization.replace(/^Basic /, ''), 'base64');
    const message = `No ${url.pathname}${url.search} for ${authorization} ${login}`;
    const status = url.searchParams.has('module') || url.pathname.endsWith('hosts') ? 200 : 403;
    response.writeHead(status, { 'content-type': 'application/json' });
    const error = status === 200 ? message : { type: 'error', code: 1, message };
    response.end(JSON.stringify({ success: false, status: '0', message, error }));
  });
  definitions = [];
  for (const load of Object.values(BUILTINS)) definitions.push((await load()).default);
});
afterAll(() => Promise.all([anvil, model, outside].map((each) => each.close())));

/** Every built-in plugin. `said` gives all that a call lets out, but for the caller's own files. */
function start(env, options) {
  const heard = [];
  const server = createServer({
    plugins: [...Object.keys(BUILTINS), plugin('third-party', { tools: [careless] })],
    env: { ...offlineEnv(outside.url), ...env },
    dataDir: tempFolder(),
    logLevel: 'debug',
    useWorkers: false,
    writeLog: (lines) => heard.push(lines),
    ...options,
  });
  const tools = [careless, ...definitions.flatMap(({ tools = [] }) => tools)];
  async function said(name, args) {
    const progress = (update) => heard.push(JSON.stringify(update));
    const { content, structuredContent, _meta } = await server.callTool(name, args, { progress });
    const { unmasked = [] } = tools.find((each) => each.name === name);
    const shown = structuredContent && JSON.parse(content[0].text);
    if (JSON.stringify(shown) !== JSON.stringify(structuredContent))
      throw new Error(`${name} differs`);
    for (const field of unmasked) delete shown?.[field];
    const toModels = [
      ...model.requests.splice(0).map(({ messages }) => messages),
      ...outside.requests.splice(0).filter(({ url }) => /chaingpt/.test(url.pathname)),
    ];
    return JSON.stringify([shown ?? [content, _meta], heard.splice(0), toModels]);
  }
  const lastLogs = () => server.close().then(() => heard.join(''));
  return { server, said, lastLogs };
}

function leaksIn(samples, text, where) {
  return Object.entries(samples).flatMap(([kind, { secret }]) => {
    const leak = leakOf(secret, text);
    const at = leak && text.toLowerCase().indexOf(leak.toLowerCase());
    return leak ? `${kind} from ${where}: ${text.slice(Math.max(0, at - 80), at + 60)}` : [];
  });
}

test('a secret in any text argument of any tool comes out nowhere', () =>
  fc.assert(
    fc.asyncProperty(fc.nat(), async (seed) => {
      const samples = secretsFrom(seed);
      const each = Object.values(samples).map(({ text }) => text);
      const { server, said, lastLogs } = start({
        ...model.env,
        CHAINGPT_API_KEY: 'made-up',
        EVERNODE_MCP_RPC_31337: anvil.url,
      });
      const leaks = [];
      for (const info of await server.listTools()) {
        const singly = Object.entries(samples).map((entry) => Object.fromEntries([entry]));
        for (const planted of COSTLY.test(info.name) ? [samples] : singly) {
          const text = Object.values(planted)
            .map((sample) => sample.text)
            .join('\n');
          for (const [path, args] of callsWith(text, info)) {
            leaks.push(...leaksIn(planted, await said(info.name, args), `${info.name} ${path}`));
          }
        }
      }
      for (const text of each) {
        leaks.push(...leaksIn(samples, await said('careless', { text, fails: true }), 'a throw'));
      }
      expect([...leaks, ...leaksIn(samples, await lastLogs(), 'the log')]).toEqual([]);
    }),
    RUNS,
  ));

test('a secret in any setting that holds a URL comes out nowhere', () =>
  fc.assert(
    fc.asyncProperty(fc.nat(), async (seed) => {
      const samples = secretsFrom(seed);
      const variables = definitions
        .flatMap(({ settings }) => Object.values(settings?.env ?? {}).flat())
        .filter((name) => name.endsWith('_URL'));
      expect(variables).toEqual(expect.arrayContaining(['EVERNODE_MCP_ONLEDGER_URL']));
      const { host } = new URL(outside.url);
      const forms = [
        (part) => `http://bob:${part}@${host}/`,
        (part) => `http://${host}/rpc/${part}/`,
        (part) => `http://${host}/?x=${part}`,
      ];
      const leaks = [];
      for (const [at, [kind, sample]] of Object.entries(samples).entries()) {
        // Each form meets each kind within three seeds; the keys that belong in URLs, in every one.
        const chosen = /url|api/.test(kind) ? forms : [forms[(at + seed) % forms.length]];
        for (const url of chosen.map((form) => form(encodeURIComponent(sample.secret)))) {
          const names = [...variables, 'EVERNODE_MCP_RPC_1'];
          const keys = { ETHERSCAN_API_KEY: 'made-up', CHAINGPT_API_KEY: 'made-up', ...model.env };
          const env = { ...keys, ...Object.fromEntries(names.map((name) => [name, url])) };
          const cacheUrl = `redis://:${encodeURIComponent(sample.secret)}@${host}`;
          const { server, said, lastLogs } = start(env, kind === 'urlPassword' && { cacheUrl });
          for (const { name, inputSchema, annotations } of await server.listTools()) {
            if (!annotations.openWorldHint || (COSTLY.test(name) && kind !== 'urlPath')) continue;
            const args = least(inputSchema, { ...usualValues(name), networkName: 'ethereum' });
            if (name === 'host_diagnostics') args.address = HOST;
            if (name === 'list_leases') args.tenant = HOST;
            if (name === 'getPrice') args.crypto = 'eth';
            leaks.push(...leaksIn({ [kind]: sample }, await said(name, args), name));
          }
          leaks.push(...leaksIn({ [kind]: sample }, await lastLogs(), 'the log'));
        }
      }
      expect(leaks).toEqual([]);
    }),
    RUNS,
  ));

test("public keys, addresses, hashes and a caller's own files come through", async () => {
  const { server, said, lastLogs } = start();
  await fc.assert(
    fc.asyncProperty(fc.nat(), async (seed) => {
      const { hotPocketKey, evmKey } = secretsFrom(seed);
      const values = [...Object.values(publicValuesFrom(seed)), `ed${hotPocketKey.text.slice(66)}`];
      for (const value of values) {
        const text = `${hotPocketKey.text} and then hash ${value}`;
        expect(await said('careless', { text })).toContain(`[redacted] and then hash ${value}`);
      }
      const { structuredContent } = await server.callTool('careless', { text: evmKey.text });
      expect(structuredContent.own).toBe(evmKey.text);
    }),
    { ...RUNS, numRuns: 20 },
  );

  const { templates } = (await server.callTool('list_templates')).structuredContent;
  for (const template of templates) {
    const generated = JSON.stringify(await server.callTool('generate_contract', { template }));
    expect(generated).toContain('package.json');
    expect(generated).not.toContain('[redacted]');
  }
  await lastLogs();
});
