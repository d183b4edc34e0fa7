export type { App } from './app.js';
export { defineContract } from './contract.js';
export type { Call, Command, Contract, Extension, Observer, Step, Witness } from './contract.js';
export { handOver } from './release/program.js';
export { serve, type Context } from './serve.js';
export { numberKey, type Collection, type Store } from './storage/store.js';
export type { Request } from './witness/requests.js';
export { agreedValue, type Tally } from './witness/tally.js';
