import type { EngineInfo, ToolCall, ToolInfo, ToolOutcome, UploadPurpose } from './protocol.js';

export interface Situation {
  wallet?: { account: string; chainId: number; network?: string };
  /** The name of the Solidity file that was last uploaded or written. */
  solidityFile?: string;
  /** Whether a HotPocket project was generated or uploaded. */
  hasProject: boolean;
  /** Whether that project brings rounds to simulate. */
  hasScenario: boolean;
}

/** All that an engine can do in one turn. Confirming a card is not among these, on purpose. */
export interface Turn {
  readonly message: string;
  readonly signal: AbortSignal;
  readonly tools: readonly ToolInfo[];
  situation(): Situation;
  /** Adds to the reply that is being written. */
  say(text: string): void;
  callTool(call: ToolCall): Promise<ToolOutcome>;
  openUpload(purpose: UploadPurpose): void;
  offerNetwork(name: string): Promise<ToolOutcome>;
}

/** An engine's side of one conversation. */
export interface Mind {
  isRelevant(turn: Turn): Promise<boolean>;
  respond(turn: Turn): Promise<void>;
  /** Learns of a tool that the person ran from the page. */
  witness(label: string, call: ToolCall, outcome: ToolOutcome): void;
  /** Learns of what code settled without it, such as a confirmed card. */
  overhear(message: string, reply: string): void;
}

export interface Engine {
  readonly info: EngineInfo;
  startConversation(): Mind;
}
