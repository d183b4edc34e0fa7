import { createRequire } from 'node:module';
import { Writable } from 'node:stream';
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

function createWinston(output: (line: string) => void): winston.Logger {
  const { createLogger, format, transports } = createRequire(import.meta.url)(
    'winston',
  ) as typeof winston;
  const stream = new Writable({
    decodeStrings: false,
    write(line: string, _encoding, done) {
      output(line);
      done();
    },
  });
  return createLogger({
    level: 'debug',
    format: format.json({ deterministic: false }),
    transports: new transports.Stream({ stream, eol: '\n' }),
  });
}

/** JSON lines, through winston, which loads when the first line is written. */
export function createLogger(
  threshold: Config['logLevel'],
  output: (line: string) => void,
): Logger {
  let writer: winston.Logger | undefined;
  const withFields = (context: Fields): Logger => {
    const at = (level: Level): Logger[Level] =>
      LOG_LEVELS.indexOf(level) > LOG_LEVELS.indexOf(threshold)
        ? () => undefined
        : (message, fields) => {
            writer ??= createWinston(output);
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
