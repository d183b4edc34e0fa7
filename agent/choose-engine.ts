import type { Environment } from '../core/index.js';
import { importOptional } from '../core/index.js';
import { chooseModel, readModelSettings } from '../models/index.js';
import type { Engine } from './engine.js';
import { builtInEngine } from './interpreter/interpreter.js';

/** The configured models, or the built-in interpreter if there are none. */
export async function chooseEngine(env: Environment, maxSteps?: number): Promise<Engine> {
  const settings = readModelSettings(env);
  const [main, classifier] = [chooseModel(settings, 'main'), chooseModel(settings, 'classifier')];
  if (!main || !classifier) return builtInEngine;
  const { createModelEngine } = await importOptional(() => import('./model/model-engine.js'));
  return createModelEngine({ main, classifier, maxSteps });
}
