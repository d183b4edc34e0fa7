const MIB = 1024 * 1024;

export const MAX_NODES = 16;
export const MAX_USERS = 64;
export const MAX_INPUTS_PER_ROUND = 1000;
export const MAX_LEDGERS = 2000;
export const MAX_FILES = 20_000;
/** State and private files of one node. They are held in memory, to compare and to restore. */
export const MAX_FOLDER_BYTES = 256 * MIB;
/** Outputs, NPL messages and logs of one process, together. */
export const MAX_OUTPUT_BYTES = 16 * MIB;
export const MAX_LOG_CHARS = 16_384;
export const MAX_SEARCH_SECONDS = 86_400;

export const DEFAULT_SEARCH_SECONDS = 20;
export const DEFAULT_TIMEOUT_MS = 10_000;
export const DEFAULT_MEMORY_MB = 512;
