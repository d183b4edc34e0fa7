import { surveying } from '../queries/contract.js';
import { defineRule } from '../rule.js';

/** A field of what HotPocket writes to stdin. Only code that does without the library reads it. */
const RAW_FIELD = 'user_in_fd';

export const missingInit = defineRule({
  id: 'missing-init',
  severity: 'high',
  why: 'Nothing calls init, so HotPocket starts the process and the contract never runs.',
  fix: 'End the entry file with: new HotPocket.Contract().init(contract).',
  visitor(context) {
    let speaksProtocol = false;
    return {
      Identifier: ({ name }) => void (speaksProtocol ||= name === RAW_FIELD),
      ...surveying(context, ({ inits }) => {
        if (inits.length > 0) return;
        const why =
          'This reads the input of HotPocket by itself, so the rules for the library do not apply.';
        context.report(speaksProtocol ? { severity: 'low', why, fix: 'None is needed.' } : {});
      }),
    };
  },
});
