import type {
  EngineInfo,
  Subject,
  ToolCall,
  ToolInfo,
  ToolOutcome,
  UploadPurpose,
} from './protocol.js';

export interface Situation {
  wallet?: { account: string; chainId: number; network?: string };
  /** Oldest first. */
  subjects: Subject[];
  /** Whether the latest project brings rounds to simulate. */
  hasScenario: boolean;
}

/** All that an engine can do in one turn. Confirming a card is not among these, on purpose. */
export interface Turn {
  readonly message: string;
  /** The message without any code that was pasted in it, which is then the latest subject. */
  readonly words: string;
  readonly signal: AbortSignal;
  readonly tools: readonly ToolInfo[];
  situation(): Situation;
  /** Adds to the reply that is being written. */
  say(text: string): void;
  callTool(call: ToolCall): Promise<ToolOutcome>;
  ask(question: string, choices: string[]): void;
  /** Shows a call as a form. `asked` are the fields that need an answer. */
  showForm(call: ToolCall, text: string, asked: string[]): void;
  /** These take the label of a subject. */
  download(subject: string): void;
  openUpload(purpose: UploadPurpose, subject?: string): void;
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
