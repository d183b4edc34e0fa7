// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

import "@openzeppelin/contracts/access/AccessControl.sol";
import "@openzeppelin/contracts/access/Ownable.sol";
import "@openzeppelin/contracts/token/ERC20/ERC20.sol";
import "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";
import "@openzeppelin/contracts/token/ERC721/ERC721.sol";
import "@openzeppelin/contracts/utils/ReentrancyGuard.sol";
import "@openzeppelin/contracts/utils/cryptography/ECDSA.sol";

interface IHook { function notify(uint256 amount) external; }
interface IFeed { function latestAnswer() external view returns (int256); }

/// @custom:finding reentrancy
contract Dividends {
    address[] holders; mapping(address => uint256) due;
    function payAll() external { for (uint256 i; i < holders.length; i++) { address h = holders[i]; (bool ok, ) = h.call{value: due[h]}(""); if (ok) due[h] = 0; } }
}

/// @custom:finding reentrancy
contract HookedRewards {
    mapping(address => bool) rewarded; mapping(address => uint256) points;
    function reward() external { if (rewarded[msg.sender]) revert(); try IHook(msg.sender).notify(1) {} catch {} points[msg.sender] += 10; rewarded[msg.sender] = true; }
}

/// @custom:finding reentrancy
contract YulPayer {
    mapping(address => uint256) due;
    function take() external { uint256 n = due[msg.sender]; assembly { if iszero(call(gas(), caller(), n, 0, 0, 0, 0)) { revert(0, 0) } } due[msg.sender] = 0; }
}

/// @custom:finding reentrancy
contract RefundQueue {
    struct Ticket { address who; uint256 paid; } Ticket[] queue;
    function refundLast() external { Ticket memory t = queue[queue.length - 1]; (bool ok, ) = t.who.call{value: t.paid}(""); require(ok); queue.pop(); }
}

/// @custom:finding reentrancy
contract CappedNft is ERC721("C", "C") {
    uint256 supply;
    function mint() external { require(supply < 100); _safeMint(msg.sender, supply); supply++; }
}

/// @custom:finding reentrancy
contract HalfGuarded is ReentrancyGuard {
    mapping(address => uint256) due;
    function take() external nonReentrant { (bool ok, ) = msg.sender.call{value: due[msg.sender]}(""); require(ok); due[msg.sender] = 0; }
    function give(address to, uint256 n) external { due[msg.sender] -= n; due[to] += n; }
}

/// @custom:finding tx-origin
contract OriginRole is AccessControl {
    uint256 limit;
    function set(uint256 n) external { require(hasRole(DEFAULT_ADMIN_ROLE, tx.origin)); limit = n; }
}

/// @custom:finding tx-origin
contract OriginContext is Ownable(msg.sender) {
    function _msgSender() internal view override returns (address) { return tx.origin; }
    function sweep() external onlyOwner { payable(msg.sender).transfer(1); }
}

/// @custom:finding unchecked-call
contract TernaryPay {
    function pay(address payable a, address payable b, bool first) external payable { first ? a.send(msg.value) : b.send(msg.value); }
}

/// @custom:finding unchecked-call
contract DataOnly {
    function ask(address a) external returns (bytes memory data) { (, data) = a.call(abi.encodeWithSignature("f()")); }
}

/// @custom:finding unguarded-selfdestruct
contract Password {
    bytes32 private password;
    function close(bytes32 given) external { require(given == password); selfdestruct(payable(msg.sender)); }
}

/// @custom:finding unguarded-selfdestruct
contract Shadowed {
    address owner;
    function close(address owner) external { require(msg.sender == owner); selfdestruct(payable(owner)); }
}

/// @custom:finding unguarded-delegatecall
contract Plugins {
    address[] plugins;
    function install(address p) external { plugins.push(p); }
    function run(uint256 i) external { (bool ok, ) = plugins[i].delegatecall(abi.encodeWithSignature("run()")); require(ok); }
}

