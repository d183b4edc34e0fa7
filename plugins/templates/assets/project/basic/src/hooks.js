// Extensions that add commands and witnesses to the contract. Settlement on Xahau is one:
// generate_settlement replaces this file.
module.exports = [];
