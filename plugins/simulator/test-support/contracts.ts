import { simulate } from '../index.js';

/** A contract whose function has this body. `send` sends to the first user. */
export function contract(body, { top = '', init = '', prefix = 'async' } = {}) {
  return `const HotPocket = require('hotpocket-nodejs-contract');
const fs = require('fs');
${top}
new HotPocket.Contract().init(${prefix} (ctx) => {
  const [user] = ctx.users.list();
  const send = (value) => user.send({ value });
  ${body}
}${init});
`;
}

export const FORCE_TERMINATE = { init: ", 'json', true" };

/** True on the first node alone. */
export const IS_FIRST = 'ctx.publicKey === ctx.unl.list()[0].publicKey';

/** The line that ends with the comment `// here`. */
export const markedLine = (source) =>
  source.split('\n').findIndex((line) => line.endsWith('// here')) + 1;

export const input = (data = 'ping', user = 'alice') => ({ user, data });
export const PING = { inputs: [input()] };

/** `TEST_EXECUTOR=process` runs every test that names no executor on processes, which is slower. */
export const EXECUTOR = process.env.TEST_EXECUTOR ?? 'warm';

export const run = (source, options = {}) =>
  simulate({ files: { 'index.js': source }, rounds: [PING], executor: EXECUTOR, ...options });

/** What `send` sent in a round. */
export const valuesOf = (round) => round.outputs.map(({ data }) => data.value);

export const kindsOf = (report) => report.problems.map(({ kind }) => kind);
