import { packagePath } from '../../../core/index.js';
import { defineTemplate, type TemplateDefinition } from '../template.js';

/** A template whose files are in assets/templates, in the folder of its name. */
export function builtinTemplate(definition: Omit<TemplateDefinition, 'files'>): TemplateDefinition {
  const files = packagePath('plugins', 'templates', 'assets', 'templates', definition.name);
  return defineTemplate({ ...definition, files });
}
