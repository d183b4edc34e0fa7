import { SourceMap, type SourceMapPayload } from 'node:module';
import path from 'node:path';
import { clip, decodeText } from '../../../core/index.js';
import { maskSecrets } from '../../../secrets/index.js';
import { isContractCode } from '../project/paths.js';
import type { Project } from '../project/project.js';
import type { Frame } from '../runtime/job.js';

const LINE_END = /\r\n?|\n/;
const COMMENT_LINE = /^\s*(?:\/\/|\/?\*|--)/;
const MAP_COMMENT = /^\/\/# sourceMappingURL=(?:data:[^,]*base64,(\S+)|(\S+))/m;
// The first and last lines of the contract library, where a bundle holds it.
const LIBRARY_START = /peerChangeset: "peer_changeset"/;
const LIBRARY_END = /POST_EXEC_SCRIPT_NAME: constants\d*\.POST_EXEC_SCRIPT_NAME/;

export interface Place {
  file: string;
  line: number;
  code?: string;
}

interface CodeFile {
  lines: string[];
  map?: SourceMap;
  isInLibrary(line: number): boolean;
}

const codeOf = (text: string | undefined): Pick<Place, 'code'> =>
  text === undefined ? {} : { code: clip(maskSecrets(text).trim(), 160) };

/** Turns places in the running code into places in the project's own source. */
export class Locator {
  private readonly files = new Map<string, CodeFile>();
  private readonly matches = new Map<RegExp, Place[]>();

  /** `restore` takes a frame of instrumented code back to the code as it was written. */
  constructor(
    private readonly project: Project,
    private readonly restore = (frame: Frame): Frame => frame,
  ) {}

  /** The innermost frame that is the contract's, and not a bundled library's. */
  locate(frames: readonly Frame[]): Place | undefined {
    for (const frame of frames) {
      const place = this.toSource(this.restore(frame));
      if (place) return place;
    }
    return undefined;
  }

  /** The lines of the contract that match. */
  search(pattern: RegExp): Place[] {
    const places =
      this.matches.get(pattern) ??
      [...this.project.files.keys()]
        .filter((file) => file === this.project.entry || isContractCode(file))
        .flatMap((file) =>
          this.open(file).lines.flatMap((text, index) => {
            const at = COMMENT_LINE.test(text) ? -1 : text.search(pattern);
            return (at >= 0 && this.toSource({ file, line: index + 1, column: at + 1 })) || [];
          }),
        );
    this.matches.set(pattern, places);
    return places;
  }

  private toSource({ file, line, column }: Frame): Place | undefined {
    const { lines, map, isInLibrary } = this.open(file);
    const shown = this.project.pathOf(file);
    if (!map)
      return isInLibrary(line) ? undefined : { file: shown, line, ...codeOf(lines[line - 1]) };

    const found = map.findEntry(line - 1, column - 1);
    if (
      !('originalSource' in found) ||
      /node_modules\/|webpack\/(?:runtime|bootstrap)/.test(found.originalSource)
    )
      return undefined;
    const { originalSource, originalLine } = found;
    const { sources, sourcesContent } = map.payload;
    const text = (sourcesContent as string[] | undefined)?.[sources.indexOf(originalSource)];
    const fromRoot = /^webpack:\/\/[^/]*\/(.*)/.exec(originalSource)?.[1];
    return {
      file: path.posix.join(fromRoot ? '' : path.posix.dirname(shown), fromRoot ?? originalSource),
      line: originalLine + 1,
      ...codeOf(text?.split(LINE_END)[originalLine]),
    };
  }

  private open(file: string): CodeFile {
    const known = this.files.get(file);
    if (known) return known;
    const text = decodeText(this.project.files.get(file)?.content ?? Buffer.of(), file, {
      lossy: true,
    });
    const lines = text.split(LINE_END);
    const start = lines.findIndex((line) => LIBRARY_START.test(line));
    const end = lines.findIndex((line) => LIBRARY_END.test(line));
    const isInLibrary = (line: number): boolean => start >= 0 && line > start && line <= end;
    const opened = { lines, map: this.readMap(file, text), isInLibrary };
    this.files.set(file, opened);
    return opened;
  }

  private readMap(file: string, text: string): SourceMap | undefined {
    const [, inline, name] = MAP_COMMENT.exec(text) ?? [];
    const beside = name ? path.posix.join(path.posix.dirname(file), name) : `${file}.map`;
    const json = inline ? Buffer.from(inline, 'base64') : this.project.files.get(beside)?.content;
    try {
      return json && new SourceMap(JSON.parse(json.toString()) as SourceMapPayload);
    } catch {
      return undefined;
    }
  }
}
