import { OVERRIDE_FILE, type Finding } from '../../hotpocket/index.js';
import { JOINS_NODES } from '../joins-nodes.js';
import { settingsOf, type Settings } from './init-config.js';
import type { Override } from './override.js';

const CONSENSUS = 'contract.consensus.mode';
const NPL = 'contract.npl.mode';
const WHAT_IS_PUBLIC =
  "Any key can query every user's inputs and outputs, and any peer hears the proposals and can copy the state.";

interface Privacy {
  findings: Finding[];
  note?: string;
}

/** Judges the modes that the deploy steps would choose. `script` is the text that nodes run. */
export function checkPrivacy(override: Override, init: Settings, script = ''): Privacy {
  const settings = new Map([...init, ...settingsOf(override.config)]);
  const mode = settings.get(CONSENSUS);
  const joinsNodes = JOINS_NODES.test(script);
  const findings: Finding[] = [];
  const report = (
    name: string,
    problem: Pick<Finding, 'rule' | 'severity' | 'why' | 'fix'>,
  ): void => void findings.push({ ...override.placeOf(name.split('.')), ...problem });

  if (mode === 'public' || (mode === undefined && joinsNodes)) {
    report(CONSENSUS, {
      rule: 'public-consensus',
      severity: 'medium',
      why: `Consensus is public, ${joinsNodes ? 'which the nodes that this contract adds need in order to join' : 'as the config asks'}. ${WHAT_IS_PUBLIC}`,
      fix: joinsNodes
        ? 'Keep secrets out of inputs and outputs, or have clients encrypt them.'
        : `Set ${CONSENSUS} to "private", unless all of that may be read.`,
    });
  } else if (joinsNodes) {
    report(CONSENSUS, {
      rule: 'private-blocks-joining',
      severity: 'medium',
      why: 'This contract can add nodes, but in private mode a node hears nothing until it is a voter. One that is leased would never catch up.',
      fix: `If it does add nodes, set ${CONSENSUS} to "public". ${WHAT_IS_PUBLIC}`,
    });
  }
  if (settings.get(NPL) === 'public') {
    report(NPL, {
      rule: 'public-npl',
      severity: 'low',
      why: 'Any peer hears what the nodes send each other with ctx.unl.send.',
      fix: `Set ${NPL} to "private", unless those messages may be read.`,
    });
  }
  if (mode !== undefined || joinsNodes) return { findings };
  const note = `${OVERRIDE_FILE} sets no consensus mode: the steps of generate_deploy_commands make it private, while evdevkit alone leaves every user's inputs and outputs public.`;
  return { findings, note };
}
