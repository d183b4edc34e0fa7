import { testRule } from '../testing.js';
import { directoryOrder } from './directory-order.js';

testRule(directoryOrder, {
  valid: [
    { name: 'readdir', body: "await user.send(require('fs').readdirSync('.'));" },
    {
      name: 'names that are sorted',
      body: "const names = [];\nfor await (const { name } of require('fs').opendirSync('.')) names.push(name);\nawait user.send(names.sort());",
    },
  ],
  invalid: [
    {
      name: 'the first entry',
      body: "await user.send(require('fs').opendirSync('.').readSync().name);",
      findings: [{ line: 1, severity: 'high' }],
    },
  ],
});
