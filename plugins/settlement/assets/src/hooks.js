const { createSettlement } = require('../xahau/settle');

module.exports = [createSettlement()];
