import { testRule } from '../test-support/test-rule.js';

testRule('tx-origin', {
  high: {
    require: 'function f() external { require(tx.origin == owner); }',
    'if and revert, in a modifier':
      'error No(); modifier m() { if (owner != tx.origin) revert No(); _; } function f() external m {}',
    'a modifier that nothing uses yet': 'modifier m() { require(tx.origin == owner); _; }',
    'through a local and a helper':
      'function ok(address a) internal view returns (bool) { return a == owner; } function f() external { address who = tx.origin; assert(ok(who)); }',
    'as a key':
      'mapping(address => bool) admins; function f() external { require(admins[tx.origin]); }',
    'as one of two ways in':
      'function f() external { require(msg.sender == owner || tx.origin == owner); }',
    'around the action': 'uint n; function f() external { if (tx.origin == owner) n = 1; }',
  },
  safe: {
    'msg.sender': 'function f() external { require(msg.sender == owner); }',
    'refusing contracts': 'function f() external { require(tx.origin == msg.sender); }',
    'only logged': 'event E(address); function f() external { emit E(tx.origin); }',
    'a ban':
      'mapping(address => bool) banned; function f() external { if (banned[tx.origin]) revert(); }',
    'in a comment and a string':
      'function f() external { /* require(tx.origin == owner); */ require(true, "tx.origin == owner"); }',
  },
});
