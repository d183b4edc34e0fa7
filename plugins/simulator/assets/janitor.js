// Outlives a simulator that is killed outright, just long enough to end its nodes and remove its
// folder. Reads "+pid" and "-pid" lines; the end of stdin means that the simulator is gone.
const fs = require('node:fs');

const [folder] = process.argv.slice(1);
const running = new Set();
for (const line of fs.readFileSync(0, 'utf8').split('\n')) {
  if (line.startsWith('+')) running.add(Number(line.slice(1)));
  else running.delete(Number(line.slice(1)));
}
for (const pid of running) {
  try {
    process.kill(pid, 'SIGKILL');
  } catch {
    // It has ended by itself.
  }
}
fs.rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
