import { KernelError, z } from '../../../core/index.js';
import { createRedactor, maskSecrets } from '../../../secrets/index.js';
import type { Context } from '../context.js';
import { httpFailure, jsonOf, oneLine } from '../errors.js';
import { joinUrl } from '../join-url.js';

const TIMEOUT_MS = 180_000;
const SERVICE = { name: 'ChainGPT', keySetting: 'CHAINGPT_API_KEY' };

const envelope = z.object({
  data: z.object({ bot: z.string() }).optional().catch(undefined),
  message: z.string().optional().catch(undefined),
});

/** ChainGPT's audit, which its API gives either as streamed text or inside JSON. */
export async function askChainGpt(
  source: string,
  apiKey: string,
  { http, settings, signal }: Context,
): Promise<string> {
  const response = await http.request(joinUrl(settings.chaingptUrl, 'chat/stream'), {
    method: 'POST',
    headers: { authorization: `Bearer ${apiKey}` },
    json: {
      model: 'smart_contract_auditor',
      question: `Audit this Solidity contract:\n\n${maskSecrets(source)}`,
      chatHistory: 'off',
    },
    timeoutMs: TIMEOUT_MS,
    signal,
  });
  // This text is saved to a file and put in notes, where the kernel would let a short key by.
  const redactor = createRedactor();
  redactor.add(apiKey);
  redactor.addFromUrls(settings.chaingptUrl);
  const mask = (text = ''): string => redactor.message(text).trim();
  const json = envelope.safeParse(jsonOf(response)).data;
  if (!response.ok) throw httpFailure(SERVICE, response, mask(json?.message));
  const text = mask(json ? json.data?.bot : response.text);
  if (text) return text;
  throw new KernelError(
    'SERVICE_FAILED',
    `ChainGPT gave no audit (${oneLine(mask(json?.message)) || 'an empty reply'}).`,
  );
}
