import type { IncomingMessage, ServerResponse } from 'node:http';
import { describeIssues, z } from '../../core/index.js';
import { Refusal } from '../../transports/index.js';
import type { ChatCode } from '../errors.js';
import type { Services } from '../conversation/conversation.js';
import type { SessionView, Wallet } from '../protocol.js';
import type { Session, Sessions } from './session.js';
import { createChallenge, verifyChallenge } from './sign-in.js';

const MAX_MESSAGE_LENGTH = 8000;

export interface Access {
  allowsGuests: boolean;
  /** Lower case. If empty, any account may sign in. */
  accounts: readonly string[];
}

export interface Exchange {
  request: IncomingMessage;
  response: ServerResponse;
  session: Session;
  sessions: Sessions;
  services: Services;
  access: Access;
  /** Aborts when the page goes away. */
  signal: AbortSignal;
}

export interface Route {
  /** Needed to sign in, so open to everyone. */
  isPublic?: boolean;
  /** Answers with the transcript's events as they happen, one JSON line each. */
  isTurn?: boolean;
  handle(body: unknown, exchange: Exchange): unknown;
}

function route<Schema extends z.ZodType>(
  schema: Schema,
  handle: (body: z.output<Schema>, exchange: Exchange) => unknown,
  options: Omit<Route, 'handle'> = {},
): Route {
  return {
    ...options,
    handle(body, exchange) {
      const { data, error } = schema.safeParse(body);
      if (error) throw new Refusal(400, 'INVALID_REQUEST', describeIssues(error, body));
      return handle(data, exchange);
    },
  };
}

const nothing = z.object({});
const wallet = z.object({
  account: z.string().regex(/^0x[\da-f]{40}$/i),
  chainId: z.int().positive(),
});
const toolCall = z.object({
  name: z.string(),
  args: z.record(z.string(), z.unknown()),
  subject: z.string().max(300).optional(),
});
const cardId = z.object({ id: z.string() });

function view({ session, services, access }: Exchange): SessionView {
  const { cards, transcript } = session.conversation;
  cards.open();
  return {
    engine: services.engine.info,
    allowsGuests: access.allowsGuests,
    wallet: session.wallet,
    networks: [...services.networks],
    entries: session.wallet || access.allowsGuests ? transcript.entries : [],
  };
}

/** Follows the wallet's chain. Another account has signed nothing, so it ends the sign-in. */
function follow(session: Session, { account, chainId }: Wallet): void {
  const signedIn = session.wallet?.account;
  session.setWallet(
    signedIn?.toLowerCase() === account.toLowerCase() ? { account: signedIn, chainId } : undefined,
  );
}

const PUBLIC = { isPublic: true };

export const ROUTES = new Map<string, Route>(
  Object.entries({
    '/api/session': route(nothing, (_, exchange) => view(exchange), PUBLIC),
    '/api/challenge': route(
      wallet,
      (body, { session, request, access }) => {
        if (access.accounts.length > 0 && !access.accounts.includes(body.account.toLowerCase())) {
          const hint = 'Whoever runs the server can add it with --allow-account.';
          throw new Refusal(403, 'FORBIDDEN', `${body.account} may not use this server.`, hint);
        }
        session.challenge = createChallenge(String(request.headers.origin), body);
        return { message: session.challenge.message };
      },
      PUBLIC,
    ),
    '/api/sign-in': route(
      z.object({ signature: z.string().max(1000) }),
      async ({ signature }, exchange) => {
        const { session, sessions, request, response } = exchange;
        const { challenge } = session;
        session.challenge = undefined;
        session.setWallet(await verifyChallenge(challenge, signature));
        sessions.renew(session, request, response);
        return view(exchange);
      },
      PUBLIC,
    ),
    '/api/sign-out': route(
      nothing,
      (_, exchange) => {
        exchange.session.signOut();
        return view(exchange);
      },
      PUBLIC,
    ),
    '/api/wallet': route(wallet, (body, exchange) => {
      follow(exchange.session, body);
      return view(exchange);
    }),
    '/api/restart': route(nothing, (_, exchange) => {
      exchange.session.restart();
      return view(exchange);
    }),
    '/api/message': route(
      z.object({ text: z.string().trim().min(1).max(MAX_MESSAGE_LENGTH) }),
      ({ text }, { session, signal }) => session.conversation.send(text, signal),
      { isTurn: true },
    ),
    '/api/run': route(
      z.object({ label: z.string().min(1).max(300), calls: z.array(toolCall).min(1).max(4) }),
      ({ label, calls }, { session, signal }) => session.conversation.run(label, calls, signal),
      { isTurn: true },
    ),
    '/api/query': route(toolCall, (call, { session, signal }) =>
      session.conversation.query(call, signal),
    ),
    '/api/card/confirm': route(cardId.extend({ wallet }), (body, { session }) => {
      follow(session, body.wallet);
      if (!session.wallet)
        throw new Refusal<ChatCode>(
          401,
          'SIGN_IN_REQUIRED',
          'The account has changed.',
          'Sign in again.',
        );
      return { transaction: session.conversation.cards.release(body.id, session.wallet) };
    }),
    '/api/card/cancel': route(cardId, ({ id }, exchange) => {
      exchange.session.conversation.cards.close('cancelled', (_, each) => each === id);
      return view(exchange);
    }),
    '/api/card/settle': route(
      cardId.extend({
        hash: z
          .string()
          .regex(/^0x[\da-f]{64}$/i)
          .optional(),
      }),
      ({ id, hash }, exchange) => {
        exchange.session.conversation.settleCard(id, hash);
        return view(exchange);
      },
    ),
  }),
);
