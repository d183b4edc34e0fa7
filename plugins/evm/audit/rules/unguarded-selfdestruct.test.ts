import { OZ, testRule } from '../test-support/test-rule.js';

const KILL = 'selfdestruct(payable(msg.sender));';
const kill = (guard, members = '') =>
  `${members} function kill(address who) external { ${guard} ${KILL} }`;

testRule('unguarded-selfdestruct', {
  high: {
    plain: kill(''),
    'by an internal function': `function end() internal { ${KILL} } function kill() external { end(); }`,
    inherited: `abstract contract B { function kill() public { ${KILL} } } contract C is B {}`,
    'a modifier that checks nothing': `modifier onlyOwner() { msg.sender == owner; _; } function kill() external onlyOwner { ${KILL} }`,
    'an inverted check': kill('require(msg.sender != owner);'),
    'a check against an argument': kill('require(msg.sender == who);'),
    'a check of an argument': kill('require(who == owner);'),
    'a check against zero': kill('require(msg.sender != address(0));'),
    'a check on one branch': kill('if (who == address(0)) require(msg.sender == owner);'),
    'a check with a way round': kill('require(msg.sender == owner || who != address(0));'),
    'a club that anyone joins': kill(
      'require(members[msg.sender]);',
      'mapping(address => bool) members; function join() external { members[msg.sender] = true; }',
    ),
    'an override that drops the guard': `abstract contract B { address o; function allow() internal virtual { require(msg.sender == o); } function kill() external { allow(); ${KILL} } } contract C is B { function allow() internal override {} }`,
    assembly: 'function kill() external { assembly { selfdestruct(caller()) } }',
    'suicide, with no visibility':
      'pragma solidity 0.4.11; contract C { function kill() { suicide(msg.sender); } }',
  },
  safe: {
    require: kill('require(owner == msg.sender, "no");'),
    'if and revert': kill('if (msg.sender != owner) revert No();', 'error No();'),
    'if and return': kill('if (!(msg.sender == owner)) return;'),
    'inside an if': `function kill() external { if (msg.sender == owner) ${KILL} }`,
    'a conditional placeholder': `modifier m() { if (msg.sender == owner) _; } function kill() external m { ${KILL} }`,
    'a modifier with an argument': `modifier only(address a) { require(msg.sender == a); _; } function kill() external only(owner) { ${KILL} }`,
    'a mapping': kill('require(wards[msg.sender] == 1);', 'mapping(address => uint) wards;'),
    'an enum': kill(
      'require(rank[msg.sender] == Rank.Chief);',
      'enum Rank { None, Chief } mapping(address => Rank) rank;',
    ),
    'a search': kill(
      'require(isListed());',
      'address[] list; function isListed() private view returns (bool) { for (uint i; i < list.length; i++) if (list[i] == msg.sender) return true; return false; }',
    ),
    'a flag set in a loop': kill(
      'bool ok; for (uint i = 0; i < list.length; i++) { if (list[i] == msg.sender) { ok = true; break; } } require(ok);',
      'address[] list;',
    ),
    'a constant': kill('require(msg.sender == BOSS);', 'address constant BOSS = address(0x1234);'),
    'another contract': `interface IAuth { function may(address) external view returns (bool); } contract C { IAuth auth; ${kill('require(auth.may(msg.sender));')} }`,
    assembly: kill('assembly { if iszero(eq(caller(), sload(owner.slot))) { revert(0, 0) } }'),
    Ownable: `import {Ownable} from "${OZ}/access/Ownable.sol"; contract C is Ownable(msg.sender) { function kill() external onlyOwner { ${KILL} } }`,
    AccessControl: `import "${OZ}/access/AccessControl.sol"; contract C is AccessControl { function kill() external onlyRole(DEFAULT_ADMIN_ROLE) { ${KILL} } }`,
    'a modifier that is not at hand': `import "./Owned.sol"; contract C is Owned { function kill() external onlyOwner { ${KILL} } }`,
    'nothing calls it': `function end() internal { ${KILL} }`,
    'a constructor': `constructor() { ${KILL} }`,
  },
});
