// Prints a saved state, such as a node's or a backup, as one JSON document:
//   node src/state.js <folder>
// It is no part of the contract, and changes nothing.
const { exportState } = require('./runtime/inspect');

if (require.main === module) {
  try {
    process.chdir(process.argv[2] ?? '.');
    console.log(JSON.stringify(exportState(), null, 2));
  } catch (error) {
    console.error(String(error));
    process.exitCode = 1;
  }
}
