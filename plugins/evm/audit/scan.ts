import { isToolError } from '../../../core/index.js';
import type { Context } from '../context.js';
import { saveFile } from '../data-folder.js';
import { oneLine } from '../errors.js';
import { auditTask } from '../tasks.js';
import type { ScanInput, ScanOutput } from '../tools/scan-vulnerabilities-api.js';
import { askChainGpt } from './chaingpt.js';
import { DISCLAIMER, formatReport, summarizeAudit, type Audits } from './report.js';
import { runSlither } from './slither.js';

/** An import that is not at hand keeps Slither out, since its solc would look for it on this machine. */
async function askSlither(
  { files, notes }: Audits,
  { settings, signal }: Context,
): Promise<Audits['slither']> {
  if (!files || settings.slither === 'off') return undefined;
  const result = await runSlither(settings.slither, files, signal);
  signal.throwIfAborted();
  if (result?.findings) return result.findings;
  const problem = result?.problem ?? (settings.slither !== 'slither' && 'It was not found.');
  if (problem) notes.push(`Slither did not run. ${oneLine(problem, 500)}`);
  return undefined;
}

export async function scan(input: ScanInput, context: Context): Promise<ScanOutput> {
  const { workers, settings, config, signal } = context;
  // First, so that no credit is spent on text that is not Solidity.
  const audit: Audits = await workers.run(auditTask, input, context);
  audit.slither = await askSlither(audit, context);
  let chainGptText: string | undefined;
  try {
    chainGptText =
      settings.chaingptApiKey &&
      (await askChainGpt(input.source, settings.chaingptApiKey, context));
  } catch (error) {
    if (!isToolError(error) || signal.aborted) throw error;
    audit.notes.unshift(
      `${audit.slither ? 'ChainGPT did not answer.' : 'Only the built-in rules ran.'} ${error.message} ${error.hint ?? ''}`.trim(),
    );
  }

  const title = oneLine(input.contractName ?? audit.contracts.at(-1) ?? 'contract');
  const report = formatReport(title, audit, chainGptText);
  return {
    engine: chainGptText ? 'chaingpt' : 'built-in',
    summary: `${chainGptText ? "ChainGPT's audit is in the report. " : ''}${summarizeAudit(audit)}`,
    findings: [...audit.findings, ...(audit.slither ?? [])],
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
