import type { Node } from '@babel/types';
import { CLEAN, without, withStep, type Taint } from '../domain/taint.js';
import type { Cell, Inbox, Thing } from '../domain/thing.js';
import { NOTHING, type Meaning, type Value } from '../domain/value.js';
import { callValue } from '../language/calls.js';
import { repeat } from '../language/loops.js';
import type { Machine } from '../machine.js';
import { callOf } from '../models/model.js';
import { hasSeveralExits, isClearedInSeveralCases } from './exits.js';
import { OwnVotes } from './own-votes.js';

/** How many nodes the code has made sure of hearing from. */
type Heard = 'everyone' | 'some' | undefined;

const isOfUnl = (meaning: Meaning | undefined): boolean =>
  meaning === 'everyone' || meaning === 'others' || meaning === 'quorum';

/**
 * NPL messages are the same on every node, and arrive in another order on each. What a handler
 * collects is agreed once every node is heard, and its order never is.
 */
export class Npl implements Inbox {
  private handlerStart = -1;
  private isPolling = false;
  private isTicking = false;
  private heard: Heard;
  private skipsItself = false;
  private arrival: Taint = CLEAN;
  /** The source that stands for messages which have not arrived. */
  private lateness: Taint = CLEAN;
  /** What decides which messages are in, unless the last wait was sure to hear them all. */
  unheard: Taint = CLEAN;
  /** The cells that handlers change. */
  private readonly collected = new Set<Cell>();

  readonly ownVotes: OwnVotes;
  /** How many times the code has finished waiting for messages. */
  waitsEnded = 0;

  constructor(private readonly m: Machine) {
    this.ownVotes = new OwnVotes(m);
  }

  get isHandling(): boolean {
    return this.handlerStart >= 0;
  }

  get isListening(): boolean {
    return this.arrival.length > 0 || this.lateness.length > 0;
  }

  get isWaiting(): boolean {
    return this.isHandling || this.isPolling || this.isTicking;
  }

  /** A node of the UNL, as the sender of a message. */
  sender(site: Node): Value {
    const node = this.m.instance('node', site);
    node.define('publicKey', this.m.external('node.publicKey').value.withMeaning('sender'));
    return node.value;
  }

  onMessage(handler: Value, node: Node): void {
    const { m } = this;
    const arrival = m.origins.hazard('npl-arrival', node, 'The order of NPL messages');
    this.arrival = arrival;
    this.unheard = this.lateness = m.origins.hazard(
      'npl-timeout',
      node,
      'The NPL messages heard in time',
    );
    m.scheduler.listen(() => {
      const { handlerStart, heard } = this;
      const { current } = m.scheduler;
      // Messages belong to no task: their order is judged here, and not as a race.
      m.scheduler.current = undefined;
      this.handlerStart = m.store.tick();
      repeat(m, arrival, () => {
        this.heard = undefined;
        callValue(m, handler, callOf(node, [this.sender(node), m.data(node)]));
      });
      m.scheduler.current = current;
      this.handlerStart = handlerStart;
      this.heard = heard;
    });
  }

  /** Runs a loop that may be waiting for messages, as `while (votes.length < n) await …` does. */
  polling(node: Node, loop: () => void): void {
    if (this.isHandling || !this.isListening) return loop();
    const { isPolling, heard, waitsEnded, m } = this;
    const start = m.store.tick();
    this.isPolling = true;
    this.heard = undefined;
    loop();
    this.isPolling = isPolling;
    const watches = this.heard ?? [...this.collected].some(({ readAt }) => readAt > start);
    if (watches && m.scheduler.lastWait > start && this.waitsEnded === waitsEnded) {
      if (this.heard === 'some') this.spoil();
      this.noteWaitEnded(hasSeveralExits(node) ? this.cutShortAt(node) : CLEAN);
    }
    this.heard = heard;
  }

  /** Runs the callback of an interval, which may be looking whether all messages are in. */
  ticking(callback: Value, tick: () => void): void {
    const { isTicking, heard } = this;
    this.isTicking =
      this.isListening && !isClearedInSeveralCases(callback.things[0]?.closure?.node);
    this.heard = undefined;
    tick();
    this.isTicking = isTicking;
    this.heard = heard;
  }

  /** Whether the running code is a handler or an interval that has found every node's message. */
  get seesEveryone(): boolean {
    return (this.isHandling || this.isTicking) && this.heard === 'everyone';
  }

  observe(value: Value): Value {
    const isLooking = this.isHandling || this.seesEveryone;
    // A loop that is still waiting reads only what earlier waits have left.
    return isLooking || (this.isPolling && this.unheard === this.lateness)
      ? value
      : value.tainted(this.unheard);
  }