/// @custom:finding unguarded-delegatecall
contract CallersCode {
    function run() external { (bool ok, ) = msg.sender.delegatecall(""); require(ok); }
}

/// @custom:finding unguarded-setter
contract CheckedTooLate {
    address owner;
    function take(address next) external { owner = next; require(msg.sender == owner); }
}

/// @custom:finding unguarded-setter
contract SwappedFeed {
    IFeed source;
    function useSource(IFeed next) external { source = next; }
    function quote() external view returns (int256) { return source.latestAnswer(); }
}

/// @custom:finding unguarded-setter
contract OpenBlacklist {
    mapping(address => bool) frozen; mapping(address => uint256) coins;
    function freeze(address who) external { frozen[who] = true; }
    function send(address to, uint256 n) external { require(!frozen[msg.sender]); coins[msg.sender] -= n; coins[to] += n; }
}

/// @custom:finding unguarded-setter
contract OpenUnlock {
    uint256 unlockTime; address immutable heir = msg.sender;
    function setUnlockTime(uint256 t) external { unlockTime = t; }
    function release() external { require(block.timestamp >= unlockTime); payable(heir).transfer(address(this).balance); }
}

/// @custom:finding unguarded-setter
contract OpenAirdrop is ERC20("A", "A") {
    function airdrop(address to, uint256 n) external { _mint(to, n); }
}

/// @custom:finding unguarded-setter
contract ToggledSale {
    bool saleActive;
    function toggleSale() external { saleActive = !saleActive; }
    function buy() external payable { require(saleActive); }
}

/// @custom:finding unguarded-withdrawal
contract NonEmptySweep {
    using SafeERC20 for IERC20;
    IERC20 token;
    function sweep(address to) external { uint256 all = token.balanceOf(address(this)); require(all > 0); token.safeTransfer(to, all); }
}

/// @custom:finding unguarded-withdrawal
contract NeverDebited {
    mapping(address => uint256) balances;
    function deposit() external payable { balances[msg.sender] += msg.value; }
    function refund() external { payable(msg.sender).transfer(balances[msg.sender]); }
}

/// @custom:finding weak-randomness
contract Shuffle {
    uint256[] deck;
    function shuffle() external { bytes32 h = blockhash(block.number - 1); for (uint256 i = deck.length; i > 1; i--) { h = keccak256(abi.encode(h)); uint256 j = uint256(h) % i; (deck[i - 1], deck[j]) = (deck[j], deck[i - 1]); } }
}

/// @custom:finding weak-randomness
contract GasDice {
    function play() external view returns (bool) { return uint256(keccak256(abi.encode(block.basefee, gasleft()))) % 2 == 0; }
}

contract Escrow {
    enum Stage { Open, Funded, Done } Stage stage; address buyer; address payable seller; uint256 price;
    function fund() external payable { require(stage == Stage.Open && msg.value == price); buyer = msg.sender; stage = Stage.Funded; }
    function release() external { require(msg.sender == buyer && stage == Stage.Funded); stage = Stage.Done; (bool ok, ) = seller.call{value: price}(""); require(ok); }
}

contract Vesting {
    using SafeERC20 for IERC20;
    IERC20 token; address beneficiary; uint256 start; uint256 duration; uint256 total; uint256 released;
    function release() external { uint256 n = total * (block.timestamp - start) / duration - released; released += n; token.safeTransfer(beneficiary, n); }
}

contract Pair {
    IERC20 a; IERC20 b; uint256 reserveA; uint256 reserveB; uint256 open = 1;
    modifier once() { require(open == 1); open = 0; _; open = 1; }
    function swap(uint256 out, address to) external once { require(out < reserveB); require(b.transfer(to, out)); uint256 x = a.balanceOf(address(this)); uint256 y = b.balanceOf(address(this)); require(x * y >= reserveA * reserveB); reserveA = x; reserveB = y; }
}

contract FlashLender {
    function lend(uint256 n) external { uint256 before = address(this).balance; (bool ok, ) = msg.sender.call{value: n}(""); require(ok && address(this).balance >= before); }
}

