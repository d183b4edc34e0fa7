import { OZ, testRule } from '../test-support/test-rule.js';

const FORWARD = '(bool ok, ) = target.delegatecall(data); require(ok);';

testRule('unguarded-delegatecall', {
  high: {
    'to an argument': `function run(address target, bytes calldata data) external { require(target != address(0)); ${FORWARD} }`,
    'to a variable that anyone sets': `address target; function set(address a) external { target = a; } function run(bytes calldata data) external { ${FORWARD} }`,
    'through a library': `import "${OZ}/utils/Address.sol"; contract C { function run(address a) external { Address.functionDelegateCall(a, ""); } }`,
    assembly:
      'function run(address a) external { assembly { if iszero(delegatecall(gas(), a, 0, 0, 0, 0)) { revert(0, 0) } } }',
  },
  medium: {
    'any data to fixed code': `address target; fallback() external { bytes memory data = msg.data; ${FORWARD} }`,
  },
  safe: {
    'by the owner': `function run(address target, bytes calldata data) external { require(msg.sender == owner); ${FORWARD} }`,
    'to itself': `function run(bytes calldata data) external { address target = address(this); ${FORWARD} }`,
    'a fixed call of fixed code': `address immutable target = address(1); function run(uint n) external { bytes memory data = abi.encodeWithSignature("add(uint256)", n); ${FORWARD} }`,
    'to listed code': `mapping(address => bool) listed; function run(address target) external { if (!listed[target]) revert(); bytes memory data; ${FORWARD} }`,
  },
});
