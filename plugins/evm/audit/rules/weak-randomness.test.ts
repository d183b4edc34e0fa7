import { testRule } from '../test-support/test-rule.js';

testRule('weak-randomness', {
  high: {
    'hashed time':
      'function f() external view returns (uint) { return uint(keccak256(abi.encodePacked(block.timestamp, msg.sender))) % 6; }',
    'bare time': 'function f() external view returns (bool) { return block.timestamp % 2 == 0; }',
    prevrandao:
      'address[] players; function f() external { owner = players[block.prevrandao % players.length]; }',
    'a divided block hash':
      'function f() external view returns (bool) { return uint(blockhash(block.number - 1)) / 2 ** 255 == 1; }',
    'through a helper':
      'function mix() private view returns (uint) { return uint(keccak256(abi.encode(block.number))); } function f() external view returns (uint) { return mix() % 10; }',
    'through storage':
      'bytes32 h; constructor() { h = keccak256(abi.encode(block.timestamp)); } function f() external view returns (uint) { return uint(h) % 10; }',
    'named for chance':
      'function random() external view returns (uint) { return uint(keccak256(abi.encode(block.timestamp))); }',
    'compared with a guess':
      'function f(uint n) external view returns (bool) { return n == uint(keccak256(abi.encode(block.timestamp))); }',
    'in Solidity 0.5':
      'pragma solidity ^0.5.0; contract C { function f() public view returns (uint) { return now % 10; } }',
  },
  safe: {
    'a deadline':
      'uint end; function f() external { require(block.timestamp < end); end = block.timestamp + 1 days; }',
    'the time of day':
      'function f() external view returns (uint) { return block.timestamp % 1 days; }',
    'a timestamp cut to 32 bits':
      'function f() external view returns (uint32) { return uint32(block.timestamp % 2 ** 32); }',
    'time since the start':
      'uint start; uint step; function f() external view returns (uint) { return (block.timestamp - start) % step; }',
    'an id':
      'mapping(bytes32 => bool) seen; function f() external { seen[keccak256(abi.encode(msg.sender, block.timestamp))] = true; }',
    "an oracle's word": 'function f(uint word) external pure returns (uint) { return word % 6; }',
  },
});
