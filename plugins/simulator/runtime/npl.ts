export interface NplMessage {
  /** The sender's public key. */
  sender: string;
  /** Base64. */
  data: string;
  /** The sender's simulated time, and on a slow link the delay too. */
  sentAt: number;
}

/** A delivered message, and how many the receiver had sent by then. */
export interface Heard extends NplMessage {
  afterSends: number;
}

/** Messages, none if the node's next timer is due, or `stuck` if nothing will ever come. */
export type Wake = (result: NplMessage[] | 'stuck') => void;

/** One process's end of the party line. */
export interface NplPort {
  send(data: string, sentAt: number): void;
  /** The process has nothing to do before `until`, the time of its next timer. */
  wait(until: number, wake: Wake): void;
  leave(): void;
}

interface Member {
  key: string;
  /** Messages that come earlier are dropped: its node is not yet running this ledger. */
  opensAt: number;
  inbox: NplMessage[];
  waiting?: { until: number; wake: Wake };
}

/**
 * The party line of one ledger. It acts only when every node waits, and then on what is earliest in
 * simulated time, so what a node hears does not depend on which process the machine ran first.
 */
export class NplHub {
  private readonly members = new Set<Member>();

  constructor(
    private readonly keys: readonly string[],
    /** Infinity for a message that is lost. `count` is how many the sender has sent before. */
    private readonly delayOf: (from: string, to: string, count: number) => number,
  ) {}

  /** Every node joins before any of them runs. */
  join(key: string, opensAt: number): NplPort {
    const member: Member = { key, opensAt, inbox: [] };
    const sent = new Set<string>();
    this.members.add(member);
    return {
      send: (data, sentAt) => {
        // hpcore drops empty payloads, and repeats that come in a burst.
        if (data === '' || sent.has(`${sentAt} ${data}`)) return;
        sent.add(`${sentAt} ${data}`);
        for (const other of this.members) {
          const at = sentAt + this.delayOf(key, other.key, sent.size - 1);
          if (at >= other.opensAt && at < Infinity)
            other.inbox.push({ sender: key, data, sentAt: at });
        }
      },
      wait: (until, wake) => {
        member.waiting = { until, wake };
        this.advance();
      },
      leave: () => {
        this.members.delete(member);
        this.advance();
      },
    };
  }

  private advance(): void {
    const members = [...this.members];
    if (members.some(({ waiting }) => !waiting)) return;
    const now = members
      .flatMap(({ waiting, inbox }) => [
        waiting?.until ?? Infinity,
        ...inbox.map(({ sentAt }) => sentAt),
      ])
      .reduce((earliest, time) => Math.min(earliest, time), Infinity);
    const isDue = ({ sentAt }: NplMessage): boolean => sentAt <= now;
    const receivers = members.filter(({ inbox }) => inbox.some(isDue));
    const woken =
      receivers.length > 0 ? receivers : members.filter(({ waiting }) => waiting?.until === now);
    for (const member of woken) {
      const { waiting, inbox, key } = member;
      Object.assign(member, {
        waiting: undefined,
        inbox: inbox.filter((message) => !isDue(message)),
      });
      waiting?.wake(now === Infinity ? 'stuck' : this.interleave(inbox.filter(isDue), key));
    }
  }

  /** Each node hears the senders in turn, starting from itself. A sender's own order holds. */
  private interleave(messages: NplMessage[], receiver: string): NplMessage[] {
    const { keys } = this;
    const distance = ({ sender }: NplMessage): number =>
      (keys.indexOf(sender) - keys.indexOf(receiver) + keys.length) % keys.length;
    return messages.toSorted((a, b) => distance(a) - distance(b));
  }
}

/** Lets one node run a ledger again by itself, hearing what a node heard the first time. */
export function replayPort(heard: readonly Heard[]): NplPort {
  const left = [...heard];
  let sends = 0;
  return {
    send: () => void sends++,
    wait(until, wake) {
      const end = left.findIndex(({ afterSends, sentAt }) => afterSends > sends || sentAt > until);
      const due = left.splice(0, end < 0 ? left.length : end);
      if (due.length > 0 || until < Infinity) wake(due);
      else wake(left.length > 0 ? left.splice(0, 1) : 'stuck');
    },
    leave: () => undefined,
  };
}
