// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import "@openzeppelin/contracts/access/AccessControl.sol";
import "@openzeppelin/contracts/access/Ownable2Step.sol";
import "@openzeppelin/contracts/access/manager/AccessManaged.sol";
import "@openzeppelin/contracts/proxy/utils/UUPSUpgradeable.sol";
import "@openzeppelin/contracts/token/ERC20/extensions/ERC20Burnable.sol";
import "@openzeppelin/contracts/token/ERC20/extensions/ERC20Permit.sol";
import "@openzeppelin/contracts/token/ERC20/extensions/ERC4626.sol";
import "@openzeppelin/contracts/token/ERC721/IERC721.sol";
import "@openzeppelin/contracts/token/ERC721/extensions/ERC721URIStorage.sol";
import "@openzeppelin/contracts/utils/Pausable.sol";
import "@openzeppelin/contracts/utils/ReentrancyGuardTransient.sol";
import "@openzeppelin/contracts/utils/cryptography/MerkleProof.sol";
import "@openzeppelin/contracts/utils/structs/EnumerableSet.sol";

function payOut(address to, uint256 amount) {
    (bool sent, ) = to.call{value: amount}("");
    require(sent);
}

library Layout {
    struct Data { address chief; uint256 fee; mapping(address => uint256) credit; }
    function data() internal pure returns (Data storage d) {
        bytes32 position = keccak256("layout");
        assembly { d.slot := position }
    }
}

contract WizardToken is ERC20, ERC20Burnable, ERC20Permit, AccessControl, Pausable {
    bytes32 constant MINTER = keccak256("MINTER");
    constructor() ERC20("T", "T") ERC20Permit("T") { _grantRole(DEFAULT_ADMIN_ROLE, msg.sender); }
    function mint(address to, uint256 n) external onlyRole(MINTER) { _mint(to, n); }
    function pause() external onlyRole(DEFAULT_ADMIN_ROLE) { _pause(); }
}

contract WizardNft is ERC721URIStorage, Ownable2Step {
    uint256 next;
    constructor() ERC721("N", "N") Ownable(msg.sender) {}
    function safeMint(address to, string memory uri) external onlyOwner { uint256 id = next++; _safeMint(to, id); _setTokenURI(id, uri); }
}

contract PaidNft is ERC721("N", "N"), Ownable(msg.sender) {
    uint256 minted;
    function mint() external payable { require(msg.value == 0.1 ether && minted < 100); _safeMint(msg.sender, ++minted); }
    function withdraw() external onlyOwner { payOut(owner(), address(this).balance); }
}

contract ShareVault is ERC4626 { constructor(IERC20 a) ERC20("V", "V") ERC4626(a) {} }

contract Managed is AccessManaged(address(1)) {
    uint256 fee;
    function setFee(uint256 n) external restricted { fee = n; }
}

contract GuardedUpgrade is UUPSUpgradeable, Ownable(msg.sender) {
    function _authorizeUpgrade(address) internal override onlyOwner {}
}

contract Weth {
    mapping(address => uint256) public balanceOf;
    mapping(address => mapping(address => uint256)) public allowance;
    receive() external payable { balanceOf[msg.sender] += msg.value; }
    function withdraw(uint256 n) external { balanceOf[msg.sender] -= n; payable(msg.sender).transfer(n); }
    function approve(address guy, uint256 n) external returns (bool) { allowance[msg.sender][guy] = n; return true; }
    function transferFrom(address src, address dst, uint256 n) external returns (bool) {
        if (src != msg.sender && allowance[src][msg.sender] != type(uint256).max) allowance[src][msg.sender] -= n;
        balanceOf[src] -= n; balanceOf[dst] += n;
        return true;
    }
}

contract MultiSig {
    struct Proposal { address to; uint256 value; bytes data; bool done; uint256 votes; }
    mapping(address => bool) isOwner; uint256 threshold; Proposal[] proposals;
    mapping(uint256 => mapping(address => bool)) voted;
    modifier member() { require(isOwner[msg.sender]); _; }
    modifier self() { require(msg.sender == address(this)); _; }
    function submit(address to, uint256 value, bytes calldata data) external member { proposals.push(Proposal(to, value, data, false, 0)); }
    function vote(uint256 id) external member { require(!voted[id][msg.sender]); voted[id][msg.sender] = true; proposals[id].votes++; }
    function execute(uint256 id) external { Proposal storage p = proposals[id]; require(!p.done && p.votes >= threshold); p.done = true; (bool ok, ) = p.to.call{value: p.value}(p.data); require(ok); }
    function addOwner(address who, uint256 n) external self { isOwner[who] = true; threshold = n; }
}

