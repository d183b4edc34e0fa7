import { OZ, testRule, TOKEN } from '../test-support/test-rule.js';

testRule('unchecked-call', {
  high: {
    call: 'function f(address a) external { a.call{value: 1}(""); }',
    send: 'function f() external { payable(owner).send(1); }',
    'kept but never read':
      'function f() external { (bool ok, bytes memory data) = owner.call{value: 1}(""); require(data.length == 0); }',
    overwritten:
      'function f() external { bool ok = payable(owner).send(1); ok = payable(owner).send(2); require(ok); }',
    "dropped by a helper's caller":
      'function pay() private returns (bool) { return payable(owner).send(1); } function f() external { pay(); }',
  },
  medium: {
    delegatecall: 'function f() external { owner.delegatecall(""); }',
    'a token transfer': `${TOKEN} contract C { function f(address t) external { IToken(t).transfer(msg.sender, 1); } }`,
    assembly: 'function f(address a) external { assembly { pop(call(gas(), a, 0, 0, 0, 0, 0)) } }',
  },
  safe: {
    require: 'function f() external { (bool ok, ) = owner.call(""); require(ok); }',
    'if and revert': 'function f() external { if (!payable(owner).send(1)) revert(); }',
    'compared with true':
      'function f() external { (bool ok, ) = owner.call(""); require(ok == true); }',
    returned: 'function f() external returns (bool ok) { (ok, ) = owner.call(""); }',
    'checked by a helper':
      'function must(bool ok) private pure { require(ok); } function f() external { must(payable(owner).send(1)); }',
    transfer: 'function f() external { payable(owner).transfer(1); }',
    SafeERC20: `import "${OZ}/token/ERC20/utils/SafeERC20.sol"; contract C { using SafeERC20 for IERC20; function f(IERC20 t) external { t.safeTransfer(msg.sender, 1); } }`,
  },
});