  /** The taint of a wait that may end at this timer or loop, with messages still missing. */
  cutShortAt(node: Node): Taint {
    return withStep(this.lateness, node, 'the wait ends here, whoever has been heard');
  }

  /** The value without the doubt of messages that were missing before a wait which heard them all. */
  forgive(taint: Taint): Taint {
    return without(taint, (origin) => origin === this.lateness[0]?.origin);
  }

  noteWaitEnded(unheard: Taint): void {
    this.unheard = unheard;
    this.waitsEnded++;
    this.ownVotes.settle();
  }

  /** Learns from a comparison whether the code waits for every node, or picks one element. */
  compare(left: Value, right: Value, isEquality: boolean, hasFixedSide = false): void {
    const { disorder } = this.m;
    if (!disorder && !this.isPolling && !this.isTicking) return;
    const meanings = [left.meaning, right.meaning];
    const isLiteral = meanings.includes('literal');
    if (meanings.includes('remaining')) return this.hearEveryone();
    if (meanings.includes('progress') && this.isWaiting) {
      const isAllOthers = this.skipsItself && meanings.includes('others');
      if (
        !isAllOthers &&
        (isLiteral || meanings.some((each) => each === 'quorum' || each === 'others'))
      )
        this.heard ??= 'some';
      else this.hearEveryone();
      return;
    }
    if (!disorder) return;
    this.skipsItself ||= meanings.includes('sender') && (left.isTainted || right.isTainted);
    const picksSender = meanings.includes('sender') && !left.isTainted && !right.isTainted;
    const picksOne = isEquality ? picksSender || meanings.some(isOfUnl) : !hasFixedSide;
    disorder.picksSender ||= isEquality && picksSender;
    // A count is compared with the index of a loop too, which picks nothing.
    disorder.isDecided ||= picksOne && !meanings.includes('progress');
  }

  hearEveryone(): void {
    if (!this.isWaiting) return;
    this.heard = 'everyone';
    if (this.m.disorder) this.m.disorder.isDecided = true;
  }

  /** A promise is resolved. In a handler that has not heard everyone, the first to arrive win. */
  endWait(value: Value, node: Node): Value {
    const { disorder } = this.m;
    const isOfOneMessage = value.meaning === 'sender';
    if (!disorder || (this.heard === 'everyone' && !isOfOneMessage)) return value;
    if (this.heard === 'everyone') return value.tainted(disorder.taint);
    if (disorder.isDecided && this.heard !== 'some') return value;
    if (this.isHandling) this.spoil();
    if (value.isExact) return value;
    return value.tainted(withStep(disorder.taint, node, 'decides which messages are counted'));
  }

  /** The new value of a counter. One that a handler raises by one counts messages. */
  counted(cell: Cell, value: Value, node: Node): Value {
    const step = node.type === 'AssignmentExpression' ? node.right : undefined;
    const isByOne = !step || step.type === 'NumericLiteral' || step.type === 'BinaryExpression';
    const counts = cell.birth < this.handlerStart && isByOne && value.meaning !== 'remaining';
    return counts ? value.withMeaning('progress') : value;
  }

  noteWrite(cell: Cell): void {
    if (cell.birth < this.handlerStart) this.collect(cell);
  }

  /**
   * Runs a loop over a list. Once a handler has heard everyone, the order of the UNL replaces that
   * of arrival.
   */
  walking({ things }: Value, loop: () => void): void {
    const { disorder } = this.m;
    const isOverUnl = this.heard === 'everyone' && things[0]?.name === 'ctx.unl.list()';
    if (this.isHandling && isOverUnl) this.m.disorder = undefined;
    loop();
    this.m.disorder = disorder;
  }

  /** A collection changes. Gives what decides that, if it takes only the first few messages. */
  noteMember(thing: Thing): Taint {
    if (this.isListening) this.ownVotes.noteMember(thing, thing.birth < this.handlerStart);
    if (thing.birth >= this.handlerStart && !(this.isHandling && thing.isMany)) return CLEAN;
    const isCountdown = thing.sizeMeaning === 'everyone' || thing.sizeMeaning === 'remaining';
    thing.sizeMeaning = isCountdown ? 'remaining' : 'progress';
    this.collect(thing.keys);
    this.collect(thing.rest);
    return this.heard === 'some' ? this.arrival : CLEAN;
  }

  private collect(cell: Cell): void {
    this.collected.add(cell);
    cell.inbox = this;
  }

  /** The wait ends early, so each node has collected other messages. */
  private spoil(): void {
    const partial = NOTHING.tainted(this.arrival);
    for (const cell of this.collected) {
      if (!cell.value.isExact) this.m.store.add(cell, partial);
    }
  }
}
