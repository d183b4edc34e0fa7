const ICON = `data:image/svg+xml,${encodeURIComponent(
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8"><rect width="8" height="8" rx="2" fill="#e2761b"/></svg>',
)}`;

const hex = (number) => `0x${number.toString(16)}`;
const refusal = (code, message) => Object.assign(new Error(message), { code });

/** Runs in the page: an EIP-1193 provider, announced by EIP-6963, that asks Node for each answer. */
function announce({ icon, isLegacy }) {
  const listeners = new EventTarget();
  const provider = {
    async request(call) {
      const { result, error } = await window.askTestWallet(call);
      if (error) throw error;
      return result;
    },
    on: (name, listener) => listeners.addEventListener(name, listener),
    removeListener: (name, listener) => listeners.removeEventListener(name, listener),
  };
  window.emitFromTestWallet = (name) => listeners.dispatchEvent(new Event(name));
  if (isLegacy) return void (window.ethereum = provider);
  const info = { uuid: crypto.randomUUID(), rdns: 'test.wallet', name: 'Test wallet', icon };
  addEventListener('eip6963:requestProvider', () =>
    dispatchEvent(new CustomEvent('eip6963:announceProvider', { detail: { info, provider } })),
  );
}

/** A browser wallet over anvil's unlocked accounts. It knows one chain until it is given others. */
export class TestWallet {
  requests = [];
  /** The hashes of what it has sent. */
  sent = [];
  /** The method that its owner declines, the next time it is asked for. */
  declines = undefined;
  chainId = 31337;
  known = new Set([31337]);
  isConnected = false;

  /** `chains` is {chain id: anvil}. */
  constructor(chains, account) {
    this.chains = chains;
    this.account = account;
  }

  async install(page, { isLegacy = false } = {}) {
    this.page = page;
    await page.exposeFunction('askTestWallet', (call) =>
      this.answer(call).then(
        (result) => ({ result }),
        ({ code, message }) => ({ error: { code, message } }),
      ),
    );
    await page.addInitScript(announce, { icon: ICON, isLegacy });
  }

  paramsOf(method) {
    return this.requests.filter((each) => each.method === method).map(({ params }) => params[0]);
  }

  /** As when the owner picks another account or chain in the wallet itself. */
  change(state) {
    Object.assign(this, state);
    const event = 'account' in state ? 'accountsChanged' : 'chainChanged';
    return this.page.evaluate((name) => window.emitFromTestWallet(name), event);
  }

  async answer({ method, params }) {
    this.requests.push({ method, params });
    if (this.declines === method) {
      this.declines = undefined;
      throw refusal(4001, 'User rejected the request.');
    }
    const [first] = params;
    const chain = this.chains[this.chainId];
    switch (method) {
      case 'eth_requestAccounts':
        this.isConnected = true;
        return [this.account.toLowerCase()];
      case 'eth_accounts':
        return this.isConnected ? [this.account.toLowerCase()] : [];
      case 'eth_chainId':
        return hex(this.chainId);
      case 'wallet_addEthereumChain':
        this.known.add(Number(first.chainId));
        return null;
      case 'wallet_switchEthereumChain':
        if (!this.known.has(Number(first.chainId))) throw refusal(4902, 'Unrecognized chain ID.');
        await this.change({ chainId: Number(first.chainId) });
        return null;
      case 'personal_sign':
        return chain.rpc(method, params);
      case 'eth_sendTransaction':
        if (first.chainId !== hex(this.chainId)) throw refusal(-32602, 'Wrong chain.');
        await this.whileSigning?.();
        this.sent.push(await chain.rpc(method, params));
        return this.sent.at(-1);
      default:
        throw refusal(4200, `${method} is not supported.`);
    }
  }
}
