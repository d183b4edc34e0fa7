// Work that runs in every consensus round, before its inputs. Settlement on Xahau is such a hook:
// generate_settlement replaces this file. See runtime/round.js for the shape of one.
module.exports = [];
