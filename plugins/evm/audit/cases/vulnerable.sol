// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

import "@openzeppelin/contracts/access/Ownable.sol";
import "@openzeppelin/contracts/proxy/utils/UUPSUpgradeable.sol";
import "@openzeppelin/contracts/token/ERC20/ERC20.sol";
import "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";
import "@openzeppelin/contracts/token/ERC721/ERC721.sol";
import "@openzeppelin/contracts/token/ERC1155/ERC1155.sol";
import "@openzeppelin/contracts/utils/Pausable.sol";
import "@openzeppelin/contracts/utils/structs/EnumerableSet.sol";

interface IBorrower { function onLoan(uint256 amount) external; }

function payOut(address to, uint256 amount) {
    (bool sent, ) = to.call{value: amount}("");
    require(sent);
}

library Layout {
    struct Data { address chief; mapping(address => uint256) credit; }
    function data() internal pure returns (Data storage d) {
        bytes32 position = keccak256("layout");
        assembly { d.slot := position }
    }
}

/// @custom:finding reentrancy
contract Crowdfund {
    struct Campaign { uint256 goal; uint256 raised; uint64 end; mapping(address => uint256) pledged; }
    Campaign[] campaigns;
    function pledge(uint256 id) external payable { campaigns[id].pledged[msg.sender] += msg.value; campaigns[id].raised += msg.value; }
    function refund(uint256 id) external {
        Campaign storage c = campaigns[id];
        require(block.timestamp > c.end && c.raised < c.goal);
        payOut(msg.sender, c.pledged[msg.sender]);
        delete c.pledged[msg.sender];
    }
}

/// @custom:finding reentrancy
contract WrappedCoin is ERC20("W", "W") {
    function wrap() external payable { _mint(msg.sender, msg.value); }
    function unwrapAll() external {
        (bool ok, ) = msg.sender.call{value: balanceOf(msg.sender)}("");
        require(ok);
        _burn(msg.sender, balanceOf(msg.sender));
    }
}

/// @custom:finding reentrancy
contract NamespacedBank {
    function put() external payable { Layout.data().credit[msg.sender] += msg.value; }
    function take() external {
        Layout.Data storage d = Layout.data();
        payOut(msg.sender, d.credit[msg.sender]);
        d.credit[msg.sender] = 0;
    }
}

/// @custom:finding reentrancy
contract StateMachineEscrow {
    enum Stage { Funded, Closed }
    Stage stage; address seller; uint256 amount;
    modifier at(Stage s) { require(stage == s); _; }
    function release() external at(Stage.Funded) { payOut(seller, amount); stage = Stage.Closed; }
}

/// @custom:finding reentrancy
contract Auction {
    address leader; uint256 top;
    function bid() external payable {
        require(msg.value > top);
        if (leader != address(0)) payOut(leader, top);
        (leader, top) = (msg.sender, msg.value);
    }
}

/// @custom:finding reentrancy
contract FreeEdition is ERC1155("") {
    mapping(address => uint256) claimed;
    function claim() external { require(claimed[msg.sender] < 2); _mint(msg.sender, 1, 1, ""); claimed[msg.sender]++; }
}

/// @custom:finding reentrancy
contract SetAirdrop {
    using EnumerableSet for EnumerableSet.AddressSet;
    EnumerableSet.AddressSet waiting;
    function claim() external { require(waiting.contains(msg.sender)); payOut(msg.sender, 1 ether); waiting.remove(msg.sender); }
}

/// @custom:finding reentrancy
contract AnyTokenVault {
    using SafeERC20 for IERC20;
    mapping(IERC20 => mapping(address => uint256)) held;
    function exit(IERC20 token) external { token.safeTransfer(msg.sender, held[token][msg.sender]); held[token][msg.sender] = 0; }
}

