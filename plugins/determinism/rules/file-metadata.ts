import { defineRule } from '../rule.js';
import { calls, reads } from './sources.js';

export const fileMetadata = defineRule({
  id: 'file-metadata',
  severity: 'high',
  why:
    '{{source}} is not agreed. Nodes agree on the names, contents and permissions of files, ' +
    'and not on their times, owners or inodes.',
  fix: 'Store ctx.timestamp or ctx.lclSeqNo with the data when you write it. The size of a file is agreed.',
  sources: [
    ...reads(['fs.Stats().{a,m,c,birth}time*', 'fs.Stats().{ino,dev,uid,gid,blocks,blksize}']),
    ...calls('fs.{statfs,statfsSync,promises.statfs}', {
      why: "{{source}} describes this host's disk.",
      fix: 'Add up the sizes of the files in state, and compare the sum with a fixed quota.',
    }),
  ],
});
