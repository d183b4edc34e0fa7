import { describe, expect, test } from '@jest/globals';
import { audit } from '../audit.js';

const toSource = (code) =>
  /\b(contract|library) \w+/.test(code) ? code : `contract C { address owner; ${code} }`;

export const OZ = '@openzeppelin/contracts';

/**
 * Each case is a whole source, or the members of a contract that has an `owner`. A vulnerable case
 * must raise the rule at the severity that it is listed under, and a safe one must not raise it.
 */
export function testRule(id, { safe, ...vulnerable }) {
  const severitiesIn = async (code) => {
    const { findings } = await audit({ source: toSource(code) });
    return [...new Set(findings.filter(({ rule }) => rule === id).map(({ severity }) => severity))];
  };
  describe(id, () => {
    for (const [severity, cases] of Object.entries(vulnerable)) {
      test.each(Object.entries(cases))(`${severity}: %s`, async (_, code) => {
        expect(await severitiesIn(code)).toEqual([severity]);
      });
    }
    test.each(Object.entries(safe))('safe: %s', async (_, code) => {
      expect(await severitiesIn(code)).toEqual([]);
    });
  });
}

export const TOKEN =
  'interface IToken { function transfer(address, uint) external returns (bool); function transferFrom(address, address, uint) external returns (bool); function balanceOf(address) external view returns (uint); }';
