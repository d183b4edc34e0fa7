import type { ErrorEntry } from '../extension-point.js';

/** hpdevkit and Docker. */
export const HPDEVKIT: readonly ErrorEntry[] = [
  {
    id: 'cluster-exists',
    match: [
      /Cluster '[^']{0,60}' already exists/i,
      'is already in use by container',
      /network with name \S{1,80} already exists/i,
    ],
    cause: 'Containers, a volume or a network from an earlier hpdevkit run are still there.',
    fix: 'Run hpdevkit clean, then deploy again. If that fails, remove what is named hpdevkit_* with docker rm -f, docker volume rm and docker network rm.',
  },
  {
    id: 'cluster-missing',
    match: [/cluster '[^']{0,60}' (?:does not exist|not found)/i, 'No such container'],
    cause: 'The local cluster, or this node of it, does not exist.',
    fix: 'Create it with hpdevkit deploy dist, and see the node numbers with hpdevkit status. After a failed deploy, run hpdevkit clean first.',
    // A first deploy prints this too, and then creates the cluster.
    clearedBy: 'cluster of size',
  },
  {
    id: 'cluster-running',
    match: [
      /Cluster '[^']{0,60}' needs to be stopped/i,
      'has active endpoints',
      'volume is in use',
    ],
    cause: "The cluster's containers are still running, so it cannot be changed or removed.",
    fix: 'Run hpdevkit stop, then try again.',
  },
  {
    id: 'container-stopped',
    match: [/container \S{1,80} is (?:not running|restarting)/i],
    cause:
      'A container of the cluster has stopped, as happens after Docker restarts or a node crashes.',
    fix: 'Read docker logs for it, then run hpdevkit start, or hpdevkit clean and deploy again.',
  },
  {
    id: 'port-taken',
    match: [
      'Ports are not available',
      'port is already allocated',
      'address already in use',
      'EADDRINUSE',
    ],
    cause:
      'Another program or an old cluster holds a port that is needed (from 8081 and 22861 for hpdevkit).',
    fix: 'Run hpdevkit clean, stop that program, or move the ports with HP_USER_PORT_BEGIN and HP_PEER_PORT_BEGIN.',
  },
  {
    id: 'docker-off',
    match: [
      'Cannot connect to the Docker daemon',
      'Is the docker daemon running',
      'docker daemon is not running',
      'error during connect',
      'failed to connect to the docker API',
    ],
    cause: 'Docker is not running.',
    fix: 'Start Docker Desktop or the docker service, and check with docker ps.',
  },
  {
    id: 'docker-permission',
    match: [
      /permission denied while trying to connect to the Docker/i,
      'docker.sock: connect: permission denied',
    ],
    cause: "Your user may not use Docker's socket.",
    fix: 'Add it to the docker group (sudo usermod -aG docker $USER), then log in again.',
  },
  {
    id: 'docker-missing',
    match: [
      /docker:? (?:command )?not found|command not found: docker|'docker' (?:is not recognized|could not be found)/i,
    ],
    cause: 'Docker is not installed, or is not on PATH. hpdevkit needs it for everything.',
    fix: "Install Docker. Under WSL, turn on Docker Desktop's integration for this distribution.",
  },
  {
    id: 'docker-tty',
    match: ['the input device is not a TTY'],
    cause: 'hpdevkit starts Docker with -it, which needs a real terminal.',
    fix: 'Run it in a terminal. In CI wrap it in script -qec, and in Git Bash put winpty in front.',
  },
  {
    id: 'docker-platform',
    match: [
      'no matching manifest for',
      'does not match the detected host platform',
      'exec format error',
    ],
    cause:
      "The image or program is built for another processor. HotPocket's images are linux/amd64.",
    fix: 'On ARM, turn on amd64 emulation in Docker and set DOCKER_DEFAULT_PLATFORM=linux/amd64, or use an x64 machine.',
  },
  {
    id: 'docker-pull',
    match: [
      'pull access denied',
      'manifest unknown',
      /manifest for \S{1,200} not found/i,
      'toomanyrequests',
    ],
    cause:
      "Docker could not download the image: its name or tag is wrong, or Docker Hub's rate limit was reached.",
    fix: 'Check HP_INSTANCE_IMAGE and HP_DEVKIT_IMAGE, run docker login if you are limited, then hpdevkit update.',
  },
  {
    id: 'docker-old-client',
    match: [/client version \S{1,10} is too old/i],
    cause: 'The Docker client inside the hpdevkit image is older than your Docker engine accepts.',
    fix: "Run hpdevkit update. If that does not help, lower the engine's min-api-version or use an older engine.",
  },
  {
    id: 'docker-fuse',
    match: ['error gathering device information'],
    cause: 'Docker cannot give the container a device that it asks for. HotPocket needs /dev/fuse.',
    fix: 'Load FUSE on the Docker host (modprobe fuse), and use WSL 2 rather than WSL 1.',
  },
  {
    id: 'docker-other',
    kind: 'fallback',
    match: [
      'Error response from daemon',
      'docker: Error',
      'Command failed: docker',
      /\bdocker (?:\w{1,12} ){0,2}(?:not running|failed|error)/i,
    ],
    cause: 'Docker refused or failed a command. The rest of its message says why.',
    fix: 'Check that Docker runs (docker ps), then run hpdevkit clean and deploy again.',
  },
  {
    id: 'project-name',
    match: ['Invalid project name'],
    cause:
      'hpdevkit gen takes only a name of lower-case letters, digits and underscores that starts with a letter.',
    fix: 'Use a name such as my_app, and rename the folder afterwards if you like.',
  },
  {
    id: 'project-template',
    match: [
      /Invalid (?:platform|application type) '/i,
      'There are no templates for platform',
      /(?:Platform|App type|Project name) is required/,
    ],
    cause: 'hpdevkit gen was given a platform or template that does not exist.',
    fix: 'See them with hpdevkit list. One that works: hpdevkit gen nodejs starter-contract my_app.',
  },
  {
    id: 'project-exists',
    match: [/Directory '[^']{0,200}' already exists/i],
    cause: 'hpdevkit gen will not write into a folder that exists.',
    fix: 'Choose another project name, or use the existing project.',
  },
  {
    id: 'project-generation',
    kind: 'symptom',
    match: [/Project '[^']{0,200}' generation failed/i, 'Listing templates failed'],
    cause:
      "hpdevkit's helper container failed, most often because Docker is not running or the name or template is invalid.",
    fix: 'Read the lines above, check docker ps, and see the templates with hpdevkit list.',
  },
  {
    id: 'hpdevkit-number',
    match: [
      'Arg must be a number',
      'Arg must be 1 or higher',
      'Invalid cluster size',
      'Usage: logs <node id>',
    ],
    cause: 'A node number, or HP_CLUSTER_SIZE, is not a whole number of 1 or more.',
    fix: 'Nodes count from 1, as in hpdevkit logs 1.',
  },
  {
    id: 'hpdevkit-port',
    match: [
      'Port must be a number',
      'Port number must be 1 through 65535',
      /Invalid (?:user|peer) port begin/i,
    ],
    cause: 'HP_USER_PORT_BEGIN or HP_PEER_PORT_BEGIN is not a valid port.',
    fix: 'Set it to a number from 1 to 65535, or unset it.',
  },
  {
    id: 'hpdevkit-master-secret',
    match: ['Master secret is required to setup multi signing'],
    cause: 'hpdevkit deploy was given -m without -s.',
    fix: "Leave out -m, or add -s with a test account's secret and set HP_EV_NETWORK=testnet: it rewrites that account's signer list, on mainnet by default.",
  },
  {
    id: 'hpdevkit-signer-list',
    kind: 'symptom',
    match: ['Error occurred while preparing the signer list'],
    cause: 'hpdevkit could not set the signer list on the master account.',
    fix: 'Read the result code that follows. The account must exist on HP_EV_NETWORK and hold XAH for the reserve.',
  },
  {
    id: 'override-not-json',
    match: [/(?:jq: )?parse error: .{1,100}? at line \d+, column \d+/i],
    cause: 'jq could not parse a JSON file. In hpdevkit deploy, that is dist/hp.cfg.override.',
    fix: 'Remove comments and trailing commas. check_deployment gives the line.',
  },
];
