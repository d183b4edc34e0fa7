import { clip } from '../../../core/index.js';
import type { OpenService, OutsideService, Site } from '../../hotpocket/index.js';
import { invalidScenario, parse } from '../scenario/parse.js';
import type { ClusterSetup } from '../scenario/schema.js';
import { feeds } from './feeds.js';
import { World } from './world.js';

/** Opens each service that the project or the scenario has a use for. */
export async function openWorld(
  contributed: readonly OutsideService[],
  site: Site,
  { services: setups = {}, userPorts = [] }: ClusterSetup,
): Promise<World> {
  const known = new Map([feeds, ...contributed].map((service) => [service.name, service]));
  const unknown = Object.keys(setups).find((name) => !known.has(name));
  if (unknown !== undefined) {
    throw invalidScenario(
      `No plugin that is loaded has a service named "${clip(unknown)}".`,
      `Choose one of: ${[...known.keys()].join(', ')}.`,
    );
  }
  const services = new Map<string, OpenService>();
  for (const [name, service] of known) {
    const given = setups[name];
    const setup = given === undefined ? undefined : parse(service.setup, given, `services.${name}`);
    const opened = await service.open(site, setup);
    if (opened) services.set(name, opened);
  }
  const hosts = userPorts.map((url) => new URL(url).host);
  return new World({ services, nodes: site.nodes, userPorts: hosts });
}
