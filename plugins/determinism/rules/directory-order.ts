import { defineRule } from '../rule.js';

export const directoryOrder = defineRule({
  id: 'directory-order',
  severity: 'high',
  why: "{{source}} gives entries in the order of this node's file system, which is not agreed.",
  fix: 'List the folder with fs.readdirSync(folder).sort().',
  sources: [{ hazard: 'directory-order' }],
});
