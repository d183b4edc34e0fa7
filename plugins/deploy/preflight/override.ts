import { findNodeAtLocation, parseTree, printParseErrorCode, type ParseError } from 'jsonc-parser';
import { clip, type z } from '../../../core/index.js';
import {
  homeOf,
  OVERRIDE_FILE as NAME,
  overrideSchema,
  placeAt,
  wholeFile,
  type Finding,
  type Place,
} from '../../hotpocket/index.js';
import { inState, stateFiles, textOf, type Upload } from './project.js';

const MAX_CHARACTERS = 100_000;
const MAX_OPENING_BRACKETS = 200;
const EXAMPLE = '{"contract":{"bin_path":"/usr/bin/node","bin_args":"index.js"}}';

export interface Override {
  config: object;
  contract: {
    bin_path?: unknown;
    bin_args?: unknown;
    consensus?: { threshold?: unknown; roundtime?: unknown } | null;
  };
  placeOf(path: readonly PropertyKey[]): Place;
}

interface Reading {
  override?: Override;
  findings: Finding[];
}

function missing(project: Upload, hasPlan: boolean): Finding {
  const elsewhere = [...project.files.keys()].find((file) => /hp\.cfg\.override/i.test(file));
  return {
    ...wholeFile(inState(project, NAME)),
    rule: 'override-missing',
    severity: hasPlan || stateFiles(project).length > 0 ? 'high' : 'low',
    why:
      `The folder that is deployed has no ${NAME}, so nothing sets bin_path and bin_args.` +
      (elsewhere ? ` ${clip(elsewhere)} is not read from where it is.` : ''),
    fix: `Save ${EXAMPLE} as ${inState(project, NAME)}.`,
  };
}

const malformed = (place: Place, problem: string): Finding => ({
  ...place,
  rule: 'override-malformed',
  severity: 'high',
  why: `${NAME} ${problem}, so none of its settings can be applied.`,
  fix: `Write one JSON object, with no comments or trailing commas, such as ${EXAMPLE}.`,
});

function describeIssue(issue: z.core.$ZodIssue, { placeOf }: Override): Finding[] {
  const nameOf = (path: PropertyKey[]): string => clip(path.join('.'));
  if (issue.code !== 'unrecognized_keys') {
    return [
      {
        ...placeOf(issue.path),
        rule: 'override-malformed',
        severity: 'high',
        why: `${nameOf(issue.path)} has a value that HotPocket does not take (${issue.message}).`,
        fix: 'Correct the value, or remove it to get the default.',
      },
    ];
  }
  return issue.keys.map((key) => {
    const home = homeOf(key);
    return {
      ...placeOf([...issue.path, key]),
      rule: 'override-unknown-setting',
      severity: home ? 'high' : 'medium',
      why: `HotPocket ignores ${nameOf([...issue.path, key])}, and says nothing.`,
      fix: home ? `Set ${home} instead.` : 'Correct its spelling, or remove it.',
    };
  });
}

const byteOrderMark = (file: string): Finding => ({
  ...wholeFile(file),
  rule: 'override-byte-order-mark',
  severity: 'medium',
  why: 'The file starts with a byte order mark, which evdevkit cannot parse.',
  fix: 'Save it as UTF-8 without a BOM.',
});

export function readOverride(project: Upload, hasPlan: boolean): Reading {
  const file = inState(project, NAME);
  const text = textOf(project, file);
  if (text === undefined) return { findings: [missing(project, hasPlan)] };
  // The parser recurses, and a real override has a dozen brackets.
  if (text.length > MAX_CHARACTERS || text.split(/[[{]/).length > MAX_OPENING_BRACKETS) {
    return { findings: [malformed(wholeFile(file), 'is far too large for a config')] };
  }

  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { disallowComments: true });
  const [error] = errors;
  if (error) {
    const place = placeAt(file, text, error.offset, printParseErrorCode(error.error));
    return { findings: [malformed(place, 'is not valid JSON')] };
  }
  if (tree?.type !== 'object')
    return { findings: [malformed(wholeFile(file), 'is not an object')] };

  const config = JSON.parse(text) as { contract?: object };
  const override: Override = {
    config,
    contract: { ...config.contract },
    placeOf(path) {
      const node = findNodeAtLocation(tree, [...path] as (string | number)[]);
      return node ? placeAt(file, text, node.offset, clip(path.join('.'))) : wholeFile(file);
    },
  };
  const issues = overrideSchema.safeParse(config).error?.issues ?? [];
  const findings = issues.flatMap((issue) => describeIssue(issue, override));
  if (text !== project.files.get(file)) findings.push(byteOrderMark(file));
  return { override, findings };
}