/// @custom:finding reentrancy
contract LateLock {
    bool busy; mapping(address => uint256) owed;
    function collect() external { require(!busy); payOut(msg.sender, owed[msg.sender]); busy = true; owed[msg.sender] = 0; busy = false; }
}

/// @custom:finding reentrancy
contract PartlySettled {
    mapping(address => uint256) owed; mapping(address => uint256) lastClaim;
    function collect() external {
        require(block.timestamp >= lastClaim[msg.sender] + 1 weeks);
        owed[msg.sender] -= 1 ether;
        payOut(msg.sender, 1 ether);
        lastClaim[msg.sender] = block.timestamp;
    }
}

/// @custom:finding reentrancy
contract FeeThenPay {
    mapping(address => uint256) owed;
    function collect() external { owed[msg.sender] -= 100; payOut(msg.sender, owed[msg.sender]); owed[msg.sender] = 0; }
}

/// @custom:finding tx-origin
contract OriginOwnable is Ownable(msg.sender) {
    function sweep(address to) external { require(tx.origin == owner(), "no"); payable(to).transfer(1 ether); }
}

/// @custom:finding tx-origin
contract OriginLedger {
    mapping(address => uint256) coins;
    function move(address to, uint256 n) external { coins[tx.origin] -= n; coins[to] += n; }
}

/// @custom:finding tx-origin
contract OriginToken is ERC20("O", "O") {
    function pay(address to, uint256 n) external { _transfer(tx.origin, to, n); }
}

/// @custom:finding tx-origin
contract OriginItems {
    mapping(uint256 => address) holder;
    function give(uint256 id, address to) external { if (holder[id] != tx.origin) revert(); holder[id] = to; }
}

/// @custom:finding unchecked-call
contract Payroll is Ownable(msg.sender) {
    function pay(address payable[] calldata staff) external onlyOwner { for (uint256 i; i < staff.length; ++i) staff[i].send(1 ether); }
}

/// @custom:finding unchecked-call
contract Silenced {
    function forward(address to) external payable { (bool ok, ) = to.call{value: msg.value}(""); ok; }
}

/// @custom:finding unchecked-call
contract TrustingSale {
    IERC20 immutable usd = IERC20(address(1)); mapping(address => uint256) bought;
    function buy(uint256 n) external { bought[msg.sender] += n; usd.transferFrom(msg.sender, address(this), n); }
}

/// @custom:finding unguarded-selfdestruct
contract Expiring {
    uint256 end = block.timestamp + 30 days;
    function close(address payable to) external { require(block.timestamp > end); selfdestruct(to); }
}

/// @custom:finding unguarded-selfdestruct
contract HumansOnly {
    modifier onlyEOA() { require(msg.sender == tx.origin); _; }
    function close() external onlyEOA { selfdestruct(payable(msg.sender)); }
}

/// @custom:finding unguarded-selfdestruct
contract IgnoredCheck {
    address boss;
    function isBoss() internal view returns (bool) { return msg.sender == boss; }
    function close() external { isBoss(); selfdestruct(payable(boss)); }
}

/// @custom:finding unguarded-selfdestruct
contract ChosenAuthority {
    function close(Ownable registry) external { require(registry.owner() == msg.sender); selfdestruct(payable(msg.sender)); }
}

/// @custom:finding unguarded-delegatecall
contract Batch {
    struct Step { address to; bytes data; }
    function run(Step[] calldata steps) external { for (uint256 i; i < steps.length; i++) { (bool ok, ) = steps[i].to.delegatecall(steps[i].data); require(ok); } }
}

/// @custom:finding unguarded-delegatecall
contract Decoded {
    fallback() external { (address to, bytes memory data) = abi.decode(msg.data, (address, bytes)); (bool ok, ) = to.delegatecall(data); require(ok); }
}

/// @custom:finding unguarded-delegatecall
contract OpenFacets {
    mapping(bytes4 => address) facets;
    function cut(bytes4 selector, address facet) external { facets[selector] = facet; }
    fallback() external { (bool ok, ) = facets[msg.sig].delegatecall(msg.data); require(ok); }
}

