import { createRequire } from 'node:module';
import type winston from 'winston';
import { LOG_LEVELS, type Config } from '../config/schema.js';

type Fields = Record<string, unknown>;
type Level = Exclude<Config['logLevel'], 'silent'>;

export interface Logger {
  error(message: string, fields?: Fields): void;
  warn(message: string, fields?: Fields): void;
  info(message: string, fields?: Fields): void;
  debug(message: string, fields?: Fields): void;
  child(fields: Fields): Logger;
}

type ToJson = (entry: Fields) => string;

function createWinston(output: (line: string) => void, toJson?: ToJson): winston.Logger {
  const { createLogger, format, transports } = createRequire(import.meta.url)(
    'winston',
  ) as typeof winston;
  // The Console transport's own output goes to stdout, where it would corrupt stdio MCP.
  const log = (entry: Record<symbol, string>, next: () => void): void => {
    output(`${entry[Symbol.for('message')]}\n`);
    next();
  };
  return createLogger({
    level: 'debug',
    format: toJson ? format.printf(toJson) : format.json({ deterministic: false }),
    transports: new transports.Console({ log }),
  });
}

/** JSON lines, through winston, which loads when the first line is written. */
export function createLogger(
  threshold: Config['logLevel'],
  output: (line: string) => void,
  /** By default one that takes any value, such as a BigInt or an object that holds itself. */
  toJson?: ToJson,
): Logger {
  let writer: winston.Logger | undefined;
  const withFields = (context: Fields): Logger => {
    const at = (level: Level): Logger[Level] =>
      LOG_LEVELS.indexOf(level) > LOG_LEVELS.indexOf(threshold)
        ? () => undefined
        : (message, fields) => {
            writer ??= createWinston(output, toJson);
            writer.log({ time: new Date().toISOString(), level, message, ...context, ...fields });
          };
    return {
      error: at('error'),
      warn: at('warn'),
      info: at('info'),
      debug: at('debug'),
      child: (fields) => withFields({ ...context, ...fields }),
    };
  };
  return withFields({});
}
