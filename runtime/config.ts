import type { App } from './app.js';
import type { Call, Config } from './contract.js';
import { ensure, Halt, Refusal } from './errors.js';
import { isObject, readFields, type Shape } from './fields.js';
import type { Policy } from './release/policy.js';
import { parseSettings, SETTINGS } from './settings.js';
import { readIfThere } from './storage/disk.js';

// Beside the bundle (in dist/), this changes settings for one deployment without a new build.
export const OVERRIDE_FILE = 'config.override.json';

function readOverride({ override }: App): unknown {
  const bytes = override === undefined ? readIfThere(OVERRIDE_FILE) : override;
  return parseSettings(bytes);
}

/** The settings of src/config.json, checked against `contract.settings`. */
export function loadConfig(app: App): Config {
  const { contract, settings } = app;
  const shape = { ...SETTINGS, ...(contract.settings as Shape | undefined) };
  try {
    const override = readOverride(app);
    const expected = 'one JSON object, with no comment or trailing comma';
    ensure(isObject(override), 'bad-config', `${OVERRIDE_FILE} must hold ${expected}.`);
    const given = { ...settings, ...override };
    for (const name of Object.keys(given)) {
      const reason = `"${name}" is not one of the settings: ${Object.keys(shape).join(', ')}.`;
      ensure(Object.hasOwn(shape, name), 'bad-config', reason);
    }
    const config = readFields(shape, given);
    contract.checkConfig?.(config);
    return config;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw new Halt('bad-config', `Fix src/config.json or ${OVERRIDE_FILE}: ${error.reason}`);
  }
}

/** The upgrade keys alone, so that they can mend the other settings. `loadConfig` reports a fault. */
export function loadPolicy(app: App): Policy | undefined {
  const { liveUpgrade } = { ...app.settings, ...(readOverride(app) as App['settings']) };
  try {
    return SETTINGS.liveUpgrade(liveUpgrade, 'liveUpgrade') || undefined;
  } catch {
    return undefined;
  }
}

/** Roles come from the configuration alone, so nobody can gain one by being first to ask. */
export function requireAdmin({ caller, config }: Pick<Call, 'caller' | 'config'>): void {
  ensure(
    config.admin,
    'no-admin',
    'No admin is configured. Set "admin" in src/config.json to a public key ' +
      '(`node client/client.js key` prints yours), then build and deploy again.',
  );
  ensure(caller === config.admin, 'forbidden', 'Only the admin may do this.');
}
