import { testRule } from '../testing.js';
import { timers } from './timers.js';

testRule(timers, {
  valid: [
    {
      name: 'an awaited pause',
      body: "await new Promise((resolve) => setTimeout(resolve, 5));\nawait user.send('a');",
    },
  ],
  invalid: [
    {
      name: 'ticks counted during file work',
      body: "let ticks = 0;\nconst timer = setInterval(() => ticks++, 1);\nawait require('fs').promises.readFile('a');\nclearInterval(timer);\nawait user.send({ ticks });",
      findings: [{ line: 2, severity: 'high' }],
    },
  ],
});
