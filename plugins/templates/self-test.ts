import assert from 'node:assert/strict';
import type { SelfTestContext } from '../../core/index.js';
import type { Recommendation } from './recommend/schema.js';
import type { ProjectFiles } from './template.js';

const CHECKERS = ['check_determinism', 'check_contract_api'];

interface Findings {
  findings: { file: string; line: number; rule: string; severity: string }[];
}

export async function selfTest({ tools, check }: SelfTestContext): Promise<void> {
  await check('recommend_pattern finds a template, and says when none fits', async () => {
    const recommend = (use_case: string): Promise<Recommendation> =>
      tools.call('recommend_pattern', { use_case });
    assert.equal((await recommend('members vote on proposals')).template, 'voting');
    assert.equal((await recommend('')).fits, false);
  });

  const checkers = CHECKERS.filter((checker) => tools.has(checker));
  const { templates } = await tools.call<{ templates: string[] }>('list_templates', {});
  for (const template of templates) {
    const checked =
      checkers.length > 0 ? `, and discloses all that ${checkers.join(' and ')} find` : '';
    const name = `${template} generates${checked}`;
    await check(name, async () => {
      const project = await tools.call<{ files: ProjectFiles; entry?: string; notes: string[] }>(
        'generate_contract',
        { template },
      );
      for (const checker of checkers) {
        const { findings } = await tools.call<Findings>(checker, {
          files: project.files,
          entry: project.entry,
        });
        const isDisclosed = (rule: string): boolean =>
          project.notes.some((note) => note.includes(rule));
        const serious = findings
          .filter(({ severity, rule }) => severity !== 'low' && !isDisclosed(rule))
          .map(({ rule, file, line }) => `${rule} at ${file}:${line}`);
        assert.ok(serious.length === 0, serious.join(', '));
      }
    });
  }
}
