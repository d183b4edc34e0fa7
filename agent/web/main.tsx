import { render } from 'preact';
import { App } from './shell/app.js';
import { watchContracts } from './state/contracts.js';
import { loadSession } from './state/session.js';
import { followTransactions } from './state/tracker.js';
import { resumeWallet } from './wallet/connection.js';
import { discoverWallets } from './wallet/discovery.js';

render(<App />, document.body);
discoverWallets();
await loadSession();
resumeWallet();
watchContracts();
followTransactions();
