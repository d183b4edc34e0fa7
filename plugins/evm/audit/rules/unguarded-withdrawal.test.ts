import { testRule } from '../test-support/test-rule.js';

testRule('unguarded-withdrawal', {
  high: {
    'to the caller':
      'function drain() external { uint all = address(this).balance; payable(msg.sender).transfer(all); }',
  },
  safe: {
    'for tokens burnt by a base that is not at hand':
      'import "./ERC20.sol"; contract C is ERC20 { function unwrap(uint n) external { _burn(msg.sender, n); payable(msg.sender).transfer(n); } }',
    'by the owner':
      'function drain() external { require(msg.sender == owner); payable(msg.sender).transfer(address(this).balance); }',
    'to the owner': 'function sweep() external { payable(owner).transfer(address(this).balance); }',
    'a prize':
      'bytes32 answer; function guess(string calldata s) external { require(keccak256(bytes(s)) == answer); payable(msg.sender).transfer(address(this).balance); }',
  },
});
