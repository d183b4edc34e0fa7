const settings = require('../xahau/config.json');
const { createSettlement } = require('./runtime/xahau');

module.exports = [createSettlement(settings)];
