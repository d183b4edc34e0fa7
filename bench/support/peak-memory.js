// For --import: ends stderr with the peak resident memory of the process, in KiB.
import { writeSync } from 'node:fs';
import { isMainThread } from 'node:worker_threads';

if (isMainThread) process.on('exit', () => writeSync(2, `\n${process.resourceUsage().maxRSS}`));
