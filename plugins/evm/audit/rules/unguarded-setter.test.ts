import { OZ, testRule } from '../test-support/test-rule.js';

const ERC20 = `import "${OZ}/token/ERC20/ERC20.sol"; import "${OZ}/access/Ownable.sol"; contract C is ERC20("", ""), Ownable(msg.sender)`;

testRule('unguarded-setter', {
  high: {
    'by a parameter that is only said to be the owner':
      'function leave(address who) external { if (who == owner) delete owner; }',
    'the owner':
      'function setOwner(address next) external { require(next != address(0)); owner = next; }',
    'whatever a guard trusts':
      'address x; function claim() external { x = msg.sender; } function f() external { require(msg.sender == x); }',
    'a role':
      'mapping(address => bool) crew; function add(address a) external { crew[a] = true; } function f() external { require(crew[msg.sender]); }',
    'a role that records its sponsor':
      'mapping(address => address) admins; function add(address a) external { admins[a] = msg.sender; } function f() external { require(admins[msg.sender] != address(0)); }',
    'a fee': 'uint feeBps; function setFee(uint n) external { require(n < 1000); feeBps = n; }',
    'a pause': 'bool paused; function pause() external { paused = true; }',
    'a payee':
      'address payable sink; function set(address payable a) external { sink = a; } function f() external { sink.transfer(1); }',
    'whatever only the owner sets elsewhere':
      'uint limit; function set(uint n) external { require(msg.sender == owner); limit = n; } function reset(uint n) external { limit = n; }',
    'an initializer that runs again': 'function initialize(address a) external { owner = a; }',
    'a misnamed constructor':
      'pragma solidity ^0.4.18; contract Fallout { address owner; function Fal1out() public { owner = msg.sender; } }',
    "Ownable's internal setter": `${ERC20} { function take() external { _transferOwnership(msg.sender); } }`,
    "AccessControl's internal setter": `import "${OZ}/access/AccessControl.sol"; contract C is AccessControl { function join() external { _grantRole(DEFAULT_ADMIN_ROLE, msg.sender); } }`,
    'a mint': `${ERC20} { function mint(address to, uint n) external { _mint(to, n); } }`,
  },
  medium: {
    'for a payment': 'receive() external payable { require(msg.value > 0); owner = msg.sender; }',
  },
  low: {
    'once, by a flag':
      'bool done; function initialize() external { require(!done); done = true; owner = msg.sender; }',
    'once, while unset':
      'function initialize(address a) external { require(owner == address(0)); owner = a; }',
  },
  safe: {
    'by a parameter that is both the caller and the owner':
      'function leave(address who) external { require(who == msg.sender); if (who == owner) delete owner; }',
    'by the owner':
      'function setOwner(address next) external { require(msg.sender == owner); owner = next; }',
    'behind a check that an heir will write':
      'abstract contract B { uint fee; function checkBridge(address) internal virtual; function set(uint n) external { checkBridge(msg.sender); fee = n; } }',
    'in two steps':
      'address pendingOwner; function accept() external { require(msg.sender == pendingOwner); owner = pendingOwner; delete pendingOwner; }',
    'a constructor': 'constructor() { owner = msg.sender; }',
    'a constructor of 0.4':
      'pragma solidity ^0.4.18; contract Old { address owner; function Old() public { owner = msg.sender; } }',
    'plain data':
      'uint value; string greeting; function set(uint n, string calldata s) external { value = n; greeting = s; }',
    "the caller's own entry":
      'mapping(address => mapping(address => bool)) operators; function allow(address a) external { operators[msg.sender][a] = true; }',
    'the owner of a new item':
      'struct Item { address owner; uint price; } mapping(uint => Item) items; uint count; function list(uint price) external { count++; items[count].owner = msg.sender; items[count].price = price; } function drop(uint id) external { require(items[id].owner == msg.sender); delete items[id]; }',
    'the highest bidder':
      'address leader; uint bid; function raise() external payable { require(msg.value > bid); bid = msg.value; leader = msg.sender; } function claim() external { require(msg.sender == leader); }',
    'a guarded mint': `${ERC20} { function mint(address to, uint n) external onlyOwner { _mint(to, n); } }`,
    'a paid mint': `${ERC20} { function mint(uint n) external payable { require(msg.value == n); _mint(msg.sender, n); } }`,
    'by signature':
      'function setOwner(address next, bytes32 r, bytes32 s) external { require(ecrecover(keccak256(abi.encode(next)), 27, r, s) == owner); owner = next; }',
  },
});
