import { OZ, testRule, TOKEN } from '../test-support/test-rule.js';

const BANK = 'mapping(address => uint) balances;';
const PAY = '(bool ok, ) = msg.sender.call{value: amount}(""); require(ok);';
const READ = 'uint amount = balances[msg.sender];';
const CLEAR = 'balances[msg.sender] = 0;';
const withdraw = (modifiers = '') =>
  `${BANK} function withdraw() external ${modifiers} { ${READ} ${PAY} ${CLEAR} }`;
const claim = (after) =>
  `mapping(address => bool) paid; function claim() external { bool was = paid[msg.sender]; require(!was); uint amount = 1; ${PAY} ${after} paid[msg.sender] = true; }`;
const LOCK = 'bool busy; modifier once() { require(!busy); busy = true; _; busy = false; }';

testRule('reentrancy', {
  high: {
    'a flag whose old value is tested again': claim('require(!was);'),
    'a flag whose second test does not revert': claim('if (paid[msg.sender]) return;'),
    'a flag tested again on one branch only': claim(
      'if (block.number > 9) require(!paid[msg.sender]);',
    ),
    'a balance tested again, which a deposit would pass': `${BANK} function withdraw() external { ${READ} ${PAY} require(balances[msg.sender] > 0); ${CLEAR} }`,
    'balance cleared after the call': withdraw(),
    'call and write in internal functions': `${BANK} function withdraw() external { pay(balances[msg.sender]); clear(); } function pay(uint amount) private { ${PAY} } function clear() private { delete balances[msg.sender]; }`,
    'call in a base': `contract B { function pay(uint amount) internal { ${PAY} } } contract C is B { ${BANK} function withdraw(uint n) external { require(balances[msg.sender] >= n); pay(n); balances[msg.sender] -= n; } }`,
    'write in a modifier': `${BANK} modifier settles() { _; ${CLEAR} } function withdraw() external settles { ${READ} ${PAY} }`,
    'through a storage pointer': `struct A { uint due; } mapping(address => A) accounts; function withdraw() external { A storage a = accounts[msg.sender]; uint amount = a.due; ${PAY} a.due = 0; }`,
    'a token is paid first': `${TOKEN} contract C { IToken token; ${BANK} function withdraw() external { ${READ} require(token.transfer(msg.sender, amount)); ${CLEAR} } }`,
    'by the buyer': `address buyer; uint due; function refund() external { require(msg.sender == buyer); uint amount = due; ${PAY} due = 0; }`,
    'a lock in name only': `modifier nonReentrant() { _; } ${withdraw('nonReentrant')}`,
    'behind a test of the balance': `${BANK} function deposit() external payable { balances[msg.sender] += msg.value; } function withdraw() external { require(balances[msg.sender] > 0); ${READ} ${PAY} ${CLEAR} }`,
    'with no way to deposit shown': `${BANK} function withdraw() external { ${READ} require(amount > 0); ${PAY} ${CLEAR} }`,
    "by OpenZeppelin's sendValue": `import "${OZ}/utils/Address.sol"; contract C { using Address for address payable; ${BANK} function withdraw() external { payable(msg.sender).sendValue(balances[msg.sender]); ${CLEAR} } }`,
    "by an NFT's receiver hook": `import "${OZ}/token/ERC721/ERC721.sol"; contract C is ERC721("", "") { mapping(address => bool) minted; function mint(uint id) external { require(!minted[msg.sender]); _safeMint(msg.sender, id); minted[msg.sender] = true; } }`,
    'through a var, which points into storage': `pragma solidity ^0.4.19; contract C { struct A { uint due; byte tag; } mapping(address => A) accounts; function f() { var a = accounts[msg.sender]; if (msg.sender.call.value(a.due)()) a.due = 0; } }`,
    'in Solidity 0.4': `pragma solidity ^0.4.19; contract C { ${BANK} function withdraw() { var amount = balances[msg.sender]; if (!msg.sender.call.value(amount)()) throw; ${CLEAR} } function get() constant returns (uint) { return 1 finney; } function() payable {} }`,
  },
  medium: {
    'a trusted contract is called first': `${TOKEN} contract C { IToken token; bool done; function f() external { require(!done); require(token.transfer(msg.sender, 1)); done = true; } }`,
    'a sibling lacks the lock': `${LOCK} ${withdraw('once')} function give(address to) external { require(balances[msg.sender] > 0); balances[to] += balances[msg.sender]; ${CLEAR} }`,
  },
  low: {
    'only the owner calls': `modifier mine() { require(msg.sender == owner); _; } ${withdraw('mine')}`,
  },
  safe: {
    'a flag that is required again after the call': claim('require(!paid[msg.sender]);'),
    'a flag that reverts after the call': claim('if (paid[msg.sender]) { revert("twice"); }'),
    'state first': `${BANK} function withdraw() external { ${READ} ${CLEAR} ${PAY} }`,
    'its own lock': `${LOCK} ${withdraw('once')} function deposit() external payable { balances[msg.sender] += msg.value; }`,
    'a numeric lock in helpers': `uint s = 1; function enter() private { if (s == 2) revert(); s = 2; } modifier m() { enter(); _; s = 1; } ${withdraw('m')}`,
    ReentrancyGuard: `import "${OZ}/utils/ReentrancyGuard.sol"; contract C is ReentrancyGuard { ${withdraw('nonReentrant')} }`,
    'a guard that is not at hand': `import "${OZ}/security/ReentrancyGuard.sol"; contract C is ReentrancyGuard { ${withdraw('nonReentrant')} }`,
    'transfer, which forwards no gas': `${BANK} function withdraw() external { payable(msg.sender).transfer(balances[msg.sender]); ${CLEAR} }`,
    'a view call': `${TOKEN} contract C { IToken token; uint seen; function sync() external { require(seen == 0); seen = token.balanceOf(address(this)); } }`,
    'a token deposit': `${TOKEN} contract C { IToken token; ${BANK} function deposit(uint n) external { require(token.transferFrom(msg.sender, address(this), n)); balances[msg.sender] += n; } }`,
    'call and write on different branches': `${BANK} function f(bool pays) external { ${READ} if (pays) { ${PAY} return; } ${CLEAR} }`,
    'a write to a copy': `struct A { uint due; } mapping(address => A) accounts; function f() external { A memory a = accounts[msg.sender]; uint amount = a.due; ${PAY} a.due = 0; }`,
    'a refund when the call fails': `${BANK} function withdraw() external { ${READ} ${CLEAR} (bool ok, ) = msg.sender.call{value: amount}(""); if (!ok) balances[msg.sender] = amount; }`,
  },
});
