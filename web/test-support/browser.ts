import { afterAll, afterEach, expect } from '@jest/globals';
import { chromium } from 'playwright-core';
import { lazy } from '../../core/index.js';
import { describeNeeding, findProgram } from '../../test/needs.js';

const CHROMIUM = findProgram('chromium', 'chromium-browser', 'google-chrome');
const OFFLINE = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];

export const describeInChromium = describeNeeding('Chromium', CHROMIUM);

let browser;
const launch = lazy(async () => {
  browser = await chromium.launch({
    executablePath: CHROMIUM,
    args: ['--disable-gpu', ...OFFLINE],
  });
  return browser;
});
afterAll(() => browser?.close());

// No test may leave an uncaught error, a breach of the CSP, or a request to another origin.
const faults = [];
afterEach(() => expect(faults.splice(0)).toEqual([]));

function watchForFaults(page, origin) {
  page.on('pageerror', (error) => faults.push(error.stack));
  page.on('dialog', (dialog) => faults.push(`dialog: ${dialog.message()}`));
  page.on(
    'request',
    (request) => new URL(request.url()).origin === origin || faults.push(request.url()),
  );
  page.on('console', (message) => {
    const isExpected = /^Failed to load resource|^WebSocket connection/.test(message.text());
    if (message.type() === 'error' && !isExpected) faults.push(message.text());
  });
}

/** A page in a fresh profile, which may reach this origin alone. */
export async function newPage(origin, options = {}) {
  const viewport = { width: 1180, height: 760 };
  const context = await (
    await launch()
  ).newContext({ viewport, reducedMotion: 'reduce', ...options });
  context.setDefaultTimeout(60_000);
  const page = await context.newPage();
  watchForFaults(page, origin);
  return page;
}
