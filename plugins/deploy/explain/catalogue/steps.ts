import type { ErrorEntry } from '../extension-point.js';

/** The steps of generate_deploy_commands. */
export const STEPS: readonly ErrorEntry[] = [
  {
    id: 'step-variable-unset',
    match: [/\b[A-Z_]{4,30}(?:\[\d+\])?: (?:set it (?:with|to)\b|parameter null or not set)/],
    cause:
      'A step of generate_deploy_commands stopped, before doing anything, because a variable that it needs is empty in this shell.',
    fix: 'Set the variable as the message says, and run all the steps in one bash. An empty RECORDS or HOSTS means that an earlier step failed: read its message.',
  },
  {
    id: 'step-function-unset',
    match: [
      /\b(?:begin|lease|create_cluster|extend_to|read_hosts|renew(?:_listed)?): command not found/,
    ],
    cause:
      'A step of generate_deploy_commands ran in a shell that had not run the steps before it.',
    fix: 'Save all the steps to a file, and run it with bash -e. What is paid already is skipped.',
  },
  {
    id: 'step-outcome-unknown',
    kind: 'symptom',
    match: ['May have been paid, so it is not tried again'],
    cause:
      'A payment was begun and its outcome is not on record, so the steps will not repeat it on their own.',
    fix: "Look for the payment and the host's reply in the account's history on a Xahau explorer. Then run the touch or mv command that the steps printed, and the steps again.",
  },
];