contract Timelock {
    address admin; mapping(bytes32 => uint256) readyAt;
    function queue(address to, bytes calldata data) external { require(msg.sender == admin); readyAt[keccak256(abi.encode(to, data))] = block.timestamp + 2 days; }
    function run(address to, bytes calldata data) external {
        bytes32 id = keccak256(abi.encode(to, data));
        require(readyAt[id] != 0 && readyAt[id] <= block.timestamp);
        delete readyAt[id];
        (bool ok, ) = to.delegatecall(data); require(ok);
    }
}

contract DelayedFee {
    address admin; uint256 fee; uint256 pendingFee; uint256 readyAt;
    function propose(uint256 n) external { require(msg.sender == admin); pendingFee = n; readyAt = block.timestamp + 1 days; }
    function commit() external { require(block.timestamp >= readyAt); fee = pendingFee; pendingFee = 0; }
}

contract Staking {
    using SafeERC20 for IERC20;
    IERC20 immutable token = IERC20(address(1));
    uint256 total; uint256 rewardRate; uint256 stored; uint256 updatedAt;
    mapping(address => uint256) staked; mapping(address => uint256) paid; mapping(address => uint256) rewards;
    modifier update(address who) {
        if (total > 0) stored += (block.timestamp - updatedAt) * rewardRate / total;
        updatedAt = block.timestamp; rewards[who] += staked[who] * (stored - paid[who]); paid[who] = stored; _;
    }
    function stake(uint256 n) external update(msg.sender) { total += n; staked[msg.sender] += n; token.safeTransferFrom(msg.sender, address(this), n); }
    function withdraw(uint256 n) public update(msg.sender) { total -= n; staked[msg.sender] -= n; token.safeTransfer(msg.sender, n); }
    function claim() public update(msg.sender) { uint256 n = rewards[msg.sender]; rewards[msg.sender] = 0; token.safeTransfer(msg.sender, n); }
    function exit() external { withdraw(staked[msg.sender]); claim(); }
}

contract MerkleDrop is ERC20("D", "D") {
    bytes32 root; mapping(address => bool) claimed;
    function mint(address to, uint256 n, bytes32[] calldata proof) external {
        require(!claimed[to] && MerkleProof.verify(proof, root, keccak256(abi.encode(to, n))));
        claimed[to] = true; _mint(to, n);
    }
}

contract Market {
    struct Listing { address seller; uint256 price; }
    mapping(uint256 => Listing) listings; mapping(uint256 => uint256) prices; IERC721 nft;
    function list(uint256 id, uint256 price) external { require(nft.ownerOf(id) == msg.sender); listings[id] = Listing(msg.sender, price); prices[id] = price; }
    function buy(uint256 id) external payable { Listing memory l = listings[id]; require(msg.value == l.price); delete listings[id]; nft.transferFrom(l.seller, msg.sender, id); payOut(l.seller, msg.value); }
}

contract Ballot {
    struct Voter { uint256 weight; bool voted; address delegate; }
    address chair; mapping(address => Voter) voters; uint256[] counts;
    function enfranchise(address who) external { require(msg.sender == chair); voters[who].weight = 1; }
    function delegate(address to) external { Voter storage v = voters[msg.sender]; require(v.weight != 0 && !v.voted); v.voted = true; v.delegate = to; voters[to].weight += v.weight; }
    function vote(uint256 i) external { Voter storage v = voters[msg.sender]; require(v.weight != 0 && !v.voted); v.voted = true; counts[i] += v.weight; }
}

contract TransientLock {
    bool transient entered; mapping(address => uint256) owed;
    modifier guard() { require(!entered); entered = true; _; entered = false; }
    function collect() external guard { payOut(msg.sender, owed[msg.sender]); owed[msg.sender] = 0; }
}

contract YulLock {
    mapping(address => uint256) owed;
    modifier guard() { assembly { if tload(0) { revert(0, 0) } tstore(0, 1) } _; assembly { tstore(0, 0) } }
    function collect() external guard { payOut(msg.sender, owed[msg.sender]); owed[msg.sender] = 0; }
}

