// Makes the MCPB file: the built package and its required dependencies, for every desktop system.
import { execSync } from 'node:child_process';
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { version as esbuildVersion } from 'esbuild';
import { zipSync } from 'fflate';
import { createServer } from '../dist/index.js';

process.chdir(path.resolve(import.meta.dirname, '..'));
const { name, version, keywords, license } = JSON.parse(readFileSync('package.json', 'utf8'));
const { title, description } = JSON.parse(readFileSync('server.json', 'utf8'));

const SYSTEMS = ['darwin', 'win32', 'linux'];
const PROCESSORS = ['x64', 'arm64'];
const UNIX = 3;

const run = (command, cwd) => execSync(command, { cwd, stdio: ['ignore', 'pipe', 'inherit'] });

async function manifest() {
  const server = createServer({ plugins: ['simulator'], env: {} });
  const tools = await server.listTools().finally(() => server.close());
  const args = ['--plugin', 'simulator', '--allow-dir', '${user_config.folder}'];
  return {
    manifest_version: '0.3',
    ...{ name, display_name: title, version, description, keywords, license },
    long_description:
      `${description} The simulator and the fuzzer run the project's code on this machine, ` +
      'so use them only on code that you trust. No tool holds a key, signs or spends.',
    author: { name: `The ${name} authors` },
    server: {
      type: 'node',
      entry_point: 'dist/bin.js',
      mcp_config: { command: 'node', args: ['${__dirname}/dist/bin.js', ...args] },
    },
    tools: tools.map((tool) => ({ name: tool.name, description: tool.description })),
    compatibility: { platforms: SYSTEMS, runtimes: { node: '>=20.0.0' } },
    user_config: {
      folder: {
        type: 'directory',
        title: 'Projects folder',
        description: 'The tools may read and write in this folder.',
        default: '${HOME}/evernode-projects',
        required: true,
      },
    },
  };
}

function stagePackage(stage) {
  const [{ files }] = JSON.parse(run('npm pack --dry-run --json --ignore-scripts'));
  for (const file of [...files.map((each) => each.path), 'package-lock.json'])
    cpSync(file, path.join(stage, file));
  run('npm ci --omit=dev --omit=optional --ignore-scripts --no-audit --no-bin-links', stage);
  rmSync(path.join(stage, 'package-lock.json'));
}

/** esbuild is the one native dependency, and npm would install it for this system alone. */
function stageEsbuild(stage, scratch) {
  const builds = SYSTEMS.flatMap((system) =>
    PROCESSORS.map((processor) => `@esbuild/${system}-${processor}@${esbuildVersion}`),
  );
  run(`npm install --prefix . --force --ignore-scripts --no-audit ${builds.join(' ')}`, scratch);
  const [from, to] = [scratch, stage].map((each) => path.join(each, 'node_modules/@esbuild'));
  cpSync(from, to, { recursive: true });
}

/** Not by `mcpb pack`, which drops files that templates ship, such as tsconfig.json and *.d.ts. */
function zip(stage) {
  const entries = readdirSync(stage, { recursive: true }).flatMap((file) => {
    const location = path.join(stage, file);
    const stats = statSync(location);
    if (!stats.isFile() || /^node_modules.*\.map$/.test(file)) return [];
    const mode = file.includes('@esbuild') ? 0o100755 : stats.mode;
    const options = { os: UNIX, attrs: mode << 16 };
    return [[file.replaceAll(path.sep, '/'), [readFileSync(location), options]]];
  });
  return zipSync(Object.fromEntries(entries));
}

const [stage, scratch] = [0, 1].map(() => mkdtempSync(path.join(tmpdir(), 'evernode-mcpb-')));
try {
  const manifestFile = path.join(stage, 'manifest.json');
  writeFileSync(manifestFile, JSON.stringify(await manifest(), null, 2));
  run(`npm exec --no -- mcpb validate "${manifestFile}"`);
  stagePackage(stage);
  stageEsbuild(stage, scratch);
  run('node dist/bin.js --plugin simulator --smoke', stage);
  const file = `${name}-${version}.mcpb`;
  writeFileSync(file, zip(stage));
  console.log(`Wrote ${file}, ${(statSync(file).size / 2 ** 20).toFixed(0)} MiB.`);
} finally {
  for (const folder of [stage, scratch]) rmSync(folder, { recursive: true, force: true });
}
