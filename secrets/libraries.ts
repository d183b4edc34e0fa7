// The build packs this file into dist/secret-libraries.cjs. See load-libraries.ts.
export { validateMnemonic } from '@scure/bip39';
export { wordlist } from '@scure/bip39/wordlists/english';
export { rules } from '@secretlint/secretlint-rule-preset-recommend';
export { decodeSeed } from 'ripple-address-codec';
