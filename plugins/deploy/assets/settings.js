// Writes the configs of a deployment from its records. The steps run it on one line, with node -e.
const fs = require('fs');

const [joinsNodes, folder, script, stage] = process.argv.slice(1);
const text = (file) => fs.readFileSync(file, 'utf8').trim();
const rows = (name) =>
  text(`${folder}/${name}`)
    .split('\n')
    .filter(Boolean)
    .map((line) => line.split(' '));
const save = (name, content) => fs.writeFileSync(`${folder}/${name}`, content);
const fail = (message) => {
  console.error(message);
  process.exit(1);
};
const config = (file) => {
  try {
    return { ...JSON.parse(text(file)) };
  } catch (error) {
    return fail(`Cannot use ${file}: ${error.message}`);
  }
};

if (!fs.existsSync(`dist/${script}`)) fail(`The build wrote no dist/${script}.`);
const override = config('dist/hp.cfg.override');
const initFile = process.env.EV_HP_INIT_CFG_PATH || 'hp.cfg.init';
const init = fs.existsSync(initFile) || process.env.EV_HP_INIT_CFG_PATH ? config(initFile) : {};

const hosts = rows('hosts').flat();
const members = rows('nodes').filter(([host]) => hosts.includes(host));
if (stage && members.length < hosts.length) fail('Not every host is leased yet.');
if (stage && members.flat().includes('?'))
  fail(`A host gave a value that is not plain: ${folder}/nodes`);
const keys = members.map((node) => node[2]);
const peers = hosts.length > 1 ? members.map((node) => `${node[3]}:${node[5]}`) : [];

// A node that is not a voter yet hears the others only in public mode.
const usual = new RegExp(joinsNodes).test(text(`dist/${script}`)) ? 'public' : 'private';
const modeOf = (section, fallback) =>
  override.contract?.[section]?.mode ?? init.contract?.[section]?.mode ?? fallback;
const withNodes = ({ contract, mesh, ...rest }, mode, unl, known_peers) => ({
  ...rest,
  contract: {
    ...contract,
    consensus: { ...contract?.consensus, mode },
    npl: { mode: modeOf('npl', 'private') },
    unl: unl.length > 0 ? unl : undefined,
  },
  mesh: { ...mesh, known_peers: known_peers.length > 0 ? known_peers : undefined },
});

// The others follow the first node until the upload makes them all voters.
const mode = modeOf('consensus', usual);
const first = withNodes(
  init,
  hosts.length > 1 ? 'public' : mode,
  keys.slice(0, 1),
  peers.slice(0, 1),
);
if (hosts.length > 1) first.mesh.peer_discovery = { enabled: false };
save('init.json', JSON.stringify(first));
// evdevkit bundle adds the first node's key.
save('override.json', JSON.stringify(withNodes(override, mode, keys.slice(1), peers)));
save('members', members.map((node) => `${node.join(' ')}\n`).join(''));
