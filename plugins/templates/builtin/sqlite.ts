import { builtinTemplate } from './builtin-template.js';

export const sqlite = builtinTemplate({
  name: 'sqlite',
  description: 'Keeps its state in SQLite, with each input as one transaction.',
  runtime: 'basic',
  keywords: ['sqlite|sqlite3|sql', 'relational', 'crud'],
  hints: ['database|db', 'table|row|column', 'query|join'],
  notes: ['Run npm install before npm test: this template needs sql.js.'],
  stateModel: 'One SQLite file, state.sqlite, whose tables are made by numbered steps.',
  determinismNotes: [
    "SQLite's clock and random() differ between nodes. Pass in the agreed timestamp or ledger.",
  ],
});
