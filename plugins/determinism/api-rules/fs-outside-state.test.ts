import { testRule } from '../testing.js';
import { fsOutsideState } from './fs-outside-state.js';

const fs = "const fs = require('fs'), path = require('path'), os = require('os');";

testRule(fsOutsideState, {
  valid: [
    {
      name: 'any relative path',
      body: `${fs} fs.writeFileSync('data/accounts.json', '{}'); fs.readFileSync('state.json');`,
    },
    {
      name: 'a path from __dirname',
      body: `${fs} fs.writeFileSync(path.join(__dirname, 'state.json'), '{}');`,
    },
    {
      name: 'a private log and key',
      body: `${fs} fs.appendFileSync('../audit.log', 'x'); fs.writeFileSync('../node.key', fs.readFileSync('../node.key'));`,
    },
    { name: 'the agreed config', body: `${fs} fs.readFileSync('../patch.cfg');` },
    { name: 'a standard stream', body: `${fs} fs.writeFileSync('/dev/stderr', 'x');` },
  ],
  invalid: [
    {
      name: 'an absolute path',
      body: `${fs} fs.writeFileSync('/tmp/state.json', '{}');`,
      findings: [{ line: 1, severity: 'high' }],
    },
    {
      name: 'through a helper',
      body: `${fs}\nconst save = (file) => fs.promises.writeFile(file, '{}');\nawait save('../../state.json');`,
      findings: [{ line: 2, severity: 'high' }],
    },
    {
      name: 'the temporary folder',
      body: `${fs} fs.writeFileSync(path.join(os.tmpdir(), 'state.json'), '{}');`,
      findings: [{ severity: 'high' }],
    },
    {
      name: 'a read',
      body: `${fs} fs.readFileSync('/etc/hostname');`,
      findings: [{ severity: 'medium' }],
    },
    {
      name: 'a log on the host',
      body: `${fs} fs.appendFileSync('/var/log/contract.log', 'x');`,
      findings: [{ severity: 'low' }],
    },
    {
      name: 'data kept on one node',
      body: `${fs} fs.writeFileSync('../balances.json', '{}');\nfs.readFileSync('../balances.json');`,
      findings: [{ severity: 'low', sinkLine: 2 }],
    },
  ],
});
