import { expect, test } from '@jest/globals';
import { testFlows, verdictsOf } from '../test-support/verdicts.js';

const postExec = (script) => `fs.writeFileSync('post_exec.sh', ${JSON.stringify(script)});`;
const EXEC = "const { execSync, execFileSync } = require('child_process');";

testFlows('post_exec.sh', 'high child-process', {
  diverges: {
    'date into a file': postExec('#!/bin/bash\ndate > stamp.txt'),
    'a substitution in a name': postExec('cp db.json "backup-$(date +%s).json"'),
    backticks: postExec('mkdir run-`date +%s`'),
    $RANDOM: postExec('echo $RANDOM >> draws'),
    'through a variable': postExec('NOW=$(date +%s)\nNAME="b-${NOW}"\ntar -czf $NAME.tgz data'),
    'a condition': postExec('if [ $RANDOM -gt 9 ]; then\n rm old.txt\nfi'),
    'through tee': postExec('hostname | tee who.txt'),
    "by the library's name":
      "fs.writeFileSync(require('hotpocket-nodejs-contract').POST_EXEC_SCRIPT_NAME, 'date > a');",
    'joined from lines':
      "await fs.promises.writeFile('./post_exec.sh', ['set -e', `echo ${msg.a} $$ > pid`].join('\\n'));",
  },
  agrees: {
    'a private log': postExec('echo "$(date) done" >> ../post.log\ncp a.json b.json'),
    'only printed': postExec('date; echo $RANDOM 2>&1 > /dev/null'),
    'after leaving the state': postExec('cd ..\ndate > last-run'),
    'a copy out of the state': postExec('cp db.json ../backup-$(date +%s).json'),
    'a comment, a word and single quotes': postExec("# date > a\necho date '$RANDOM' > a"),
    'an agreed time': "fs.writeFileSync('post_exec.sh', `date -u -d @${ctx.timestamp} > a`);",
    'another file': "fs.writeFileSync('notes.txt', 'date > a');",
  },
});

test.each([
  ['execSync(`mkdir backup-${Date.now()}`);', 'high wall-clock-time'],
  ["execFileSync('mkdir', ['-p', `b/${Date.now()}`]);", 'high wall-clock-time'],
  ["execSync('mkdir backup-$(date +%s)');", 'high child-process'],
  ["execFileSync('sh', ['-c', 'date > a']);", 'high child-process'],
  ['execSync(`./tool ${Date.now()}`);', 'medium wall-clock-time'],
  ['execSync(`mkdir ../b-${Date.now()}`);', 'medium wall-clock-time'],
])('%s gives %s', async (body, verdict) => {
  expect(await verdictsOf(EXEC + body)).toContain(verdict);
});
