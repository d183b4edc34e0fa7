import type { SelfTestContext } from '../../core/index.js';

// An example from EIP-55.
const CHECKSUMMED = '0x5aAeb6053F3E94C9b9A09f33669435E7Ef1BeAed';
const SOURCE = 'import "@openzeppelin/contracts/utils/Pausable.sol"; contract Probe is Pausable {}';

function expectEqual(actual: unknown, expected: unknown): void {
  if (actual !== expected) throw new Error(`expected ${String(expected)}, got ${String(actual)}`);
}

/** Loads viem, solc and OpenZeppelin. It reaches no network and writes no file. */
export async function selfTest({ tools, check }: SelfTestContext): Promise<void> {
  await check('showAddress adds the checksum', async () => {
    const { address } = await tools.call('showAddress', { address: CHECKSUMMED.toLowerCase() });
    expectEqual(address, CHECKSUMMED);
  });
  await check('listNetworks knows Base by name', async () => {
    const { networks } = await tools.call<{ networks: { chainId: number }[] }>('listNetworks', {
      networkName: 'Base',
    });
    expectEqual(networks[0]?.chainId, 8453);
  });
  await check('compileContract builds on OpenZeppelin', async () => {
    expectEqual((await tools.call('compileContract', { source: SOURCE })).suggested, 'Probe');
  });
}
