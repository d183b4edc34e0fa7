import { testRule } from '../testing.js';
import { duplicateOnMessage } from './duplicate-on-message.js';

const LISTEN = 'const listen = () => ctx.unl.onMessage(() => {});';

testRule(duplicateOnMessage, {
  valid: [
    { name: 'once', body: `${LISTEN} listen();` },
    { name: 'on two branches', body: `${LISTEN} if (ctx.lclSeqNo % 2) listen(); else listen();` },
    {
      name: 'after a return',
      body: 'if (ctx.lclSeqNo % 2) { ctx.unl.onMessage(() => {}); return; }\nctx.unl.onMessage(() => {});',
    },
    {
      name: 'behind a flag',
      body: 'let isOn = false;\nconst listen = () => { if (isOn) return; isOn = true; ctx.unl.onMessage(() => {}); };\nfor (const input of user.inputs) listen();',
    },
    {
      name: 'a lazy value',
      body: 'let first;\nconst listen = () => (first ??= new Promise((done) => ctx.unl.onMessage(done)));\nlisten(); listen();',
    },
    {
      name: 'one of the steps that a loop goes through',
      body: `${LISTEN}\nconst guard = (work) => work();\nfor (const step of [{ run: listen }, { run() {} }]) guard(() => step.run());`,
    },
    {
      name: 'a step that is picked by its index',
      body: `${LISTEN}\nconst steps = [listen, () => {}];\nfor (let i = 0; i < steps.length; i++) steps[i]();`,
    },
    {
      name: 'through a helper that runs other work too',
      body: `${LISTEN}\nconst guard = (work) => work();\nguard(() => listen());\nguard(() => 1);`,
    },
    { name: 'the second is dead code', body: `${LISTEN} ctx.unl.onMessage(() => {});` },
  ],
  invalid: [
    {
      name: 'two calls',
      body: 'ctx.unl.onMessage(() => {});\nctx.unl.onMessage(() => {});',
      findings: [{ line: 2, severity: 'high', sinkLine: 1 }],
    },
    {
      name: 'a helper called twice',
      body: `${LISTEN}\nlisten();\nlisten();`,
      findings: [{ line: 1 }],
    },
    {
      name: 'once for each input',
      body: `${LISTEN}\nfor (const input of user.inputs) listen();`,
      findings: [{ line: 1, why: /in a loop/ }],
    },
    {
      name: 'once for each item of a list',
      body: `${LISTEN}\nfor (const topic of ['a', 'b']) listen(topic);`,
      findings: [{ line: 1, why: /in a loop/ }],
    },
    {
      name: 'inside forEach',
      body: 'user.inputs.forEach(() => ctx.unl.onMessage(() => {}));',
      findings: [{ why: /in a loop/ }],
    },
  ],
});
