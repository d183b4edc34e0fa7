import MiniSearch from 'minisearch';
import { BACKGROUND_TERMS, termsOfName } from '../language/lexicon.js';
import { scan } from '../language/scan.js';
import { featuresOf, has, type Token } from '../language/tokens.js';
import type { ToolInfo } from '../protocol.js';

/** A description says how a tool works, more than how it is asked for. */
const DESCRIPTION_WEIGHT = 0.7;

export interface Listing {
  tool: ToolInfo;
  /** Every term of its name, description and examples. */
  terms: Set<string>;
  score: number;
  /** The largest share of its name or of one example that a request has, from 0 to 1. */
  likeness: number;
}

const featuresIn = (tokens: readonly Token[]): string[] => [...new Set(tokens.flatMap(featuresOf))];
const boostTerm = (term: string): number => (BACKGROUND_TERMS.has(term) ? 0.5 : 1);

const isForMachines = ({ tool }: Listing): boolean =>
  termsOfName(tool.name).some((term) => ['cluster', 'host'].includes(term));

/** Wallets and transactions also lag, stop and sync, and no tool for machines can tell why. */
const isOnlyAboutAWallet = (tokens: readonly Token[]): boolean =>
  has(tokens, 'wallet', 'transaction') &&
  !has(tokens, 'cluster', 'host', 'node', 'dapp', 'evernode', 'contract', 'simulate') &&
  !tokens.some(({ kind }) => kind === 'url' || kind === 'xahau');

/** Ranks tools by their own words, so a plugin's tool needs no code here. */
export class Catalog {
  readonly glossary = new Set<string>();
  readonly listings = new Map<string, Listing>();
  /** Each name, description and example, with the score that it gives itself. */
  private readonly texts: {
    listing: Listing;
    features: string[];
    weight: number;
    full?: number;
  }[] = [];
  private readonly index = new MiniSearch({
    fields: ['text'],
    tokenize: (text) => text.split(' '),
    searchOptions: { boostTerm, bm25: { k: 1.2, b: 0, d: 0 } },
  });

  constructor(tools: readonly ToolInfo[]) {
    for (const tool of tools) {
      const name = tool.name.replace(/_|(?<=[a-z])(?=[A-Z])/g, ' ').toLowerCase();
      const texts = [name, tool.description ?? '', ...(tool._meta?.examples ?? [])].map((text) =>
        this.learn(text),
      );
      const listing = { tool, terms: new Set(texts.flat()), score: 0, likeness: 0 };
      for (const term of Object.keys(tool.inputSchema.properties ?? {}).flatMap(termsOfName))
        this.glossary.add(term);
      this.listings.set(tool.name, listing);
      this.texts.push(
        ...texts.map((features, at) => ({
          listing,
          features,
          weight: at === 1 ? DESCRIPTION_WEIGHT : 1,
        })),
      );
    }
    this.index.addAll(this.texts.map(({ features }, id) => ({ id, text: features.join(' ') })));
    for (const [id, text] of this.texts.entries()) text.full = this.search(text.features).get(id);
  }

  /** Best first. A tool counts by the text of its own that is most like the request. */
  rank(tokens: readonly Token[]): Listing[] {
    const ranked = new Map<Listing, Listing>();
    for (const [id, shared] of this.search(featuresIn(tokens))) {
      const { listing, weight, full = shared } = this.texts[id] as (typeof this.texts)[number];
      const { score, likeness } = ranked.get(listing) ?? listing;
      const share = (shared / full) * weight;
      ranked.set(listing, {
        ...listing,
        score: Math.max(score, shared * share ** 0.75),
        likeness: Math.max(likeness, share),
      });
    }
    const best = [...ranked.values()].sort((a, b) => b.score - a.score);
    return isOnlyAboutAWallet(tokens) ? best.filter((listing) => !isForMachines(listing)) : best;
  }

  /** By text: the weight of the features that it shares. The library multiplies by their number. */
  private search(features: string[]): Map<number, number> {
    const results = this.index.search(features.join(' '));
    return new Map(results.map(({ id, score, terms }) => [id as number, score / terms.length]));
  }

  private learn(text: string): string[] {
    const tokens = scan(text);
    for (const { word, term } of tokens) if (term) this.glossary.add(word).add(term);
    return featuresIn(tokens);
  }
}
