import { fromErrorInfo, KernelError, toErrorInfo } from '../errors.js';
import { NameClaims } from '../plugin/name-claims.js';
import type { PromptDefinition, PromptInfo } from '../plugin/prompt.js';
import type { ResourceDefinition, ResourceInfo } from '../plugin/resource.js';
import type { Redactor } from '../secrets/redactor.js';
import { clip } from '../text.js';
import { HandlerContext, type Call } from './call.js';

type Entry<Definition> = { definition: Definition; services: () => object };

export type ResourceContents = { contents: [{ uri: string; mimeType?: string; text: string }] };
export type PromptMessages = {
  description: string;
  messages: [{ role: 'user'; content: { type: 'text'; text: string } }];
};

/** MCP resources and prompts. */
export class ContentRegistry {
  private readonly resources = new Map<string, Entry<ResourceDefinition>>();
  private readonly prompts = new Map<string, Entry<PromptDefinition>>();
  private readonly uris = new NameClaims('resource');
  private readonly promptNames = new NameClaims('prompt');

  constructor(
    private readonly timeoutMs: number,
    private readonly redactor: Redactor,
  ) {}

  addResource(definition: ResourceDefinition, pluginId: string, services: () => object): void {
    this.uris.claim(definition.uri, pluginId);
    this.resources.set(definition.uri, { definition, services });
  }

  addPrompt(definition: PromptDefinition, pluginId: string, services: () => object): void {
    this.promptNames.claim(definition.name, pluginId);
    this.prompts.set(definition.name, { definition, services });
  }

  listResources(): ResourceInfo[] {
    return [...this.resources.values()].map(({ definition }) => {
      const { uri, name, title, description, mimeType } = definition;
      return { uri, name, title, description, mimeType };
    });
  }

  listPrompts(): PromptInfo[] {
    return [...this.prompts.values()].map(({ definition }) => {
      const { name, title, description } = definition;
      return { name, title, description, arguments: definition.arguments };
    });
  }

  async readResource(uri: string, call: Call): Promise<ResourceContents> {
    const entry = this.resources.get(uri);
    if (!entry) {
      throw new KernelError(
        'UNKNOWN_RESOURCE',
        `No resource has the URI "${clip(this.redactor.message(uri), 200)}".`,
        {
          hint: 'resources/list gives the URIs.',
        },
      );
    }
    const { definition, services } = entry;
    const read = (): string | Promise<string> =>
      definition.read(new HandlerContext(call, services()));
    const text = await this.produce(read, call, uri);
    return { contents: [{ uri, mimeType: definition.mimeType, text }] };
  }

  async getPrompt(name: string, args: Record<string, string>, call: Call): Promise<PromptMessages> {
    const entry = this.prompts.get(name);
    if (!entry) {
      throw new KernelError(
        'UNKNOWN_PROMPT',
        `No prompt is named "${clip(this.redactor.message(name))}".`,
        {
          hint: 'prompts/list gives the names.',
        },
      );
    }
    const { definition, services } = entry;
    const names = definition.arguments?.map((each) => each.name) ?? [];
    const unknown = Object.keys(args).find((key) => !names.includes(key));
    if (unknown !== undefined) {
      const problem = `${clip(this.redactor.message(unknown))}: no such argument.`;
      const hint = `${name} takes: ${names.join(', ') || 'no arguments'}.`;
      throw new KernelError('INVALID_ARGUMENTS', problem, { hint });
    }
    const missing = definition.arguments?.find((each) => each.required && !args[each.name]);
    if (missing) {
      throw new KernelError('INVALID_ARGUMENTS', `The prompt ${name} requires "${missing.name}".`);
    }
    const render = (): string | Promise<string> =>
      definition.render(args, new HandlerContext(call, services()));
    const text = await this.produce(render, call, name, this.redactor.knowing(args));
    return {
      description: definition.description,
      messages: [{ role: 'user', content: { type: 'text', text } }],
    };
  }

  private async produce(
    work: () => string | Promise<string>,
    call: Call,
    label: string,
    redactor = this.redactor,
  ): Promise<string> {
    try {
      const text = await call.run(work, this.timeoutMs, label);
      if (typeof text !== 'string')
        throw new KernelError('INVALID_OUTPUT', `${label} gave no text.`);
      return redactor.result(text);
    } catch (thrown) {
      const { code, message, hint } = toErrorInfo(thrown);
      const mask = (text: string): string => redactor.message(text);
      throw fromErrorInfo({ code, message: mask(message), hint: hint && mask(hint) });
    }
  }
}
