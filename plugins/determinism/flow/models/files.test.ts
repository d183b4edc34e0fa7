import { testFlows } from '../test-support/verdicts.js';

const PATH = "const path = require('path');";

testFlows('writes', 'high wall-clock-time', {
  diverges: {
    'a descriptor': "fs.writeSync(fs.openSync('a', 'w'), `${Date.now()}`);",
    'a handle': "await (await fs.promises.open('a', 'w')).writeFile(`${Date.now()}`);",
    'a stream': "fs.createWriteStream('a').end(`${Date.now()}`);",
    'a pipe': "require('stream').Readable.from([`${Date.now()}`]).pipe(fs.createWriteStream('a'));",
    'a console on a file': "new console.Console(fs.createWriteStream('a.log')).log(Date.now());",
    "a logger's file in state":
      "const w = require('winston'); w.createLogger({ transports: [new w.transports.File({ filename: 'a.log' })] }).info(Date.now());",
    'a name that stays after a copy':
      "const name = `${Date.now()}`; fs.writeFileSync(name, 'a'); fs.copyFileSync(name, 'a');",
    'the config file': "fs.writeFileSync('../patch.cfg', `${Date.now()}`);",
    'a way out and back in': "fs.writeFileSync('../state/a', `${Date.now()}`);",
    'a path that may be either': "fs.writeFileSync(msg.a ? '../a' : 'a', `${Date.now()}`);",
    'beside the code': `${PATH} fs.writeFileSync(path.join(__dirname, 'a'), \`\${Date.now()}\`);`,
  },
  agrees: {
    'above the code': `${PATH} fs.writeFileSync(path.resolve(__dirname, '..', 'a'), \`\${Date.now()}\`);`,
    'above the working directory':
      'fs.writeFileSync(`${process.cwd()}/../${msg.name}.log`, `${Date.now()}`);',
    'a temporary folder': `${PATH} fs.writeFileSync(path.join(require('os').tmpdir(), 'a'), \`\${Date.now()}\`);`,
    'a private stream': "fs.createWriteStream('../a.log', { flags: 'a' }).write(`${Date.now()}`);",
    'standard error':
      'fs.writeSync(2, `${Date.now()}`); fs.writeSync(process.stderr.fd, `${Date.now()}`);',
    'a logger': "require('pino')().child({ at: Date.now() }).info(Date.now());",
    "a logger's private file":
      "const w = require('winston'); w.createLogger({ transports: [new w.transports.File({ filename: '../a.log' })] }).info(Date.now());",
    'the temporary name of an atomic write':
      "const name = `a.${Date.now()}`; fs.writeFileSync(name, 'a'); fs.renameSync(name, 'a');",
    'the times of a file': "fs.utimesSync('a', new Date(), new Date());",
    'the list of peers': 'await ctx.updatePeers([`h:${Date.now()}`], []);',
  },
});

testFlows('reads', 'high filesystem', {
  diverges: {
    'a copy into state': "fs.copyFileSync('../a', 'a');",
    'whether a read fails': "try { fs.accessSync('../a'); save(1); } catch {}",
    'whether a promised read fails':
      "save(await fs.promises.access('../a').then(() => 1, () => 0));",
    'a callback': "fs.readFile('/etc/hostname', (error, text) => save(text));",
    'a listing': "save(fs.readdirSync('..'));",
    'a descriptor':
      "const b = Buffer.alloc(8); fs.readSync(fs.openSync('/dev/urandom'), b); save(b);",
  },
  agrees: {
    'a name from a user': 'save(fs.readFileSync(`files/${msg.name}`));',
    'a size': "save(fs.statSync('a').size);",
    'a private read that is logged':
      "try { console.log(fs.readFileSync('../a')); } catch {} save(1);",
  },
});

testFlows('where the contract is installed', 'high install-path', {
  diverges: {
    'a resolved path': `${PATH} save(path.resolve('a'));`,
    'an error that is printed': "save(require('util').inspect(new Error('a')));",
    "a module's name": 'save(module.filename);',
    "an error's message":
      'try { fs.readFileSync(`${__dirname}/a`); } catch (error) { save(error.message); }',
  },
  agrees: {
    "an error's code":
      'try { fs.readFileSync(`${__dirname}/a`); } catch (error) { save(error.code); }',
    'a base name': `${PATH} save(path.basename(__filename));`,
    'a relative path': `${PATH} save(path.relative(process.cwd(), path.resolve('a')));`,
    'a listing': 'save(fs.readdirSync(__dirname));',
    'a check that a path stays inside': `${PATH} const file = path.resolve(msg.name); if (file.startsWith(process.cwd())) save(1);`,
  },
});

testFlows('objects that are sent whole', 'high node-identity', {
  diverges: { 'the UNL': 'await user.send(ctx.unl.list());', 'a copy of ctx': 'save({ ...ctx });' },
  agrees: { 'the users': 'save(ctx.users.list());', 'ctx in a log': 'console.log(ctx); save(1);' },
});

testFlows('a file that may or may not be private', 'medium filesystem', {
  diverges: {
    'a read': "save(fs.readFileSync(msg.path || '../a'));",
    'a required file, unless a bundler takes it in': "save(require('../operator.json'));",
  },
  agrees: { "the package's manifest": "save(require('../package.json').version);" },
});

testFlows('a write that may or may not be private', 'medium wall-clock-time', {
  diverges: { 'a path from a user': "fs.writeFileSync(msg.path || '../a', `${Date.now()}`);" },
  agrees: { 'a setting': "fs.writeFileSync(process.env.LOG || '../a', `${Date.now()}`);" },
});
