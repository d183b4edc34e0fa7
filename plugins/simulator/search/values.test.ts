import { Random } from './random.js';
import { Values } from './values.js';

const literals = { strings: [], numbers: [], names: new Set<string>() };

test.each([/^[A-D]\d$/, /^[A-Z]{3}-\d{4}$/, /^\w+\s\w+$/, /^[+*]\d[^a-z0-9]$/, /^[a-f0-9]{64}$/])(
  'the text made for %s fits it',
  (pattern) => {
    const values = new Values(new Random(1), literals, false);
    for (let turn = 0; turn < 20; turn++) expect(values.matching(pattern.source)).toMatch(pattern);
  },
);
