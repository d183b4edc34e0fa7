import { testRule } from '../test-support/test-rule.js';

testRule('unguarded-withdrawal', {
  high: {
    'to the caller':
      'function drain() external { uint all = address(this).balance; payable(msg.sender).transfer(all); }',
  },
  safe: {
    'by the owner':
      'function drain() external { require(msg.sender == owner); payable(msg.sender).transfer(address(this).balance); }',
    'to the owner': 'function sweep() external { payable(owner).transfer(address(this).balance); }',
    'a prize':
      'bytes32 answer; function guess(string calldata s) external { require(keccak256(bytes(s)) == answer); payable(msg.sender).transfer(address(this).balance); }',
  },
});
