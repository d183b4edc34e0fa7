#!/usr/bin/env node
import { main } from './main.js';

// A plugin may leave a timer or a socket behind, so the process is ended here and not left to end.
process.exit(await main(process.argv));