/// @custom:finding unguarded-delegatecall
contract OpenUpgrade is UUPSUpgradeable {
    function _authorizeUpgrade(address) internal override {}
}

/// @custom:finding unguarded-setter
contract OpenSlot {
    function upgradeTo(address next) external { assembly { sstore(0x360894a13ba1a3210667c828492db98dca3e2076cc3735a920a3ca505d382bbc, next) } }
}

/// @custom:finding unguarded-setter
contract NamespacedChief {
    function crown(address next) external { Layout.data().chief = next; }
    function sweep() external { require(msg.sender == Layout.data().chief); payable(msg.sender).transfer(1); }
}

/// @custom:finding unguarded-setter
contract OpenPause is Pausable { function halt() external { _pause(); } }

/// @custom:finding unguarded-setter
contract OpenConfig {
    struct Config { uint16 feeBps; address treasury; }
    Config public config;
    function configure(Config calldata next) external { config = next; }
}

/// @custom:finding unguarded-setter
contract OpenPrices {
    mapping(address => uint256) public prices;
    function setPrice(address asset, uint256 price) external { prices[asset] = price; }
}

/// @custom:finding unguarded-setter
contract OpenBurn is ERC20("B", "B") { function burn(address from, uint256 n) external { _burn(from, n); } }

/// @custom:finding unguarded-setter
contract OpenBalance {
    mapping(address => uint256) balances;
    function setBalance(address who, uint256 n) external { balances[who] = n; }
    function withdraw(uint256 n) external { balances[msg.sender] -= n; payable(msg.sender).transfer(n); }
}

/// @custom:finding unguarded-setter
contract OpenCommittee {
    using EnumerableSet for EnumerableSet.AddressSet;
    EnumerableSet.AddressSet admins;
    function addAdmin(address who) external { admins.add(who); }
    function sweep() external { require(admins.contains(msg.sender)); payable(msg.sender).transfer(1); }
}

/// @custom:finding unguarded-setter
contract OpenOwners {
    address[] owners;
    function addOwner(address who) external { owners.push(who); }
}

/// @custom:finding unguarded-withdrawal
contract AnyAmount {
    receive() external payable {}
    function withdraw(address payable to, uint256 amount) external { require(amount <= address(this).balance); to.transfer(amount); }
}

/// @custom:finding unguarded-withdrawal
contract TokenRescue {
    function rescue(IERC20 token) external { require(token.transfer(msg.sender, token.balanceOf(address(this)))); }
}

/// @custom:finding unguarded-withdrawal
contract CallAnything {
    function execute(address to, uint256 value, bytes calldata data) external { (bool ok, ) = to.call{value: value}(data); require(ok); }
}

/// @custom:finding weak-randomness
contract RareTraits is ERC721("R", "R") {
    mapping(uint256 => uint8) rarity; uint256 next;
    function mint() external { rarity[next] = uint8(blockhash(block.number - 1)[0]); _mint(msg.sender, next++); }
}

/// @custom:finding weak-randomness
contract LastBit {
    function play() external payable { if (block.number & 1 == 0) payable(msg.sender).transfer(2 * msg.value); }
}

/// @custom:finding weak-randomness
contract YulDice {
    function play() external view returns (uint256 face) { assembly { mstore(0, timestamp()) face := mod(keccak256(0, 32), 6) } }
}

/// @custom:finding weak-randomness
contract StoredSalt {
    uint256 salt; address[] players;
    function enter() external { salt = block.timestamp; players.push(msg.sender); }
    function pick() external view returns (address) { return players[uint256(keccak256(abi.encode(salt))) % players.length]; }
}

/// @custom:finding weak-randomness
contract AddMod {
    function pick(uint256 n) external view returns (uint256) { return addmod(block.timestamp, block.number, n); }
}