contract LibraryLock is ReentrancyGuardTransient {
    mapping(address => uint256) owed;
    function collect() external nonReentrant { payOut(msg.sender, owed[msg.sender]); owed[msg.sender] = 0; }
}

contract Namespaced {
    modifier chief() { require(msg.sender == Layout.data().chief); _; }
    function setFee(uint256 n) external chief { Layout.data().fee = n; }
    function close() external chief { selfdestruct(payable(msg.sender)); }
    function take(uint256 n) external { Layout.data().credit[msg.sender] -= n; payOut(msg.sender, n); }
}

contract Committee {
    using EnumerableSet for EnumerableSet.AddressSet;
    EnumerableSet.AddressSet admins; address treasury;
    function addAdmin(address who) external { require(admins.contains(msg.sender)); admins.add(who); }
    function setTreasury(address who) external { require(admins.contains(msg.sender)); treasury = who; }
}

contract GuestBook {
    using EnumerableSet for EnumerableSet.AddressSet;
    EnumerableSet.AddressSet guests; mapping(address => string) notes; mapping(address => uint256) askPrice;
    function sign(string calldata note, uint256 price) external { guests.add(msg.sender); notes[msg.sender] = note; askPrice[msg.sender] = price; }
}

contract SlotProxy {
    bytes32 constant CODE = keccak256("code"); bytes32 constant ADMIN = keccak256("admin");
    function admin() internal view returns (address a) { bytes32 s = ADMIN; assembly { a := sload(s) } }
    function upgradeTo(address next) external { require(msg.sender == admin()); bytes32 s = CODE; assembly { sstore(s, next) } }
    fallback() external payable {
        bytes32 s = CODE;
        assembly {
            calldatacopy(0, 0, calldatasize())
            let ok := delegatecall(gas(), sload(s), 0, calldatasize(), 0, 0)
            returndatacopy(0, 0, returndatasize())
            switch ok case 0 { revert(0, returndatasize()) } default { return(0, returndatasize()) }
        }
    }
}

contract Splitter {
    function split(address payable[] calldata to, uint256[] calldata n) external payable {
        uint256 sum;
        for (uint256 i; i < to.length; i++) sum += n[i];
        require(sum == msg.value);
        for (uint256 i; i < to.length; i++) to[i].transfer(n[i]);
    }
    function tip(address to) external payable { payOut(to, msg.value); }
}

contract Swap {
    IERC20 a; IERC20 b;
    function swap(uint256 n) external { require(a.transferFrom(msg.sender, address(this), n)); require(b.transfer(msg.sender, n)); }
}

contract Faucet {
    mapping(address => uint256) nextAt;
    function drip(uint256 n) external { require(n <= 0.1 ether && block.timestamp >= nextAt[msg.sender]); nextAt[msg.sender] = block.timestamp + 1 days; payable(msg.sender).transfer(n); }
}

contract Will {
    address payable heir; uint256 seenAt;
    function inherit() external { require(block.timestamp > seenAt + 365 days); heir.transfer(address(this).balance); }
}

contract PriceCache {
    Weth feed; uint256 price;
    function poke() external { price = feed.balanceOf(address(this)); }
}

contract Checkpoints {
    uint256 constant SLOTS = 24; uint256[SLOTS] volume; mapping(uint256 => bytes32) hashes; mapping(uint256 => address) orders;
    function record(uint256 n) external { volume[(block.timestamp / 1 hours) % SLOTS] += n; hashes[block.number - 1] = blockhash(block.number - 1); }
    function order() external returns (uint256 id) { id = uint256(keccak256(abi.encode(msg.sender, block.timestamp))); orders[id] = msg.sender; }
}

contract OracleRaffle {
    address coordinator; address[] players; address winner; uint256 drawnAt;
    function fulfil(uint256[] calldata words) external { require(msg.sender == coordinator); winner = players[words[0] % players.length]; drawnAt = block.timestamp; }
}

contract GasRebate {
    mapping(address => uint256) points; mapping(address => uint256) lastBlock;
    function act() external { require(lastBlock[tx.origin] < block.number); lastBlock[tx.origin] = block.number; points[tx.origin] += 1; }
}

contract BestEffort {
    mapping(address => uint256) owed; event Paid(bool ok);
    function pay(address payable to) external payable { if (!to.send(msg.value)) owed[to] += msg.value; }
    function notify(address to) external { (bool ok, ) = to.call(abi.encodeWithSignature("ping()")); emit Paid(ok); }
}
