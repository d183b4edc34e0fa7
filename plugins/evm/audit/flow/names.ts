import { wordsIn } from '../syntax.js';

// Where the code itself cannot tell, as when a definition is not at hand, its names are read.

/** In a UUPS proxy's code, all that stands between a caller and an upgrade. */
export const UPGRADE_HOOK = '_authorizeUpgrade';

const matcher =
  (pattern: RegExp) =>
  (name: string): boolean =>
    pattern.test(wordsIn(name));

export const soundsLikeAccessModifier = matcher(
  /^only (?!initializing|proxy)|\b(auth|authorized|restricted|owner|admin|role|governance)\b/,
);
export const soundsLikeAccessCheck = matcher(
  /^only |^(check|require|enforce|assert|ensure) .*\b(owner|admin|role|auth\w*|access|caller|call)\b|^authorize\b/,
);
export const soundsLikeCheck = matcher(/^(check|require|enforce|assert|ensure)\b/);
export const soundsLikePermission = matcher(
  /^(is|has|can) (\w+ )*(owner|admin|role|authorized|call|approved)\b/,
);
export const soundsLikeProof = matcher(/^(verify|verify calldata|is valid signature( now)?)$/);
export const soundsLikeLock = matcher(/reentran|\b(lock|mutex)\b/);
export const soundsLikeInitializer = matcher(/^(re)?initializer$/);
export const soundsLikeView = matcher(
  /^(get|is|has|can|preview|latest)\b|\bof$|^(allowance|decimals|total supply|owner|name|symbol|supports interface)$/,
);
export const soundsLikeChance = matcher(
  /\b(rand|random\w*|rng|seed|entropy|lucky|dice|roll|flip|winner|winning|answer|secret)\b/,
);
export const soundsLikeDuration = matcher(
  /\b(second|minute|hour|day|week|month|year|period|duration|interval|epoch|window|cycle)s?\b/,
);
export const soundsLikeRole = matcher(
  /\b(owner|admin|administrator|governor|governance|gov|guardian|operator|manager|controller|minter|pauser|signer|authority|authorized|role|ward|whitelist(ed)?|allowlist(ed)?|blacklist(ed)?|blocklist(ed)?)s?\b/,
);
export const soundsLikeSetting = (name: string): boolean =>
  !/^(last|total|current|highest|previous)\b/.test(wordsIn(name)) &&
  /\b(implementation|logic|treasury|oracle|feed|router|beneficiary|wallet|vault|fee|tax|price|rate|paused|cap|threshold|merkle root|base uri|max supply)s?\b/.test(
    wordsIn(name),
  );
export const soundsLikeBurn = matcher(/^burn\b/);
export const soundsLikeMint = matcher(/\b(mint|issue)\b/);
