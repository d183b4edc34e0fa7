import type { ErrorEntry } from '../extension-point.js';

/** Installing the kits, and building with npm and ncc. */
export const NPM: readonly ErrorEntry[] = [
  {
    id: 'kit-missing',
    match: [
      /\b(?:hp|ev)devkit'?:? (?:(?:command )?not found|is not (?:installed|recognized))|command not found: (?:hp|ev)devkit/i,
    ],
    cause: "The kit is not installed globally, or npm's global folder is not on PATH.",
    fix: 'Run npm install -g hpdevkit (or evdevkit), and add the bin folder under npm prefix -g to PATH.',
  },
  {
    id: 'command-usage',
    match: [
      'error: unknown command',
      'error: unknown option',
      'error: missing required argument',
      'error: too many arguments',
    ],
    cause:
      'The command line does not fit this version of the tool. For one, evdevkit list is in the docs but is disabled.',
    fix: 'See --help, or take the commands from generate_deploy_commands. To find hosts, use recommend_hosts.',
  },
  {
    id: 'ncc-missing',
    match: [
      /\bncc'?:? (?:(?:command )?not found|is not recognized)|command not found: ncc/i,
      'could not determine executable to run',
    ],
    cause:
      'The bundler, or another program that npm was asked to run, is not installed in the project.',
    fix: 'Run npm install. If it is still missing: npm install --save-dev @vercel/ncc.',
  },
  {
    id: 'ncc-resolve',
    match: ["Module not found: Error: Can't resolve", 'Module parse failed'],
    cause: 'The bundler could not find or parse something that the contract imports.',
    fix: "Run npm install, check the import's path and letter case, and use a current @vercel/ncc.",
  },
  {
    id: 'ncc-openssl',
    match: ['ERR_OSSL_EVP_UNSUPPORTED', 'digital envelope routines::unsupported'],
    cause: 'An old bundler uses a hash that Node 17 and newer have turned off.',
    fix: 'Upgrade @vercel/ncc to 0.34 or newer.',
  },
  {
    id: 'npm-permission',
    match: [
      /npm (?:ERR!|error) (?:code EACCES|Error: EACCES: permission denied|\[Error: EACCES: permission denied)/i,
    ],
    cause: 'npm may not write to its global folder or its cache.',
    fix: 'Use a Node version manager, or a prefix that you own (npm config set prefix ~/.local), and install again.',
  },
  {
    id: 'npm-no-project',
    match: [
      'Could not read package.json: Error: ENOENT: no such file or directory',
      'Could not read package.json',
      /ENOENT: no such file or directory, open '[^']{0,300}package\.json'/,
      'Missing script:',
    ],
    cause: "npm was run outside the project's folder, or package.json has no such script.",
    fix: 'Change to the folder that holds package.json. npm run lists its scripts.',
  },
  {
    id: 'npm-not-found',
    match: [/npm (?:ERR!|error) (?:code E404|404|code ETARGET)/i, 'No matching version found for'],
    cause: 'The registry has no such package or version.',
    fix: 'Check the spelling (hpdevkit, evdevkit, hotpocket-nodejs-contract, hotpocket-js-client) and the version.',
  },
  {
    id: 'npm-conflict',
    match: ['ERESOLVE'],
    cause: 'Two packages ask for versions of a third that do not fit together.',
    fix: 'Align the versions that the message names, or install with --legacy-peer-deps.',
  },
  {
    id: 'node-too-old',
    match: ['EBADENGINE', 'Unsupported engine', /SyntaxError: Unexpected token '(?:\?|\?\?=|\.)'/],
    cause: 'This Node is not a version that the package or its syntax needs.',
    fix: 'Use Node 20, which is what instances run.',
  },
  {
    id: 'node-gyp',
    match: ['gyp ERR!'],
    cause: 'A native addon had to be compiled, and the build failed.',
    fix: 'Install python3, make and a C++ compiler, or use Node 20, for which most packages ship a binary.',
  },
  {
    id: 'blake3-install',
    match: ['No matching version found for blake3-wasm'],
    cause:
      'The blake3 package, which the HotPocket client uses, cannot be installed at this version: it asks for a blake3-wasm that was never published.',
    fix: 'Use a current hotpocket-js-client, and pin blake3 to 2.1.4.',
  },
  {
    id: 'powershell-policy',
    match: ['running scripts is disabled on this system'],
    cause: "PowerShell's execution policy blocks the script that npm installed for this command.",
    fix: 'Run it from cmd or as hpdevkit.cmd, or use Set-ExecutionPolicy -Scope CurrentUser RemoteSigned.',
  },
  {
    id: 'windows-line-ends',
    match: ['bad interpreter', "$' ': command not found"],
    cause: 'A shell script cannot start, usually because it was saved with Windows line ends.',
    fix: 'Save it with LF line ends, and check its #! line.',
  },
];
