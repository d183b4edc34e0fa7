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
      /\b(?:claim|begin|lease|create_cluster|extend_to|read_hosts|renew(?:_listed)?): command not found/,
    ],
    cause:
      'A step of generate_deploy_commands ran in a shell that had not run the steps before it.',
    fix: 'Save all the steps to a file, and run it with bash -e. What is paid already is skipped.',
  },
  {
    id: 'step-folder-in-use',
    match: ['Another shell is running the steps in this folder'],
    cause:
      'Only one shell at a time may deploy from a folder, or extend a lease. A shell whose steps failed keeps the folder for as long as it is open.',
    fix: 'Wait for that shell, or close it, and run the steps again. If it is idle, or the process is another program, run the rm command that the steps printed.',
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
