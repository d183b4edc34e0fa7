import { createRequire } from 'node:module';
import type winston from 'winston';
import { LOG_LEVELS, type Config } from '../config/schema.js';
import { messageOf } from '../errors.js';
import type { Redactor } from '../secrets/redactor.js';

const BATCH_MS = 20;

type Fields = Record<string, unknown>;
type Level = Exclude<Config['logLevel'], 'silent'>;

export interface Logger {
  error(message: string, fields?: Fields): void;
  warn(message: string, fields?: Fields): void;
  info(message: string, fields?: Fields): void;
  debug(message: string, fields?: Fields): void;
  child(fields: Fields): Logger;
}

function toJson(entry: Fields): string {
  try {
    return JSON.stringify(entry);
  } catch (error) {
    const { time, level, message } = entry;
    return JSON.stringify({ time, level, message, fieldsDropped: messageOf(error) });
  }
}

/** JSON lines on stderr, through winston, which loads when the first line is written. */
export class LogWriter {
  private winston: winston.Logger | undefined;
  private pending = '';
  private readonly threshold: number;
  private clock = { at: 0, text: '' };

  constructor(
    level: Config['logLevel'],
    private readonly redactor: Redactor,
    private readonly output: (lines: string) => void = (lines) => process.stderr.write(lines),
  ) {
    this.threshold = LOG_LEVELS.indexOf(level);
  }

  logger(context: Fields = {}): Logger {
    const at = (level: Level): Logger[Level] =>
      LOG_LEVELS.indexOf(level) > this.threshold
        ? () => undefined
        : (message, fields) => {
            this.winston ??= this.createWinston();
            this.winston.log({ time: this.now(), level, message, ...context, ...fields });
          };
    return {
      error: at('error'),
      warn: at('warn'),
      info: at('info'),
      debug: at('debug'),
      child: (fields) => this.logger({ ...context, ...fields }),
    };
  }

  flush(): void {
    if (this.pending === '') return;
    this.output(this.redactor.message(this.pending));
    this.pending = '';
  }

  private now(): string {
    const at = Date.now();
    if (at !== this.clock.at) this.clock = { at, text: new Date(at).toISOString() };
    return this.clock.text;
  }

  // Writes to stderr block, so routine lines wait a moment to share one.
  private enqueue(entry: Fields): void {
    const isUrgent = entry.level === 'error' || entry.level === 'warn';
    if (this.pending === '' && !isUrgent) setTimeout(() => this.flush(), BATCH_MS);
    this.pending += `${toJson(entry)}\n`;
    if (isUrgent) this.flush();
  }

  private createWinston(): winston.Logger {
    const { createLogger, format, transports } = createRequire(import.meta.url)(
      'winston',
    ) as typeof winston;
    // The Console transport's own output goes to stdout, where it would corrupt stdio MCP.
    const stderr = new transports.Console({
      log: (entry: Fields, next) => {
        this.enqueue(entry);
        next();
      },
    });
    return createLogger({ level: 'debug', format: format((entry) => entry)(), transports: stderr });
  }
}