contract Lending {
    mapping(address => uint256) collateral; mapping(address => uint256) debt;
    function pull(uint256 n) external { collateral[msg.sender] -= n; require(collateral[msg.sender] >= 2 * debt[msg.sender]); payable(msg.sender).transfer(n); }
    function liquidate(address who, uint256 n) external payable { require(collateral[who] < 2 * debt[who] && msg.value == n); debt[who] -= n; collateral[who] -= n; collateral[msg.sender] += n; }
}

contract Voucher is ERC20("V", "V") {
    address signer; mapping(bytes32 => bool) used;
    function mint(uint256 n, bytes calldata sig) external { bytes32 h = keccak256(abi.encode(msg.sender, n)); require(!used[h] && ECDSA.recover(h, sig) == signer); used[h] = true; _mint(msg.sender, n); }
}

contract Names {
    mapping(string => address) ownerOf; mapping(string => uint256) price;
    function register(string calldata name) external { require(ownerOf[name] == address(0)); ownerOf[name] = msg.sender; }
    function offer(string calldata name, uint256 n) external { require(ownerOf[name] == msg.sender); price[name] = n; }
}

contract Counter { uint256 public number; function setNumber(uint256 n) external { number = n; } function decrement() external { require(number > 0); number--; } }

contract Todo {
    struct Task { string text; bool done; } Task[] tasks;
    function add(string calldata text) external { tasks.push(Task(text, false)); }
    function toggle(uint256 i) external { tasks[i].done = !tasks[i].done; }
}

contract AuctionEnd {
    bool ended; uint256 endsAt; uint256 top; address payable beneficiary;
    function bid() external payable { require(!ended && msg.value > top); top = msg.value; }
    function end() external { require(block.timestamp >= endsAt && !ended); ended = true; beneficiary.transfer(top); }
}

contract Dao {
    uint256 fee; struct Proposal { uint256 fee; uint256 yes; bool done; } Proposal[] proposals; mapping(address => uint256) shares; uint256 quorum;
    function propose(uint256 n) external { proposals.push(Proposal(n, 0, false)); }
    function enact(uint256 i) external { Proposal storage p = proposals[i]; require(p.yes >= quorum && !p.done); p.done = true; fee = p.fee; }
}

contract TaxToken is ERC20("T", "T"), Ownable(msg.sender) {
    uint256 tax; address treasury; mapping(address => bool) exempt;
    function configure(uint256 n, address to) external onlyOwner { tax = n; treasury = to; }
    function _update(address from, address to, uint256 n) internal override { uint256 cut = exempt[from] ? 0 : n * tax / 100; super._update(from, treasury, cut); super._update(from, to, n - cut); }
}

contract CommitReveal {
    mapping(address => bytes32) commits; mapping(address => uint256) committedAt; uint256 seed;
    function commit(bytes32 h) external { commits[msg.sender] = h; committedAt[msg.sender] = block.number; }
    function reveal(uint256 n) external { require(block.number > committedAt[msg.sender] && keccak256(abi.encode(n)) == commits[msg.sender]); seed ^= n; }
}

contract Router {
    using SafeERC20 for IERC20;
    function forward(IERC20 token, address to, uint256 n) external { token.safeTransferFrom(msg.sender, address(this), n); token.safeTransfer(to, token.balanceOf(address(this))); }
    function tip(address payable to) external payable { to.transfer(msg.value / 2); payable(msg.sender).transfer(address(this).balance); }
}

contract Factory {
    Counter[] made; mapping(address => address) counterOf;
    function make() external { require(counterOf[msg.sender] == address(0)); Counter c = new Counter(); c.setNumber(1); made.push(c); counterOf[msg.sender] = address(c); }
}

contract Subscription {
    mapping(address => uint256) paidUntil; uint256 price;
    function renew(address who) external payable { require(msg.value == price); paidUntil[who] = block.timestamp + 30 days; }
    function read() external view returns (bool) { require(paidUntil[msg.sender] > block.timestamp); return true; }
}
