import type { Rule } from '../rule.js';
import { ctxNotPassed } from './ctx-not-passed.js';
import { duplicateOnMessage } from './duplicate-on-message.js';
import { fsOutsideState } from './fs-outside-state.js';
import { ignoresCtx } from './ignores-ctx.js';
import { initWithoutContract } from './init-without-contract.js';
import { inputsNotRead } from './inputs-not-read.js';
import { lclInReadRequest } from './lcl-in-read-request.js';
import { missingAwaitRead } from './missing-await-read.js';
import { missingAwaitSend } from './missing-await-send.js';
import { missingInit } from './missing-init.js';
import { moduleVariableStorage } from './module-variable-storage.js';
import { noUserReply } from './no-user-reply.js';
import { nonAsyncContract } from './non-async-contract.js';
import { nplInReadRequest } from './npl-in-read-request.js';
import { nplWithoutForceTerminate } from './npl-without-force-terminate.js';
import { timeNotLclSeqNo } from './time-not-lclseqno.js';
import { unguardedInput } from './unguarded-input.js';
import { unknownCtxMember } from './unknown-ctx-member.js';
import { usersNotListed } from './users-not-listed.js';
import { writeInReadRequest } from './write-in-read-request.js';

export const apiRules: readonly Rule[] = [
  ctxNotPassed,
  duplicateOnMessage,
  fsOutsideState,
  ignoresCtx,
  initWithoutContract,
  inputsNotRead,
  lclInReadRequest,
  missingAwaitRead,
  missingAwaitSend,
  missingInit,
  moduleVariableStorage,
  noUserReply,
  nonAsyncContract,
  nplInReadRequest,
  nplWithoutForceTerminate,
  timeNotLclSeqNo,
  unguardedInput,
  unknownCtxMember,
  usersNotListed,
  writeInReadRequest,
];
