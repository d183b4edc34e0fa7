import { isToolError } from '../../../core/index.js';
import type { Context } from '../context.js';
import { saveFile } from '../data-folder.js';
import { oneLine } from '../errors.js';
import { auditTask } from '../tasks.js';
import type { ScanInput, ScanOutput } from '../tools/scan-vulnerabilities-api.js';
import { askChainGpt } from './chaingpt.js';
import { DISCLAIMER, formatReport, summarizeAudit } from './report.js';

export async function scan(input: ScanInput, context: Context): Promise<ScanOutput> {
  const { workers, settings, config, signal } = context;
  // First, so that no credit is spent on text that is not Solidity.
  const audit = await workers.run(auditTask, input, context);
  let chainGptText: string | undefined;
  try {
    chainGptText =
      settings.chaingptApiKey &&
      (await askChainGpt(input.source, settings.chaingptApiKey, context));
  } catch (error) {
    if (!isToolError(error) || signal.aborted) throw error;
    audit.notes.unshift(`Only the built-in rules ran. ${error.message} ${error.hint ?? ''}`.trim());
  }

  const title = oneLine(input.contractName ?? audit.contracts.at(-1) ?? 'contract');
  const report = formatReport(title, audit, chainGptText);
  return {
    engine: chainGptText ? 'chaingpt' : 'built-in',
    summary: `${chainGptText ? "ChainGPT's audit is in the report. " : ''}${summarizeAudit(audit)}`,
    findings: audit.findings,
    notes: audit.notes,
    disclaimer: DISCLAIMER,
    report,
    ...(await saveFile(config, {
      folder: 'reports',
      label: `audit-${title}`,
      extension: 'txt',
      text: report,
    })),
  };
}
